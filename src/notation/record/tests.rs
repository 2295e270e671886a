use fastrand::Rng;

use super::*;
use crate::position::Ending;
use crate::types::Color;

const SHOGI: &str = include_str!("../../../tests/records/shogi.kifu");
const PROBLEM: &str = include_str!("../../../tests/records/problem.kifu");

fn read(text: &str) -> Result<Record, String> {
    parse(text, None).next().unwrap().map_err(|fault| fault.to_string())
}

fn moves(text: &str) -> String {
    let game = read(text).unwrap().game;
    game.moves().iter().map(|&mv| game.format_move(mv)).collect::<Vec<_>>().join(" ")
}

fn play_at_random(mut game: Game, plies: usize, random: &mut Rng) -> Game {
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
    }
    game
}

#[test]
fn random_games_from_any_start_are_read_as_they_were_written() {
    let mut random = Rng::with_seed(1);
    for variant in Variant::ALL.into_iter().cycle().take(500) {
        let opening = random.choice([0, 3, 60, 151]).unwrap();
        let mut opening = play_at_random(Game::new(variant), opening, &mut random);
        opening.undo();
        let start = Game::from_position(*opening.position());
        let mut record = Record::new(play_at_random(start, 200, &mut random));
        record.names = ByColor(["羽生：善治".into(), "*Ａ <b>".into()]);
        record.add_comment(0, "まで\n変化：1手");
        record.add_comment(record.game.moves().len(), "# 1 投了");
        let time = |_| Duration::from_secs(random.u64(..9000));
        record.times = record.game.moves().iter().map(time).collect();

        let bytes = record.to_kif_file(Path::new("game.kif"));
        assert_eq!(str::from_utf8(&bytes).is_ok(), variant != Variant::Shogi);
        assert_eq!(read(&decode(&bytes).unwrap()), Ok(record));
    }
}

#[test]
fn every_verdict_survives_whoever_is_to_move() {
    use Reason::*;
    let wins = [Resignation, Time, IllegalMove, Declaration, Adjudication, Forfeit];
    let wins =
        wins.into_iter().flat_map(|reason| Color::ALL.map(|color| Verdict::win(color, reason)));
    let draws = [Impasse, Adjudication, Rule(Ending::Repetition)].map(Verdict::draw);
    for verdict in wins.chain(draws).map(Some).chain([None]) {
        for start in ["手合割：平手", "手合割：二枚落ち"] {
            let record = Record { verdict, ..read(start).unwrap() };
            assert_eq!(read(&record.to_kif()), Ok(record));
        }
    }
}

#[test]
fn a_name_cannot_add_a_line_and_loses_no_letter() {
    let mut record = Record::new(Game::new(Variant::Shogi));
    record.names[Color::First] = "십이\n1 ７六歩(77)".into();
    let reread = read(&decode(&record.to_kif_file(Path::new("game.kif"))).unwrap()).unwrap();
    assert_eq!(reread.names[Color::First], "십이 1 ７六歩(77)");
    assert!(reread.game.moves().is_empty());
}

#[test]
fn handicaps_are_known_by_name() {
    let start = |name| read(&format!("手合割：{name}　　")).unwrap().game.sfen();
    let rest = "9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w";
    assert_eq!(start("飛香落ち"), format!("lnsgkgsn1/7b1/ppppppppp/{rest} - 1"));
    assert_eq!(start("二枚得"), format!("lnsgkgsnl/9/ppppppppp/{rest} RB 1"));
    assert_eq!(start("トンボ＋香"), format!("l3k3l/1r5b1/ppppppppp/{rest} - 1"));
    assert_eq!(start("ひよこ落ち"), "gle/3/1C1/ELG w - 1");
    // Programs differ on which lance this gives up.
    assert_eq!(moves("手合割：三枚落ち\n1 ９二香(91)"), "9a9b");
    assert_eq!(moves("手合割：三枚落ち\n1 １二香(11)"), "1a1b");
}

#[test]
fn moves_are_read_as_people_type_them() {
    let typed = "1. 76歩\n2 △3四歩（３３）!?\n▲２二角不成(88) * why\n4 ２二同銀\n5 ４五角";
    assert_eq!(moves(typed), "7g7f 3c3d 8h2b 3a2b B*4e");
}

#[test]
fn the_illegal_move_that_lost_a_game_becomes_its_verdict() {
    let record = read("1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち").unwrap();
    assert_eq!(record.game.moves().len(), 1);
    assert_eq!(record.verdict, Some(Verdict::win(Color::First, Reason::IllegalMove)));
    assert!(record.comments[&1].ends_with("a pawn steps straight forward"));
}

