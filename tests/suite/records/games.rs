//! Files with several games.

use raion::{Record, RecordFile};

use super::{STUDY, read, refusal};

const BLUNDER: &str = include_str!("../../data/records/blunder.kif");
const SHOGI: &str = include_str!("../../data/records/shogi.kifu");
const PROBLEM: &str = include_str!("../../data/records/problem.kifu");

#[track_caller]
fn assert_splits(games: &[&str]) {
    let found = Record::parse(&games.join("\n"), None).unwrap();
    assert!(found.into_iter().eq(games.iter().map(|game| read(game))), "{games:#?}");
}

#[test]
fn files_that_were_joined_give_each_of_their_games() {
    let diagram = &PROBLEM[PROBLEM.find("後手の持駒").unwrap()..PROBLEM.find("先手：").unwrap()];
    let games = [
        STUDY,
        SHOGI,
        BLUNDER,
        PROBLEM,
        "先手：A\n▲７六歩 △３四歩",
        "先手：B\n▲７六歩 △３四歩\nまで2手で後手の勝ち\n変化：2手\n△８四歩",
        "棋戦：C\n1 ７六歩(77)\n2 ３四歩(33)",
    ];
    for first in games {
        games.iter().for_each(|second| assert_splits(&[first, second, first]));
    }
    assert_splits(&[diagram, diagram, diagram]);
    assert_splits(&["1 ７六歩(77)\n2 投了"; 2]);
    assert_splits(&["V2.2\nN+a\nPI\n+\n+7776FU", "V2.2\nN+b\nPI\n+\n+2726FU\n%TORYO"]);
}

#[test]
fn text_around_one_game_starts_no_other() {
    let record =
        read(&format!("12月例会\n手合割：平手\n{STUDY}\n終了日時：noon\n| Thanks! |\n# end"));
    assert_eq!(record.header("終了日時"), Some("noon"));
    assert_eq!(record.notes(record.root()).remarks, ["12月例会"]);
}

#[test]
fn every_format_writes_several_games() {
    let records = ["先手：A\n▲７六歩\n*one", "手合割：香落ち", "先手：B\n▲２六歩 △投了"].map(read);
    for name in ["a.kif", "a.ki2", "a.csa", "a.jkf"] {
        let file = RecordFile::new(&records, name).unwrap();
        assert!(Record::from_bytes(&file.bytes, None).unwrap() == records, "{name}");
    }
}

#[test]
fn a_fault_in_a_later_game_has_its_line_in_the_file() {
    let lines = STUDY.lines().count();
    assert!(
        refusal(&format!("{STUDY}手合割：猫落ち")).starts_with(&format!("line {}:", lines + 1))
    );
}

#[test]
fn a_file_may_define_only_so_many_games() {
    let game = |number| {
        let sections = (0..600).map(|index| format!("# Raion rules: [g{number}x{index}:none]\n"));
        format!("#KIF version=2.0\n{}手合割：平手\n", sections.collect::<String>())
    };
    let parse = |text: String| Record::parse(&text, Some(raion::Variant::Shogi));
    assert_eq!(parse(game(1) + &game(1)).unwrap().len(), 2);
    assert!(parse(game(1) + &game(2)).unwrap_err().to_string().contains("more than 1000 games"));
}
