//! `raion variants` and `--variant-file`.

use std::fs;

use tempfile::TempDir;

use crate::common;

const LONG: &str = "[longdobutsu:dobutsu]\nmaxRank = 5\nstartFen = gle/1c1/3/1C1/ELG[-] w\n";

const SHIFTED: &str = "[shifted:dobutsu]\nstartFen = gle/1c1/1C1/ELG[-] b\n";

struct Desk(TempDir);

impl Desk {
    fn with(file: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write(file);
        desk
    }

    fn write(&self, file: &str) {
        fs::write(self.0.path().join("long.ini"), file).unwrap();
    }

    /// What the command prints, on stdout and then on stderr.
    #[track_caller]
    fn run(&self, words: &str, status: i32) -> String {
        let mut command = common::raion();
        let output = command.current_dir(&self.0).args(words.split_whitespace()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{words}: {text}");
        text
    }

    #[track_caller]
    fn expect(&self, words: &str, status: i32, part: &str) {
        let text = self.run(words, status);
        assert!(text.contains(part), "{words}: {text}");
    }
}

#[test]
fn every_built_in_game_is_listed_and_shown() {
    let desk = Desk::with("");
    let list = desk.run("variants", 0);
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, common::variant_names());
    for name in names {
        desk.expect(&format!("variants {name}"), 0, "You win by");
    }
    let left_quail = "     . . | . .\n     . . | . .\n     . . L . .\n     . o . \\ .\n";
    desk.expect("variants torishogi --ascii", 0, left_quail);
    desk.expect("variants chess", 2, "the variants are dobutsu");
}

#[test]
fn a_check_names_each_refusal_and_the_games_that_load() {
    let desk = Desk::with(&format!("[castle:minishogi]\ncastling = true\n{SHIFTED}"));
    let refusal = "[castle], line 2, castling: Raion has no castling";
    desk.expect("variants long.ini", 1, &format!("refused: {refusal}\nshifted  3x4"));
    desk.expect("variants --check long.ini", 1, "1 of 2 sections refused");
    desk.expect("openings --variant-file long.ini --variant castle", 1, refusal);
    desk.write(&"#".repeat((1 << 20) + 1));
    desk.expect("play --variant-file long.ini", 1, "long.ini: the file is larger than 1 MiB");
}

#[test]
fn a_key_before_the_first_section_is_skipped_with_a_warning() {
    let desk = Desk::with(&format!("# mine\ncustomPiece1 = c:FfW\n{SHIFTED}"));
    desk.expect("variants long.ini", 0, "shifted  3x4");
    desk.expect("variants long.ini", 0, "line 2 is skipped");
}

#[test]
fn the_rules_say_where_a_piece_is_confined_and_how_it_captures() {
    let desk = Desk::with("");
    desk.expect(
        "variants kkomajanggi",
        0,
        "The whale must keep to 2e 2f 2g 3e 3f 3g 4e 4f 4g (for",
    );
    desk.expect(
        "variants kkomajanggi",
        0,
        "You also win by leaving your opponent 2 pieces or fewer.",
    );
    desk.expect("variants annanshogi", 0, "directly behind it");
    desk.expect("variants cannonshogi --ascii", 0, "     - - U - -     ^ . U . ^\n");
}

#[test]
fn a_users_game_keeps_the_name_of_a_newer_built_in_one() {
    let desk = Desk::with(&LONG.replace("longdobutsu", "annanshogi"));
    let (file, engine) =
        ("--variant-file long.ini", format!("--engine cmd={} nodes=30", common::RAION));
    let engines = format!("--out long.jsonl {engine} name=A {engine} --each option.Tablebase=off");
    desk.expect(&format!("variants annanshogi {file}"), 0, "annanshogi (3x5)");
    desk.expect(&format!("match {file} {engines} --games 2"), 0, "annanshogi: 2 games");
    desk.expect(
        &format!("match --variant annanshogi {engines} --games 4"),
        0,
        "annanshogi: 4 games",
    );
    desk.run("report long.jsonl --kif games", 0);
    desk.run("review games/game-00003.kif --nodes 10", 0);
    desk.run(&format!("train play {file} --games 40 --nodes 20 --out games.jsonl"), 0);
    desk.run("train fit games.jsonl --epochs 1 --out own.nnue", 0);
}

#[test]
fn another_start_keeps_the_table_and_a_large_game_has_none() {
    let desk = Desk::with(SHIFTED);
    desk.expect("probe --variant-file long.ini startpos", 0, "ELG w - 1\t-78");
    desk.expect("solve --variant-file long.ini", 0, "value of the start: -78");
    desk.expect("puzzle --variant-file long.ini --seed 1", 0, "\t");
    desk.write("[large:gorogoro]\n");
    for command in ["solve", "probe startpos", "puzzle"] {
        desk.expect(&format!("{command} --variant-file long.ini"), 1, " has no table");
    }
    desk.write(&format!("{SHIFTED}{LONG}"));
    desk.expect("solve --variant-file long.ini", 1, "one of shifted, longdobutsu");
}

#[test]
fn openings_keep_the_checks_that_are_left() {
    let desk = Desk::with(
        "[three:minishogi]\ncheckCounting = true\nstartFen = rbsgk/4p/5/P4/KGSBR[-] w - - 3+3 0 1",
    );
    desk.expect("openings --variant-file long.ini --count 1", 0, "startpos moves ");
}

#[test]
fn a_match_once_begun_needs_no_file() {
    let (desk, engine) = (Desk::with(LONG), format!("--engine cmd={} nodes=100", common::RAION));
    let play = format!("match --variant-file long.ini --out long.jsonl {engine} name=A {engine}");
    desk.expect(&format!("{play} --games 4"), 0, "longdobutsu: 4 games");

    let longer = format!("{play} --games 5");
    desk.write(&format!("{LONG}nFoldRule = 3\n"));
    desk.expect(&longer, 1, "another definition of longdobutsu");
    desk.expect("report long.jsonl --variant-file long.ini", 1, "under other rules");
    desk.expect(&longer.replace("--variant-file long.ini", ""), 0, "longdobutsu: 5 games");
    desk.run("review long.jsonl --nodes 10", 0);
}
