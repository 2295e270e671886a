//! Japanese notation, handicaps by name, and a review as a KIF.

use std::fs;

use raion::{Record, Step};

use crate::common::raion;

/// The last move loses a bishop.
const GAME: &str = "position startpos moves 7g7f 3c3d 8h3c+";

fn run(arguments: &[&str], input: &str) -> (bool, String) {
    let mut command = assert_cmd::Command::from_std(raion());
    let output = command.args(arguments).write_stdin(input).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn mate_and_review_write_japanese_moves() {
    let (_, text) = run(&["mate", "--japanese", "3sks3/9/4S4/9/9/8B/9/9/9 b S 1"], "");
    assert!(text.contains("Mate in 3 plies: ▲５二角成 △同銀"), "{text}");
    let (_, text) = run(&["review", "--japanese", "--nodes=3000", GAME], "");
    assert!(text.contains("▲７六歩") && text.contains("Punished by △同"), "{text}");
}

#[test]
fn play_reads_japanese_moves_with_any_digits() {
    for typed in ["７六歩", "76歩", "▲7六歩(77)"] {
        let (_, text) = run(&["play", "--variant=shogi", "--japanese"], typed);
        assert!(
            text.contains("1. You play ▲７六歩") && text.contains("2. Raion plays △"),
            "{text}"
        );
        assert!(text.contains("│ 九\n") && text.contains("▲ 飛") != text.contains("▲飛"), "{text}");
    }
    let (_, text) = run(&["play", "--variant=shogi"], "７五歩\n５八金\n５八金右");
    assert_eq!(text.matches("You cannot play").count(), 2, "{text}");
    assert!(text.contains("1. You play 4i5h"), "{text}");
}

#[test]
fn raion_gives_a_named_handicap_and_moves_first() {
    for name in ["2-piece", "二枚落ち"] {
        let (_, text) = run(&["play", "--handicap", name, "--side=second"], "board");
        assert!(text.contains("SFEN: lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"));
        assert!(run(&["play", "--handicap", name], "").1.contains("1. Raion plays"));
    }
    for (arguments, cause) in [
        (&["play", "--handicap=平手"][..], "choose from lance, "),
        (&["play", "--handicap=rook", "--variant=minishogi"], "for shogi, not for minishogi"),
    ] {
        let (is_played, text) = run(arguments, "");
        assert!(!is_played && text.contains(cause), "{text}");
    }
}

#[test]
fn a_reviews_kif_keeps_the_game_and_adds_the_punishment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.kif");
    let review = || run(&["review", "--nodes=3000", GAME, "--kif", path.to_str().unwrap()], "");
    assert!(review().0 && review().0);

    let bytes = fs::read(&path).unwrap();
    let record = &Record::from_bytes(&bytes, None).unwrap()[0];
    assert_eq!(record.game().moves().len(), 3);
    assert!(record.comment(3).unwrap().starts_with('?'));
    let moves_after = |plies: usize| {
        let children = record.children(record.main_line()[plies]).map(|node| record.step(node));
        let text = |step: &Step| {
            if let Step::Move(mv) = step { Some(record.game().format_move(*mv)) } else { None }
        };
        children.filter_map(text).collect::<Vec<_>>()
    };
    assert_eq!(moves_after(2).len(), 2);
    assert!(matches!(&moves_after(3)[..], [capture] if capture.ends_with("3c")));

    let edited = [&bytes[..], b"*mine\r\n"].concat();
    fs::write(&path, &edited).unwrap();
    let (is_written, text) = review();
    assert!(!is_written && text.contains("--force"), "{text}");
    assert_eq!(fs::read(&path).unwrap(), edited);
}
