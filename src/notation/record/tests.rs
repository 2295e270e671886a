use std::path::Path;
use std::time::Duration;

use fastrand::Rng;

use super::format::Format;
use super::*;
use crate::notation::Variants;
use crate::position::{Ending, Game, Setup};
use crate::types::Color;

const SHOGI: &str = include_str!("../../../tests/data/records/shogi.kifu");
const PROBLEM: &str = include_str!("../../../tests/data/records/problem.kifu");
const USERS_GAMES: &str = include_str!("../../../tests/data/records/variants.ini");
const DIAGRAM: &str = "\
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ 歩 ・ ・ ・ ・|二
| ・ ・ ・ ・ ・ ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ 馬|九
";

fn read(text: &str) -> Result<Record, String> {
    parse(text, None).next().unwrap().map_err(|fault| fault.to_string())
}

fn saved(record: &Record, name: &str) -> Result<String, String> {
    let bytes = record.to_bytes(name).map_err(|fault| fault.to_string())?;
    Ok(decode(&bytes).unwrap())
}

fn start(text: &str) -> String {
    Game::from_position(*read(text).unwrap().game.start()).sfen()
}

fn users_game(name: &str) -> Variant {
    Variants::parse(USERS_GAMES).unwrap().get(name).unwrap()
}

fn played(variant: Variant, start: &str, moves: &str) -> Record {
    let mut game = if start.is_empty() {
        Game::new(variant)
    } else {
        Game::from_sfen(variant, start).unwrap()
    };
    moves.split_whitespace().for_each(|mv| game.play(game.parse_move(mv).unwrap()).unwrap());
    Record::new(game)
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
    let users = Variants::parse(USERS_GAMES).unwrap();
    let games: Vec<_> = Variant::built_in().chain(users.sections().map(Result::unwrap)).collect();
    let openings = [0, 3, 20, 151].into_iter();
    for (opening, &variant) in openings.flat_map(|plies| games.iter().map(move |it| (plies, it))) {
        let mut opening = play_at_random(Game::new(variant), opening, &mut random);
        opening.undo();
        let start = Game::from_setup(&Setup { move_number: 1, ..opening.setup() }).unwrap();
        let mut record = Record::new(play_at_random(start, 120, &mut random));
        record.set_name(Color::First, "羽生：善治");
        record.set_name(Color::Second, "*Ａ <b>");
        record.add_comment(0, "まで\n変化：1手");
        record.add_comment(record.game.moves().len(), "# 1 投了");
        let untimed = record.clone();
        for &node in &untimed.main_line()[1..=untimed.game.moves().len()] {
            record.notes_mut(node).time = Some(Duration::from_secs(random.u64(..9000)));
        }

        for name in ["a.kif", "a.kifu", "a.KI2", "a.ki2u", "a.csa", "a.jkf", "a"] {
            let bytes = match record.to_bytes(name) {
                Ok(bytes) => bytes,
                Err(fault) => {
                    assert!(variant != Variant::Shogi && ["a.csa", "a.jkf"].contains(&name));
                    assert!(fault.to_string().contains("holds only shogi"));
                    continue;
                }
            };
            let is_legacy = variant == Variant::Shogi && ["a.kif", "a.KI2"].contains(&name);
            assert_eq!(str::from_utf8(&bytes).is_err(), is_legacy);
            let is_ki2 = Format::of(Path::new(name)) == Format::Ki2;
            let expected = if is_ki2 { &untimed } else { &record };
            let text = decode(&bytes).unwrap();
            let found = read(&text);
            assert!(
                found.as_ref() == Ok(expected),
                "{name}: {:?}\n{text}",
                found.map(|it| it.verdict())
            );
            let is_users = Variant::built_in().all(|other| other != variant);
            let format = if record.game.start_setup().quiet_plies > 0 { 3 } else { 2 };
            assert_eq!(text.contains(&format!("# Raion record format {format}")), is_users);
        }
    }
}

