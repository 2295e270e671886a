//! Opening books, and the variety of a game without one.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use raion::{Game, Variant};
use tempfile::TempDir;

use super::*;

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const SHOGI: &str = "setoption name USI_Variant value shogi";

/// The commands that choose shogi and a book with these contents.
fn book(bytes: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my book.db");
    fs::write(&path, bytes).unwrap();
    (folder, format!("{SHOGI}\nsetoption name BookFile value {}", path.display()))
}

fn with_start(moves: &str) -> (TempDir, String) {
    book(format!("#YANEURAOU-DB2016 1.00\nsfen {START}\n{moves}\n"))
}

/// The different answers in twenty games.
fn choices(script: &str, go: &str) -> Vec<String> {
    let lines = run(&format!("{script}\n{}", format!("usinewgame\n{go}\n").repeat(20)));
    assert_eq!(errors(&lines), [""; 0]);
    best_moves(&lines).into_iter().map(String::from).collect::<BTreeSet<_>>().into_iter().collect()
}

fn uses_book(script: &str) -> bool {
    run(script).contains(&"info string a move from the book".into())
}

#[test]
fn the_choice_is_among_the_legal_moves_near_the_best() {
    let moves = "5e5d none 900 9 1\n9g9f 1c1d 50 9 1\n1g1f None 20 9 1\n8g8f none 19 9 1\nresign";
    let (_folder, script) = with_start(moves);
    assert_eq!(choices(&script, "go depth 1"), ["1g1f", "9g9f"]);
    assert_eq!(choices(&script, "go depth 1 searchmoves 8g8f 7g7f"), ["8g8f"]);
    let lines = run(&format!("{script}\nsetoption name BookEvalDiff value 0\ngo movetime 100000"));
    assert_eq!((&*score(&lines), &**lines.last().unwrap()), ("cp 50", "bestmove 9g9f ponder 1c1d"));
}

#[test]
fn counts_weigh_the_choice_and_numbers_may_be_missing() {
    for moves in ["9g9f none none none 3\n1g1f none", "9g9f none   3\n1g1f none   ", "9g9f"] {
        assert_eq!(choices(&with_start(moves).1, "go depth 1"), ["9g9f"], "{moves}");
    }
}

#[test]
fn an_analysis_and_a_late_move_are_searched() {
    let (_folder, script) = with_start("9g9f none 32000 9 1");
    assert_eq!(score(&run(&format!("{script}\ngo depth 1"))), "cp 15000");
    let late = format!("position sfen {}7\ngo depth 1", START);
    assert!(uses_book(&format!("{script}\nsetoption name BookMoves value 17\n{late}")));
    for rest in [
        &late,
        "go infinite\nstop",
        "setoption name MultiPV value 2\ngo depth 1",
        "setoption name USI_OwnBook value false\ngo depth 1",
        "setoption name BookFile value no_book\ngo depth 1",
    ] {
        assert!(!uses_book(&format!("{script}\n{rest}")), "{rest}");
    }
}

#[test]
fn hands_must_match_in_any_order_and_a_flipped_position_counts() {
    let board = "4k4/9/9/9/9/9/9/9/3K5 b";
    let (_folder, script) = book(format!("sfen {board} GPp 5\nP*9e\nsfen {board} PG 1\nG*1e"));
    let answer = |sfen: &str| choices(&format!("{script}\nposition sfen {sfen}"), "go depth 1");
    assert_eq!(answer(&format!("{board} GP 3")), ["G*1e"]);
    assert_eq!(answer("5k3/9/9/9/9/9/9/9/4K4 w Pgp 2"), ["P*1e"]);
    assert!(!uses_book(&format!("{script}\nposition sfen {board} G 1\ngo depth 1")));
}

#[test]
fn every_position_of_a_large_book_is_found_in_any_order() {
    let (mut random, mut entries) = (fastrand::Rng::with_seed(1), BTreeSet::new());
    while entries.len() < 3000 {
        let mut game = Game::new(Variant::Shogi);
        for _ in 0..8 {
            game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
        }
        entries.insert((game.sfen(), game.format_move(game.legal_moves()[0])));
    }
    let sorted = Vec::from_iter(entries);
    let added_to = [&sorted[1..], &sorted[..1]].concat();
    let shuffled = random.choose_multiple(sorted.iter().cloned(), sorted.len());
    for order in [&sorted, &added_to, &shuffled.into_iter().rev().collect()] {
        let mut text = "\u{feff}#YANEURAOU-DB2016 1.00\r\n".to_owned();
        for (sfen, mv) in order {
            write!(text, "sfen {sfen}\r\n{mv} none 0 1 1\r\n//{:2000}x\r\n", "").unwrap();
        }
        let (_folder, mut script) = book(text);
        let asked: Vec<_> = sorted.iter().step_by(100).chain(sorted.last()).collect();
        asked.iter().for_each(|(sfen, _)| script += &format!("\nposition sfen {sfen}\ngo depth 1"));
        let lines = run(&script);
        assert_eq!(starting_with(&lines, "info string a move from the book").len(), asked.len());
        assert!(best_moves(&lines).into_iter().eq(asked.iter().map(|(_, mv)| mv)));
    }
}

#[test]
fn a_book_may_be_in_utf16_and_another_file_is_refused() {
    let text = format!("\u{feff}// 定跡\nsfen {START}\n9g9f\n");
    let (folder, script) = book(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(choices(&script, "go depth 1"), ["9g9f"]);
    let directory = format!("setoption name BookDir value {}", folder.path().display());
    assert!(uses_book(&format!(
        "{SHOGI}\n{directory}\nsetoption name BookFile value my book.db\ngo depth 1"
    )));
    for bytes in [&b""[..], b"[mine:minishogi]", &[0; 5000]] {
        assert_one_error(&run(&book(bytes).1), "it is not a book");
    }
}

#[test]
fn timed_games_vary_without_a_book_unless_they_are_to_be_exact() {
    // With no time, each search ends after its first iteration on any machine.
    let timed = "go movetime 0";
    assert!(choices(SHOGI, timed).len() > 1);
    assert_eq!(choices(SHOGI, "go movetime 1000000 depth 6").len(), 1);
    for option in ["Style value exact", "Seed value 5"] {
        assert_eq!(choices(&format!("{SHOGI}\nsetoption name {option}"), timed).len(), 1);
    }
}