#[test]
fn summaries_name_the_winner() {
    let verdict = |end| read(&format!("1 ７六歩(77)\n{end}")).unwrap().verdict.unwrap();
    assert_eq!(
        verdict("まで1手で時間切れにより先手の勝ち"),
        Verdict::win(Color::First, Reason::Time)
    );
    assert_eq!(
        verdict("まで1手で先手の反則負け"),
        Verdict::win(Color::Second, Reason::IllegalMove)
    );
    assert_eq!(verdict("2 Time-up ( 0:30/)"), Verdict::win(Color::First, Reason::Time));
}

#[test]
fn a_position_line_is_of_the_first_game_that_allows_it() {
    let variant = |text| read(text).unwrap().game.variant();
    assert_eq!(variant("position startpos moves 2c2b"), Variant::Dobutsu);
    assert_eq!(variant("startpos moves 3d3c 2a2b"), Variant::GoroGoro);
    assert_eq!(variant("position startpos moves 3d3c\nN*1b"), Variant::GoroGoroPlus);
    assert_eq!(variant("position startpos moves 7g7f"), Variant::Shogi);
    let session = "usi\nsetoption name USI_Variant value twelvejanggi\nposition startpos\ngo";
    assert_eq!(variant(session), Variant::TwelveJanggi);
}

#[test]
fn a_word_after_the_moves_of_a_position_line_gives_the_result() {
    let verdict = |word| read(&format!("position startpos moves 7g7f 3c3d{word}")).unwrap().verdict;
    assert_eq!(verdict(" resign"), Some(Verdict::win(Color::Second, Reason::Resignation)));
    assert_eq!(verdict("\ntimeout"), Some(Verdict::win(Color::Second, Reason::Time)));
    assert_eq!(verdict(" win"), Some(Verdict::win(Color::First, Reason::Declaration)));
    assert_eq!(verdict(" rep_draw"), Some(Verdict::draw(Reason::Rule(Ending::Repetition))));
    assert_eq!(verdict(" draw"), Some(Verdict::draw(Reason::Adjudication)));
    assert_eq!(verdict(" break"), None);
    let fault = read("position startpos moves 7g7f resign 3c3d").unwrap_err();
    assert_eq!(fault, "line 1: \"3c3d\" follows the end of the game");
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    for (text, message) in [
        ("\n \n", "the file is empty"),
        ("\nV2.2\n+7776FU", "line 2: expected KIF or a USI position line"),
        ("先手：A\n▲７六歩 △３四歩", "line 2: these moves are in the KI2 format"),
        ("# Raion record format 2", "line 1: record format \"2\" needs a later version"),
        ("先手：A\n手合割：5五将棋", "line 2: \"5五将棋\" is not a game or a handicap"),
        ("1 ７六歩(77)\n3 ３四歩(33)", "line 2: expected move 2, found move 3"),
        ("1 ７六歩(77)\n2 ３四歩(3", "line 2: cannot read \"2 ３四歩(3\" as a move"),
        ("手合割：平手\n1 ７六猫(77)", "line 2: cannot read"),
        ("1 ７六金(77)", "the piece on 7g is the pawn, not the gold"),
        ("1 ５八金", "more than one gold can go there"),
        ("1 同　歩(77)", "and there is none"),
        ("1 投了\n2 ７六歩(77)", "line 2: a move follows the end"),
        ("1 ７六歩(77)\n手合割：平手", "line 2: a second game starts here"),
        ("手合割：どうぶつしょうぎ\n1 ３三ぞう(34)", "an elephant steps diagonally"),
        (&PROBLEM.replacen("| ・", "|", 1), "line 6: this row of the diagram has 8 squares, not 9"),
        (&PROBLEM.replace("歩十七", "歩十八"), "found 19 pawns"),
        ("\nposition startpos moves 7g7f 3c3e", "line 2: move 2, \"3c3e\", is illegal"),
    ] {
        let found = read(text).unwrap_err();
        assert!(found.contains(message), "{text}: {found}");
    }
    let broken = ["先手：A\n後手：".as_bytes(), b"\xff\n"].concat();
    assert!(decode(&broken).unwrap_err().to_string().starts_with("line 2: the text is not"));
}

#[test]
fn no_damage_makes_the_reader_panic() {
    let mut random = Rng::with_seed(2);
    let alphabet: Vec<char> = [SHOGI, PROBLEM, "ひラにぞき0"].concat().chars().collect();
    let mut refused = 0;
    for sample in [SHOGI, PROBLEM].into_iter().cycle().take(6000) {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len() - 2);
            text.splice(at..at + random.usize(..3), random.choice(&alphabet).copied());
        }
        refused += usize::from(read(&String::from_iter(text)).is_err());
    }
    assert!((1000..5000).contains(&refused), "{refused}");
}