#[test]
fn every_verdict_survives_whoever_is_to_move() {
    use Reason::*;
    let wins = [Resignation, Time, IllegalMove, Declaration, Adjudication, Forfeit];
    let wins =
        wins.into_iter().flat_map(|reason| Color::ALL.map(|color| Verdict::win(color, reason)));
    let draws = [Impasse, Adjudication, Rule(Ending::Repetition)].map(Verdict::draw);
    let mut refused = 0;
    for verdict in wins.chain(draws).map(Some).chain([None]) {
        for start in ["手合割：平手", "手合割：二枚落ち"] {
            let mut record = read(start).unwrap();
            record.add_end(record.root(), verdict).unwrap();
            for name in ["a.kif", "a.ki2", "a.csa", "a.jkf"] {
                match saved(&record, name) {
                    Ok(text) => assert_eq!(read(&text).as_ref(), Ok(&record), "{text}"),
                    Err(fault) => {
                        assert!(!name.contains("ki") && fault.contains("cannot say"), "{fault}");
                        refused += 1;
                    }
                }
            }
        }
    }
    // Three ends out of turn, and either player's adjudication and forfeit, from two starts.
    assert_eq!(refused, 2 * 2 * 7);
}

#[test]
fn the_ends_that_shogi_lacks_are_read_back() {
    use {Color::*, Ending::*};
    let built_in = |name: &str| name.parse().unwrap();
    let (shuffle, birds) = ("5e4d 1a2b 4d5e 2b1a ".repeat(3), "4g3f 4a3b 3f4g 3b4a ".repeat(3));
    for (variant, start, moves, winner, ending) in [
        (built_in("minishogi"), "", &*shuffle, Some(Second), Repetition),
        (built_in("torishogi"), "", &birds, Some(First), Repetition),
        (built_in("checkshogi"), "", "7g7f 3c3d 8h3c+", Some(First), Check),
        (users_game("nodrops"), "k3/4/4/1Q1K b -", "3d3c", None, NoMove),
        (users_game("stalewins"), "k3/4/4/1Q1K b -", "3d3c", Some(Second), NoMove),
        (users_game("stalewins"), "k3/4/4/2QK b -", "1d1c 4a3a 1c1b 3a4a", None, NoProgress),
    ] {
        let record = played(variant, start, moves);
        assert_eq!(record.verdict(), Some(Verdict { winner, reason: Reason::Rule(ending) }));
        for name in ["a.kif", "a.ki2"] {
            assert_eq!(read(&saved(&record, name).unwrap()).as_ref(), Ok(&record));
        }
    }
    // The bare word means what the game's rules make of it.
    let record = played(built_in("minishogi"), "", &shuffle);
    let text = saved(&record, "a.kif").unwrap();
    assert_eq!(read(text.split_once("まで").unwrap().0), Ok(record));
}

