//! Generated openings, and files of them.

use std::collections::HashSet;

use crate::support::{Site, column};

const ENGINES: &str = "--max-moves 1 --each depth=1 SCRIPTED SCRIPTED";

#[test]
fn a_seed_fixes_the_openings_of_both_commands() {
    let site = Site::new();
    for variant in ["dobutsu", "gorogoro", "shogi"] {
        let listed =
            |seed| site.run(&format!("openings --variant {variant} --count 6 --seed {seed}"));
        let text = listed(7);
        assert_eq!(text.lines().collect::<HashSet<_>>().len(), 6);
        assert_ne!(text, listed(8));

        let games = site
            .play(&format!("--variant {variant} --games 12 --seed 7 --concurrency 2 {ENGINES}"));
        assert_eq!(
            column(&games, "opening"),
            text.lines().flat_map(|line| [line; 2]).collect::<Vec<_>>()
        );
        assert!(variant != "dobutsu" || games.iter().all(|game| game["values"][0] == "draw"));
    }
}

#[test]
fn a_file_holds_sfens_or_position_lines_however_it_was_saved() {
    let site = Site::new();
    let text =
        "\u{feff}# Two lines\r\n\r\n2k2/5/5/5/5/2K2 w G # bare\r\nposition startpos moves 3d3c\r\n";
    site.write("utf8", text);
    site.write("utf16", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let [bare, line] = ["2k2/5/5/5/5/2K2 w G 1", "sgkgs/5/1pPp1/1P1P1/5/SGKGS w P 2"];
    for file in ["utf8", "utf16"] {
        let games = site.play(&format!("--variant gorogoro --games 5 --openings {file} {ENGINES}"));
        assert_eq!(column(&games, "opening"), [bare, bare, line, line, bare]);
    }
}

#[test]
fn a_file_may_hold_fens() {
    let site = Site::new();
    site.write(
        "book",
        "2k2/5/5/5/5/2K2[G] b - - 0 1\nposition fen 2k2/5/5/5/5/2K2[G] w moves c1c2",
    );
    let games = site.play(&format!("--variant gorogoro --games 3 --openings book {ENGINES}"));
    assert_eq!(column(&games, "opening")[1..], ["2k2/5/5/5/5/2K2 w G 2", "2k2/5/5/5/2K2/5 w G 2"]);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let site = Site::new();
    for (text, cause) in [
        ("startpos\n\ng1e/1c1/1C1/ELG b -", "book: line 3: the second player has no lion"),
        ("2k2/5/5/5/5/2K2 b -", "line 1: the board is 5x6, but dobutsu is played on 3x4"),
        ("3/3/L1l/3 w - 1 moves 1c1d", "line 1: the game is already over (try)"),
        ("# nothing", "the file holds no opening"),
    ] {
        site.write("book", text);
        site.assert_refused(&format!("match --openings book {ENGINES}"), cause);
    }
}
