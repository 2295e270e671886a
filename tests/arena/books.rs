//! Openings from records and from EPD, and for a game that has no fair ones.

use std::collections::HashSet;
use std::fs;

use crate::support::{Site, column};

const ENGINES: &str = "--max-moves 1 --each depth=1 RAION RAION";

/// The moves of the first `count` openings in the file `book`.
fn lines(site: &Site, flags: &str, count: usize) -> Vec<String> {
    let games = site.play(&format!("{flags} --openings book --games {} {ENGINES}", 2 * count - 1));
    let line = |game: &serde_json::Value| {
        game["opening_line"].as_str().or(game["opening"].as_str()).unwrap().to_owned()
    };
    games.iter().step_by(2).map(line).collect()
}

fn read(text: &str, flags: &str, count: usize) -> Vec<String> {
    let site = Site::new();
    site.write("book", text);
    lines(&site, flags, count)
}

#[test]
fn each_programs_pgn_gives_the_same_opening() {
    let text = r#"My book (2026)

[Event "with "quotes""]
[Variant "minishogi"]
[FEN "rbsgk/4p/5/P4/KGSBR[-] w - 1"]
[SetUp "1"]

1. Pa3 {+0.35/12 0.51s} Pe3 {a comment
[over] two lines (} 2. Pa4 $1 (2. Gb2 {or} (2. Sb2)) 2... Pe2!? ; to the end
*
"#;
    let games = [
        "1. Bb3 Bd3 2. Bxd5+ Kxd5 3. G@d4 1-0",
        "1.d1b3 b5d3 2.b3d5+ e5d5 3.G@d4",
        "[Site \"https://www.pychess.org/x\"]\n[Variant \"Minishogi\"]\n1. Bb3 Bd3 2. Bxd5=H+ Kxd5 3. G@d4+ *",
    ];
    let line = "startpos moves 2e4c 4a2c 4c2a+ 1a2a G*2b";
    assert_eq!(read(&games.join("\n[Event \"?\"]\n"), "--variant minishogi", 3), [line; 3]);
    assert_eq!(read(text, "--variant minishogi", 1), ["startpos moves 5d5c 1b1c 5c5b 1c1d"]);
}

#[test]
fn a_later_move_tells_which_of_kyoto_shogis_golds_was_dropped() {
    let game = |rest| format!("[FEN \"2k2/5/5/5/2K2[LN] w 0 1\"]\n1. G@a2 Kd5 2. Ga3={rest}\n");
    let read = read(&(game('L') + &game('N')), "--variant kyotoshogi --plies 1", 2);
    assert!(read[0].ends_with("+L*5d") && read[1].ends_with("+N*5d"), "{read:?}");
}

#[test]
fn shogis_records_are_cut_to_a_number_of_plies() {
    let site = Site::new();
    let kif =
        "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n4 投了\n\n先手：B\n1 ２六歩(27)\n";
    let csa = "PI\n+\n+7776FU\n-3334FU\n+2726FU\n%TORYO\n/\nPI\n+\n+2726FU\n";
    let expected = ["startpos moves 7g7f 3c3d", "startpos moves 2g2f"];
    for text in [kif, csa, "startpos moves 7g7f 3c3d 2g2f\nstartpos moves 2g2f"] {
        site.write("book", encoding_rs::SHIFT_JIS.encode(text).0);
        assert_eq!(lines(&site, "--variant shogi --plies 2", 2), expected);
    }

    fs::remove_file(site.path("book")).unwrap();
    fs::create_dir(site.path("book")).unwrap();
    site.write("book/b.KI2", "▲２六歩");
    site.write("book/a.csa", csa.split('/').next().unwrap());
    site.write("book/notes.txt", "not a game");
    assert_eq!(lines(&site, "--variant shogi --plies 2", 2), expected);
    let words = format!("match --variant shogi --openings book {ENGINES}");
    site.assert_refused(&format!("{words} --force --log book/a.csa"), "also reads it");
    site.assert_refused(&format!("{words} --plies 1 --out out"), "it has openings.checksum");
}

#[test]
fn epd_may_have_operations() {
    let text = "4k/5/5/5/K4[G] b - - bm Kd5#; id \"a; b\";\n4k/5/5/5/K4[g] w - - 0 1;\n4k/5/5/5/K4[S] w - -";
    let sfens = ["4k/5/5/5/K4 w G 2", "4k/5/5/5/K4 b g 1", "4k/5/5/5/K4 b S 1"];
    assert_eq!(read(text, "--variant minishogi", 3), sfens);
}

#[test]
fn a_bad_record_is_refused_with_its_place() {
    let site = Site::new();
    let mate = "[FEN \"4k/5/3G1/5/K4[G] w\"]\n1. G@e4# 1-0\n";
    for (text, cause) in [
        ("1. Gb2 *\n\n1. Gb2 Gd4\n2. Bb2 *", "book: game 2: line 4: cannot play \"Bb2\": no legal"),
        ("1. Gb2 hello", "line 1: cannot read \"hello\" as a move"),
        ("1. Gb2 {oops\nGd4", "line 1: this { is never closed"),
        ("1. Gb2 (1. Sb2\nGd4", "line 1: this ( is never closed"),
        ("[Event \"a\"]\n[FEN 4k]", "line 2: cannot read \"[FEN 4k]\" as a tag"),
        ("[Variant \"shogi\"]\n*", "line 1: the board is 9x9, but minishogi is played on 5x5"),
        ("[FEN \"4k/5/5/1G1G1/K4 w\"]\n1. Gc3", "more than one move fits it"),
        ("手合割：5五将棋\n1 １一歩(54)", "game 1: line 2: "),
        (mate, "game 1 is already over (checkmate); --plies"),
    ] {
        site.write("book", text);
        site.assert_refused(&format!("match --variant minishogi --openings book {ENGINES}"), cause);
    }
    let text = format!("{mate}1. Gb2 *");
    assert_eq!(read(&text, "--variant minishogi --plies 4", 1), ["startpos moves 4e4d"]);
}

#[test]
fn a_game_that_is_won_from_everywhere_gets_random_openings() {
    let site = Site::new();
    // No game on the smaller board lasts as long as an opening usually is.
    let tiny = "maxFile = 2\nmaxRank = 4\npromotionRegionWhite = *4\nnMoveRule = 1\n";
    for rules in ["startFen = 4k/5/5/5/1K3[R] w".into(), format!("{tiny}startFen = 1k/2/2/K1 w")] {
        site.write("own.ini", format!("[own:minishogi]\n{rules}\n"));
        let output = site.command("openings --variant-file own.ini --count 2").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("so they are random"));
        let listed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(listed.lines().collect::<HashSet<_>>().len(), 2, "{listed}");

        let games = site.play(&format!("--variant-file own.ini --games 3 {ENGINES}"));
        assert!(column(&games, "opening")[1..].iter().copied().eq(listed.lines()));
    }
}