#[test]
fn kyoto_shogi_is_in_the_words_of_lishogi() {
    let record = played("kyotoshogi".parse().unwrap(), "2k2/5/5/5/+LSK2 b LNp", "5e5d- P*1b +L*1d");
    let text = saved(&record, "a.kif").unwrap();
    for part in ["手合割：京都将棋", "先手の持駒：金　と", "1 ５四と成(55)", "3 １四と打"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(read(&text.replace("金　と", "桂 香").replace("と成", "と")), Ok(record));
}

#[test]
fn the_given_game_overrules_a_definition_whether_sound_or_not() {
    let text = saved(&played(users_game("nodrops"), "", "3d3c"), "a.kif").unwrap();
    let bare: String = text.split_inclusive('\n').filter(|it| !it.starts_with('#')).collect();
    let broken = text.replace("maxRank = 4", "maxRank = 40");
    assert!(read(&broken).is_err() && read(&bare).is_err());
    for (text, name) in [(&text, "stalewins"), (&broken, "stalewins"), (&bare, "nodrops")] {
        let game = parse(text, Some(users_game(name))).next().unwrap().unwrap().game;
        assert_eq!((game.variant(), game.moves().len()), (users_game(name), 1));
    }
}

#[test]
fn a_diagram_that_names_no_game_is_of_the_first_that_it_fits() {
    for (name, taken_for) in [
        ("twelvejanggi", "dobutsu"),
        ("gorogoro", "gorogoro"),
        ("gorogoroplus", "gorogoroplus"),
        ("checkshogi", "shogi"),
        ("minishogi", "minishogi"),
        ("judkins", "judkins"),
        ("torishogi", "torishogi"),
    ] {
        let start = Setup { turn: Color::Second, ..Game::new(name.parse().unwrap()).setup() };
        let text = saved(&Record::new(Game::from_setup(&start).unwrap()), "a.kif").unwrap();
        assert_eq!(read(&text.replace("手合割", "棋戦")).unwrap().game.variant().name(), taken_for);
    }
    let jkf = r#"{"header":{"手合割":"王手将棋"},"initial":{"preset":"HIRATE"},"moves":[]}"#;
    assert_eq!(read(jkf).unwrap().game.variant().name(), "checkshogi");
}

#[test]
fn a_name_cannot_add_a_line_and_loses_no_letter() {
    let mut record = Record::new(Game::new(Variant::Shogi));
    record.set_name(Color::First, "십이\r1 ７六歩(77),+7776FU");
    for name in ["a.kif", "a.ki2", "a.csa"] {
        let reread = read(&saved(&record, name).unwrap()).unwrap();
        assert_eq!(reread.name(Color::First), "십이 1 ７六歩(77),+7776FU");
        assert!(reread.game.moves().is_empty());
    }
}

#[test]
fn handicaps_are_known_by_name() {
    let start = |name| read(&format!("手合割：{name}　　")).unwrap().game.sfen();
    let rest = "9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w";
    assert_eq!(start("飛香落ち"), format!("lnsgkgsn1/7b1/ppppppppp/{rest} - 1"));
    assert_eq!(start("二枚得"), format!("lnsgkgsnl/9/ppppppppp/{rest} RB 1"));
    assert_eq!(start("トンボ＋香"), format!("l3k3l/1r5b1/ppppppppp/{rest} - 1"));
    assert_eq!(start("ひよこ落ち"), "gle/3/1C1/ELG w - 1");
    assert_eq!(start("太閤将棋"), format!("lnsgkgsnl/1r5b1/p1ppppppp/{rest} - 1"));
    assert_eq!(start("角落"), start("角落ち"));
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
fn each_format_is_known_by_its_content() {
    let jkf = r#"{"moves": [{}, {"move": {"to": {"x": 7, "y": 6}, "piece": "FU"}},
        {"move": {"to": {"x": 3, "y": 4}, "piece": "FU"}, "forks": [[{"special": "CHUDAN"}]]},
        {"move": {"to": {"x": 2, "y": 2}, "piece": "KA", "promote": true}},
        {"move": {"same": true, "piece": "GI"}}, {"special": "TORYO"}]}"#;
    for text in [
        "手合割：平手\n▲７六歩 △３四歩\n▲２二角成△同　銀\nまで4手で後手の勝ち",
        "▲羽生 △谷川\n☗7六歩、☖3四歩、☗2二角成、☖同銀 ☗投了",
        "V2.2\nPI\n+\n+7776FU\n-3334FU\n+8822UM\n-3122GI\n%TORYO",
        "My game\n+7776FU,T3,-3334FU  ,T1.5 ,'a, b\n+8822UM,-3122GI,%TORYO,T9",
        jkf,
    ] {
        assert_eq!(moves(text), "7g7f 3c3d 8h2b+ 3a2b", "{text}");
        let verdict = Verdict::win(Color::Second, Reason::Resignation);
        assert_eq!(read(text).unwrap().verdict(), Some(verdict), "{text}");
    }
    let several = parse("PI\n+\n+7776FU\n/\nPI82HI\n-\n/\n", None);
    assert_eq!(several.map(|one| one.unwrap().game.moves().len()).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn ki2_tells_like_pieces_apart_as_the_association_does() {
    for (board, cases) in [
        (
            "4k4/9/9/9/9/9/9/5G3/3GGG2K b -",
            "6i5h ５八金左,5i5h ５八金直,4i5h ５八金右上,4h5h ５八金寄",
        ),
        ("4k4/9/9/9/9/9/9/9/3GGG2K b G", "G*5h ５八金打,G*5e ５五金"),
        ("k8/9/9/3s1s3/9/3s1s3/9/9/K8 w -", "6d5e ５五銀右上,4f5e ５五銀左引"),
        ("k8/9/9/9/9/9/9/9/K2+R+R4 b -", "6i5h ５八龍左,5i5h ５八龍右"),
        ("k8/9/9/4S4/9/9/9/9/K8 b -", "5d5c ５三銀不成,5d5c+ ５三銀成"),
        // The gold on 5h is pinned, and still counts.
        ("k3r4/9/9/9/9/9/9/4G1G2/4K4 b -", "3h4h ４八金右"),
    ] {
        for (usi, written) in cases.split(',').filter_map(|case| case.split_once(' ')) {
            let record = played(Variant::Shogi, board, usi);
            let text = saved(&record, "a.ki2").unwrap();
            assert!(text.contains(&format!("{written}\n")), "{text}");
            assert_eq!(moves(&text), usi);
            if usi == "3h4h" {
                assert_eq!(moves(&text.replace("金右", "金")), usi);
            }
        }
    }
}

#[test]
fn animals_make_the_even_start_that_of_dobutsu() {
    for header in ["手合割：平手\n", ""] {
        let record = read(&format!("{header}1 ２二ひよこ(23)\n2 同　ぞう(11)")).unwrap();
        assert_eq!((record.game.variant(), record.game.moves().len()), (Variant::Dobutsu, 2));
    }
}

#[test]
fn a_time_may_be_written_twice() {
    let record = read("1 ７六歩(77) ( 0:07/00:00:07) ( 0:00/00:00:00)+").unwrap();
    assert_eq!(record.notes(record.main_line()[1]).time, Some(Duration::from_secs(7)));
}

#[test]
fn a_diagram_may_name_the_move_that_led_to_it() {
    for rest in ["後手番\n2 同　玉(51)", "2 同　玉(51)", "△同玉"] {
        assert_eq!(moves(&format!("{DIAGRAM}手数＝1  ▲５二歩打  まで\n{rest}")), "5a5b");
    }
}

#[test]
fn the_defender_of_a_problem_may_hold_all_that_is_left() {
    let problem = "4k4/4P4/9/9/9/9/9/9/8+B w G2rb3g4s4n4l17p 1";
    for hands in ["後手の持駒：残り全部\n先手の持駒：金", "持駒：金\n玉方持駒：残り駒全部"]
    {
        assert_eq!(start(&format!("{hands}\n手合割：詰将棋\n{DIAGRAM}後手番")), problem);
    }
    assert_eq!(start("P-51OU00AL\nP+52FU19UM00KI\n-"), problem);
}

#[test]
fn any_word_in_the_place_of_a_move_stops_the_game() {
    for word in ["接続切れ", "指し掛け", "対局放棄 ( 0:01/00:00:01)"] {
        let record = read(&format!("1 ７六歩(77)\n2 {word}")).unwrap();
        assert_eq!((record.game.moves().len(), record.verdict()), (1, None));
    }
    assert_eq!(moves("1 ７六歩(77)\n2 指し掛け\n2 ３四歩(33)"), "7g7f 3c3d");
    let forfeit = Some(Verdict::win(Color::First, Reason::Forfeit));
    assert_eq!(read("1 ７六歩(77)\n2 接続切れ\nまで1手で先手の勝ち").unwrap().verdict(), forfeit);
    assert_eq!(read("PI\n+\n+7776FU\n'summary:abnormal:A win:B lose").unwrap().verdict(), forfeit);
}

#[test]
fn a_handicap_on_which_programs_differ_is_saved_with_its_board() {
    for name in ["三枚落ち", "五枚落ち", "左五枚落ち", "二枚落ち"] {
        let record = read(&format!("手合割：{name}")).unwrap();
        for (file, board) in [("a.kif", "|一"), ("a.ki2", "|一"), ("a.jkf", "board")] {
            let text = saved(&record, file).unwrap();
            assert_eq!(text.contains(board), name != "二枚落ち", "{text}");
            assert_eq!(read(&text).as_ref(), Ok(&record));
        }
    }
}

#[test]
fn the_illegal_move_that_lost_a_game_becomes_its_verdict() {
    let record = read("1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち").unwrap();
    assert_eq!(record.game.moves().len(), 1);
    assert_eq!(record.verdict(), Some(Verdict::win(Color::First, Reason::IllegalMove)));
    assert!(record.comment(1).unwrap().ends_with("a pawn steps straight forward"));
    for text in ["+7776FU\n-3335FU\n%ILLEGAL_MOVE", "▲７六歩△３五歩\nまで2手で先手の反則勝ち"]
    {
        assert_eq!(read(text).unwrap().verdict(), record.verdict());
    }
}

#[test]
fn summaries_name_the_winner() {
    let verdict = |end| read(&format!("1 ７六歩(77)\n{end}")).unwrap().verdict().unwrap();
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
    assert_eq!(variant("position startpos moves 5e4d 2a2b 1e1b").name(), "minishogi");
    let session = "usi\nsetoption name USI_Variant value twelvejanggi\nposition startpos\ngo";
    assert_eq!(variant(session), Variant::TwelveJanggi);
}

#[test]
fn a_word_after_the_moves_of_a_position_line_gives_the_result() {
    let verdict =
        |word| read(&format!("position startpos moves 7g7f 3c3d{word}")).unwrap().verdict();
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
        (
            "# a game\npositon startpos moves 2d3c",
            "line 2: expected KIF, KI2, CSA, JKF, PGN or a USI",
        ),
        ("\n# a game", "line 2: neither a start nor a move"),
        ("先手：A\n▲７六歩 △３四猫", "line 2: cannot read"),
        ("先手：A\n▲７六猫\n△３四歩", "line 2: cannot read"),
        ("▲７六歩 ▲２六歩", "line 1: \"▲２六歩\" is illegal: it is the second player's turn"),
        ("▲５八金引", "no gold can go there"),
        ("▲７六歩 △３四歩\n▲２二角成 △同", "line 2: cannot read"),
        ("PI\n+\n+7776FU\n-3335FU", "line 4: \"-3335FU\" is illegal: a pawn steps"),
        ("PI\n+\n+7776FU\n-33", "line 4: cannot read \"-33\" as a move"),
        ("PI\n+\n+7776KI", "the piece on 7g is the pawn, not the gold"),
        ("PI\n+\n%TORYO\n+7776FU", "line 4: a move follows the end"),
        ("V2.2\nPI82KA\n-", "line 2: the handicap gives up KA on 8b"),
        ("V2.2\nP1-HI-KA-GI-KI", "line 2: this row of the diagram has 4 squares"),
        ("V2.2\nP1-HI-KA-GI-KY-OU", "\"KY\" in the diagram as a piece of minishogi"),
        ("P1 *  *  *  * -OU *  *  *  *\n+", "line 1: the board has no row P2"),
        ("{\n\"moves\": [{}", "line 2: cannot read the JSON as JKF at column 12: EOF"),
        ("{\"header\": {}}", "missing field `moves`"),
        (r#"{"initial":{"preset":"X"},"moves":[]}"#, "the start: \"X\" is not a game"),
        (r#"{"header":{"手合割":"安北将棋"},"moves":[]}"#, "is another game"),
        (r#"{"moves":[{},{"move":{"to":{"x":0,"y":6},"piece":"FU"}}]}"#, "move 1: cannot read"),
        (&format!("手合割：安北将棋\n{DIAGRAM}"), "line 1: \"安北将棋\" is another game"),
        (&format!("手合割：5五将棋\n{DIAGRAM}"), "has 9 rows, but minishogi is played on 5x5"),
        (DIAGRAM.rsplit_once("| ").unwrap().0, "has 8 rows, but shogi is played on 9x9"),
        ("手合割：ごろごろ将棋\n| ・ ・v飛 ・ ・|一", "in the diagram as a piece of gorogoro"),
        ("\n# Raion rules: [a:shogi]\n\n# Raion rules: maxRank = 30", "line 4"),
        ("# Raion checks left: many", "line 1: cannot read \"many\" as the checks"),
        ("先手：A\n手合割：猫落ち", "line 2: \"猫落ち\" is not a game or a handicap"),
        ("1 ７六歩(77)\n2 パス\n3 ２六歩(27)", "line 3: a move follows the end"),
        ("# Raion record format 4", "line 1: record format \"4\" needs a later version"),
        ("先手：A\n手合割：中将棋", "line 2: \"中将棋\" is another game"),
        ("1 ７六歩(77)\n3 ３四歩(33)", "line 2: expected move 2, found move 3"),
        ("1 ７六歩(77)\n2 ３四歩(3", "line 2: cannot read \"2 ３四歩(3\" as a move"),
        ("手合割：平手\n1 ７六猫(77)", "line 2: cannot read"),
        ("1 ７六金(77)", "the piece on 7g is the pawn, not the gold"),
        ("1 ５八金", "more than one gold can go there"),
        ("1 同　歩(77)", "and there is none"),
        ("1 投了\n2 ７六歩(77)", "line 2: a move follows the end"),
        ("PI\n+\n+7776FU\nPI", "line 4: a second game starts here"),
        ("手合割：どうぶつしょうぎ\n1 ３三ぞう(34)", "an elephant steps diagonally"),
        (&PROBLEM.replacen("| ・", "|", 1), "line 6: this row of the diagram has 8 squares, not 9"),
        (&PROBLEM.replace("歩十七", "歩十八"), "found 19 pawns"),
        ("\nposition startpos moves 7g7f 3c3e", "line 2: move 2, \"3c3e\", is illegal"),
    ] {
        let found = read(text).unwrap_err();
        assert!(found.contains(message), "{text}: {found}");
    }
    let cut = &SHOGI.as_bytes()[..SHOGI.find("棋戦").unwrap() + 1];
    assert!(decode(cut).unwrap_err().to_string().starts_with("line 3: the text is not"));
    let broken = ["先手：A\n後手：".as_bytes(), b"\xff\n"].concat();
    assert!(decode(&broken).unwrap_err().to_string().starts_with("line 2: the text is not"));
}

#[test]
fn no_damage_makes_the_reader_panic() {
    const NAMES: [&str; 3] = ["a.ki2", "a.csa", "a.jkf"];
    let mut random = Rng::with_seed(2);
    let mut samples = vec![SHOGI.to_owned(), PROBLEM.to_owned()];
    for (text, name) in [SHOGI, PROBLEM].into_iter().flat_map(|text| NAMES.map(|name| (text, name)))
    {
        samples.push(saved(&read(text).unwrap(), name).unwrap());
    }
    let alphabet: Vec<char> = (samples.concat() + "ひラにぞき0右直㌔").chars().collect();
    let mut refused = 0;
    for sample in samples.iter().cycle().take(6000) {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len() - 2);
            text.splice(at..at + random.usize(..3), random.choice(&alphabet).copied());
        }
        let text = String::from_iter(text);
        let Ok(record) = read(&text) else {
            refused += 1;
            continue;
        };
        let again = read(&saved(&record, "a.kifu").unwrap()).expect(&text);
        assert_eq!((again.game(), again.verdict()), (record.game(), record.verdict()), "{text}");
    }
    assert!((1000..5000).contains(&refused), "{refused}");
}
