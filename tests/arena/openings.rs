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

#[test]
fn an_export_has_the_moves_that_led_to_the_opening() {
    let site = Site::new();
    site.write("book", "position startpos moves 7g7f 3c3d\n4k4/9/9/9/9/9/9/9/4K4 w G 1 moves 5a4a");
    let games = site.play(&format!("--variant shogi --games 3 --openings book {ENGINES}"));
    assert_eq!(games[0]["moves"].as_array().unwrap().len(), 1);
    site.run("report out --kif kif --pgn pgn");

    let read = |name| raion::Record::from_bytes(&std::fs::read(site.path(name)).unwrap(), None);
    let record = read("kif/game-00001.kif").unwrap().remove(0);
    assert_eq!(record.game_at(record.root()), raion::Game::new(raion::Variant::Shogi));
    let is_timed = record.main_line()[1..4].iter().map(|&node| record.notes(node).time.is_some());
    assert!(is_timed.eq([false, false, true]));
    assert_eq!(read("kif/game-00003.kif").unwrap()[0].game().moves().len(), 2);
    let pgn = site.read("pgn");
    assert!(pgn.contains("\n1. c3c4 {book} g7g6 {book} 2. "), "{pgn}");
    assert!(pgn.contains("\n1... e9f9 {book} 2. "), "{pgn}");
}

#[test]
fn a_match_that_stored_only_its_openings_positions_goes_on() {
    let site = Site::new();
    site.write("book", "position startpos moves 7g7f 3c3d");
    let words = format!("--variant shogi --openings book {ENGINES}");
    site.play(&format!("{words} --games 2"));
    // This is the checksum, and these are the lines, that earlier releases wrote for the book.
    assert!(site.read("out").contains(r#""checksum":"470b07c6""#));
    site.write(
        "out",
        site.read("out").replace(r#""opening_line":"startpos moves 7g7f 3c3d","#, ""),
    );

    site.run(&format!("match --out out {words} --games 3"));
    let lines = ["", "", "startpos moves 7g7f 3c3d"];
    assert_eq!(column(&site.games(&["out"]), "opening_line"), lines);
    site.run("report out --pgn pgn");
    assert_eq!(site.read("pgn").matches("{book}").count(), 2);
}

#[test]
fn a_mistake_after_an_openings_moves_has_its_own_position() {
    let site = Site::new();
    site.write("book", "position startpos moves 2d3c 3a3b 3c2d");
    site.play(
        "--games 1 --openings book --max-moves 1 --each depth=1 option.Move=3b3c SCRIPTED SCRIPTED",
    );
    let mistake = &site.report("out --mistakes")["mistakes"][0];
    assert_eq!(mistake["sfen"], "1le/gc1/1C1/ELG w - 4");
    assert!(mistake["ply"] == 1 && mistake["move"] == "3b3c");
}
