//! The option `VariantPath`, the command `load` and the flag `--variant-file`.

use std::path::PathBuf;

use raion::Variants;
use tempfile::TempDir;

use crate::common::{Process, raion};
use crate::{assert_one_error, best_moves, errors, run, sfens};

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/variants.ini");
const MINE: &str = "[mine:minishogi]\nstartFen = 4k/4p/5/P4/K4[-] w\n";
const MINE_SFEN: &str = "4k/4p/5/P4/K4 b - 1";
const CHOOSE: &str = "setoption name USI_Variant value mine";

fn save(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn load(path: impl Into<PathBuf>) -> String {
    format!("setoption name VariantPath value {}", path.into().display())
}

#[test]
fn a_file_loads_quietly_and_its_playable_games_are_offered() {
    assert_eq!(run(&load(GAMES)), [""; 0]);
    let lines = run(&format!("{}\nusi", load(GAMES)));
    assert!(lines[2].ends_with(" var yarishogi var longdobutsu var menagerie"), "{}", lines[2]);
    assert_eq!(lines[3], "option name VariantPath type filename default <empty>");
}

#[test]
fn a_refused_section_is_reported_when_it_is_chosen_and_gives_no_move() {
    let mut engine = Process::without_table();
    let lines = engine.send(&load(GAMES)).send("setoption name USI_Variant value riders").sync();
    assert_one_error(&lines, "[riders], line 25, customPiece1: Raion has no ");
    assert_eq!(best_moves(&engine.send("go depth 1").finish()), ["resign"]);
}

#[test]
fn the_game_may_be_named_before_its_file() {
    let folder = TempDir::new().unwrap();
    let lines = run(&format!("{CHOOSE}\n{}\nd", load(save(&folder, "a b.ini", MINE))));
    assert_one_error(&lines, "cannot be \"mine\"");
    assert_eq!(sfens(&lines), [MINE_SFEN]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = TempDir::new().unwrap();
    let windows = format!("\u{feff}{}", MINE.replace('\n', "\r\n"));
    let files = [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"# \x8f\xab\x8a\xfb caf\xe9\n", MINE.as_bytes()].concat(),
    ];
    for bytes in files {
        let lines = run(&format!("{}\n{CHOOSE}\nd", load(save(&folder, "a.ini", bytes))));
        assert_eq!((errors(&lines), sfens(&lines)), (vec![], vec![MINE_SFEN]));
    }
}

#[test]
fn one_value_names_several_files_and_a_later_one_inherits_from_an_earlier() {
    let folder = TempDir::new().unwrap();
    let files = [save(&folder, "a.ini", MINE), save(&folder, "b.ini", "[heir:mine]")];
    let paths = load(std::env::join_paths(files).unwrap());
    let lines = run(&format!("{paths}\nsetoption name USI_Variant value heir\nd"));
    assert_eq!(sfens(&lines), [MINE_SFEN]);
}

#[test]
fn after_another_file_the_old_rules_are_never_played() {
    let folder = TempDir::new().unwrap();
    let start = format!("{}\n{CHOOSE}\nposition startpos", load(save(&folder, "a.ini", MINE)));
    let changed = save(&folder, "b.ini", MINE.replace("P4", "1P3"));
    assert_eq!(sfens(&run(&format!("{start}\n{}\nd", load(changed)))), ["4k/4p/5/1P3/K4 b - 1"]);

    let large = MINE.to_owned() + &"#\n".repeat(Variants::MAX_BYTES / 2);
    for (path, cause) in [
        (GAMES.into(), "USI_Variant cannot be \"mine\""),
        ("<empty>".into(), "USI_Variant cannot be \"mine\""),
        (folder.path().join("missing.ini"), "VariantPath: cannot read "),
        (save(&folder, "c.ini", large), "c.ini: the file is larger than 1 MiB"),
        (save(&folder, "d.ini", "[mine"), "d.ini: line 1: expected [name]"),
    ] {
        let mut engine = Process::without_table();
        assert_one_error(&engine.send(&start).send(&load(path)).sync(), cause);
        assert_eq!(best_moves(&engine.send("position startpos\ngo depth 1").finish()), ["resign"]);
    }
    let lines = run(&format!("{start}\nsetoption name USI_Variant value auto\n{}\nd", load(GAMES)));
    assert_eq!(sfens(&lines), ["gle/1c1/1C1/ELG b - 1"]);
}

#[test]
fn loading_the_same_file_again_keeps_the_position() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.ini", MINE);
    let again = format!("load {}", path.display());
    let lines = run(&format!("{}\n{CHOOSE}\nposition startpos moves 5d5c\n{again}\nd", load(path)));
    assert_eq!(sfens(&lines), ["4k/4p/P4/5/K4 w - 2"]);
}

#[test]
fn the_command_lines_file_outlasts_a_guis_empty_default() {
    let mut engine =
        Process::spawn(raion().args(["--variant-file", GAMES, "--variant", "longdobutsu"]));
    let lines = engine.send("usi").send(&load("<empty>")).send("position startpos\nd").finish();
    assert!(lines[2].contains(" default longdobutsu "));
    assert_eq!((errors(&lines), sfens(&lines)), (vec![], vec!["gle/1c1/3/1C1/ELG b - 1"]));
}

#[test]
fn games_may_be_loaded_before_the_handshake() {
    let document = "load <<END\n[menagerie:minishogi]\nEND";
    for load in [document, &format!("load {GAMES}")] {
        for (greeting, offer) in
            [("usi", "var menagerie"), ("uci", "var menagerie"), ("protover 2", ",menagerie")]
        {
            let lines = Process::start().send(load).send(greeting).finish();
            assert!(lines.iter().any(|line| line.contains(offer)), "{lines:#?}");
        }
    }
}
