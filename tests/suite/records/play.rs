//! `load` and `save` in `raion play`.

use std::fs;

use raion::{Color, Record};

use super::{STUDY, lines, read};
use crate::play::{assert_says, play_in};

/// What is said, and the games that the file holds afterwards.
fn edit(name: &str, text: &str, commands: &str) -> (String, Vec<Record>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let output = play_in(folder.path(), &["--variant=shogi"], &commands.replace("FILE", name));
    (output, Record::from_bytes(&fs::read(path).unwrap(), None).unwrap())
}

#[test]
fn a_loaded_record_is_saved_as_it_was() {
    for text in [
        STUDY,
        include_str!("../../data/records/shogi.kifu"),
        include_str!("../../data/records/foul.kifu"),
    ] {
        let (output, games) = edit("a.kifu", text, "load FILE\nsave FILE\ny");
        assert_says(&output, "Saved a.kifu.");
        assert!(games == [read(text)] && !output.contains("cannot hold"));
    }
}

#[test]
fn what_undo_takes_back_of_a_loaded_game_stays_as_a_variation() {
    let (_, games) = edit("a.kifu", STUDY, "load FILE\nundo\nundo\nsave FILE\ny");
    assert_eq!(lines(&games[0]), ["7g7f 3c3d .", "7g7f 3c3d 8h2b+ 3a2b .", "7g7f 8c8d"]);

    let (_, games) = edit("a.kifu", STUDY, "load FILE\nundo\nundo\n2g2f\nresign\nsave FILE\ny");
    let (record, lines) = (&games[0], lines(&games[0]));
    assert!(lines[0].starts_with("7g7f 3c3d 2g2f ") && record.winner() == Some(Color::Second));
    assert_eq!(lines[1..], ["7g7f 3c3d 8h2b+ 3a2b .", "7g7f 8c8d"]);
    assert_eq!((record.headers(), record.comment(1)), (read(STUDY).headers(), Some("good move")));
}

#[test]
fn an_interrupted_game_goes_on_in_its_main_line() {
    let text = "先手：A\n1 ７六歩(77)\n2 ３四歩(33)\n3 中断";
    let (_, games) = edit("a.kifu", text, "load FILE\n2g2f\nsave FILE\ny");
    assert_eq!((lines(&games[0]).len(), games[0].game().moves().len()), (1, 4));
    assert_eq!(games[0].name(Color::First), "A");

    let (_, games) = edit("a.kifu", STUDY, "load FILE\nnew\nsave FILE\ny");
    assert_eq!((lines(&games[0]), games[0].name(Color::First)), (vec![".".into()], "Player"));
}

#[test]
fn save_names_what_the_format_cannot_hold_before_it_asks() {
    let (output, _) = edit("a.ki2", STUDY, "load FILE\nsave b.csa\nsave FILE\nn");
    assert_says(&output, "The format of b.csa cannot hold variations.\nSaved b.csa.");
    assert_says(&output, "The format of a.ki2 cannot hold times.\na.ki2 exists.");
}

#[test]
fn a_files_further_games_are_kept_or_the_question_says_so() {
    let csa = "N+a\nPI\n+\n+7776FU\n-3334FU\n/\nN+b\nPI\n+\n+2726FU\n%TORYO\n";
    for (name, text) in [("a.csa", csa), ("a.kifu", &STUDY.repeat(2))] {
        let before = Record::parse(text, None).unwrap();
        let (output, games) = edit(name, text, "load FILE\nundo\nsave ./FILE\ny");
        assert_says(&output, "The file holds several games, and this is the first.");
        assert_says(&output, "Replace this game in it, and keep the others?");
        assert!(games[0] != before[0] && games[1..] == before[1..]);
    }
    let (output, games) = edit("a.csa", csa, "load position startpos moves 7g7f\nsave FILE\nn");
    assert_says(&output, "a.csa holds several games, and all of them would be lost. Replace it?");
    assert_eq!(games.len(), 2);
}
