//! `raion review` and `raion mate`, on records as people have them.

mod composed;
mod japanese;
mod mate;

use std::fs;

use crate::common::{raion, rows};
use raion::{Color, Game, Variant};
use serde_json::{Value, json};

const BLUNDER: &str = include_str!("../../data/records/blunder.kif");
const SHOGI: &str = include_str!("../../data/records/shogi.kifu");
const PROBLEM: &str = include_str!("../../data/records/problem.kifu");

fn run(record: impl AsRef<[u8]>, options: &[&str]) -> assert_cmd::assert::Assert {
    let mut command = assert_cmd::Command::from_std(raion());
    let nodes =
        (!options.iter().any(|option| option.starts_with("--nodes"))).then_some("--nodes=5000");
    command.args(["review", "-"]).args(nodes).args(options).write_stdin(record.as_ref()).assert()
}

fn review(record: impl AsRef<[u8]>, options: &[&str]) -> Value {
    let output = run(record, &[&["--json"], options].concat()).success();
    serde_json::from_slice(&output.get_output().stdout).unwrap()
}

fn table(record: &str) -> String {
    String::from_utf8(run(record, &[]).success().get_output().stdout.clone()).unwrap()
}

fn refusal(record: impl AsRef<[u8]>, options: &[&str]) -> String {
    String::from_utf8(run(record, options).code(1).stdout("").get_output().stderr.clone()).unwrap()
}

fn column(review: &Value, name: &str) -> Value {
    review["moves"].as_array().unwrap().iter().map(|entry| entry[name].clone()).collect()
}

fn marked(review: &Value) -> Vec<u64> {
    let entries = review["moves"].as_array().unwrap().iter();
    let marked = entries.filter(|entry| entry["changed_result"] == true);
    marked.map(|entry| entry["number"].as_u64().unwrap()).collect()
}

#[test]
fn the_blunder_is_marked_and_no_other_move() {
    let review = review(BLUNDER, &[]);
    assert_eq!(marked(&review), [4]);
    let blunder = ["move", "value", "best", "best_value"].map(|name| &review["moves"][3][name]);
    assert_eq!(blunder, ["3b3c", "-16", "2b2c", "+75"]);
    assert_eq!((&review["lost_at"], &review["exact"]), (&json!(4), &json!(true)));

    let table = table(BLUNDER);
    let marked: Vec<_> = table.lines().filter(|line| line.contains("??")).collect();
    assert!(
        matches!(marked[..], [line] if line.contains("3b3c") && line.contains("winning to losing"))
    );
}

#[test]
fn values_and_marks_agree_with_the_reference() {
    let result = |value: &str| value.chars().next().filter(|sign| "+-".contains(*sign));
    let rows = rows(include_str!("../../data/values-dobutsu.tsv")).filter(|row| row.len() == 3);
    for (index, row) in rows.step_by(11).enumerate() {
        let moves: Vec<_> = row[2].split(' ').filter_map(|mv| mv.split_once('=')).collect();
        let Some((mv, value)) = moves.iter().cycle().nth(index) else { continue };
        let entry = &review(format!("position sfen {} moves {mv}", row[0]), &[])["moves"][0];
        assert_eq!([&entry["value"], &entry["best_value"]], [value, &row[1]], "{row:?}");
        assert_eq!(entry["changed_result"], result(value) != result(row[1]), "{row:?}");
    }
}

#[test]
fn repeating_a_win_into_a_draw_is_marked_unless_the_game_went_on() {
    let cycle = " 1d1c 3a3b 1c1d 3b3a";
    let drawn = review(format!("position startpos moves{}", cycle.repeat(2)), &[]);
    assert_eq!(drawn["result"], json!({"winner": null, "reason": "repetition"}));
    assert_eq!(marked(&drawn), [8]);
    for cycles in [2, 300] {
        let went_on = review(format!("startpos moves{} 2c2b", cycle.repeat(cycles)), &[]);
        assert_eq!(marked(&went_on), [0; 0]);
    }
}

#[test]
fn a_search_marks_the_move_that_gives_away_a_bishop() {
    let review =
        review("position startpos moves 7g7f 3c3d 6i7h 2b6f 8h6f 4a3b", &["--nodes=50000"]);
    assert_eq!((marked(&review), &review["exact"]), (vec![4], &json!(false)));
    let blunder = &review["moves"][3];
    assert_eq!(blunder["mark"], "??");
    assert!(blunder["refutation"][0].as_str().unwrap().ends_with("6f"), "{blunder}");
    let centipawns: f64 = blunder["value"].as_str().unwrap().replace("cp", "").parse().unwrap();
    let chance = 1.0 / (1.0 + (-centipawns / 512.0).exp());
    assert!((blunder["chance"].as_f64().unwrap() - chance).abs() < 0.001, "{blunder}");
}

#[test]
fn on_3x4_the_refutation_runs_to_the_end_of_the_game() {
    let review = review(BLUNDER, &[]);
    let mut game = Game::new(Variant::Dobutsu);
    let (moves, refutation) = (column(&review, "move"), &review["moves"][3]["refutation"]);
    for mv in moves.as_array().unwrap()[..4].iter().chain(refutation.as_array().unwrap()) {
        game.play(game.parse_move(mv.as_str().unwrap()).unwrap()).unwrap();
    }
    assert_eq!((game.moves().len(), game.outcome().unwrap().winner), (19, Some(Color::First)));
    assert_eq!(review["moves"][2]["refutation"], json!([]));
    let first = refutation[0].as_str().unwrap();
    assert!(table(BLUNDER).contains(&format!("to losing\n      Punished by {first} (")));
}

#[test]
fn a_search_explains_each_mark_and_gives_the_same_on_any_number_of_threads() {
    for variant in [Variant::GoroGoro, Variant::Shogi] {
        let (mut game, mut rng) = (Game::new(variant), fastrand::Rng::with_seed(3));
        while game.outcome().is_none() && game.moves().len() < 40 {
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
        let moves: Vec<_> = game.moves().iter().map(|&mv| game.format_move(mv)).collect();
        let line = format!("position startpos moves {}", moves.join(" "));
        let on = |threads| review(&line, &[&format!("--variant={variant}"), threads]);
        let alone = on("--threads=1");
        assert_eq!(on("--threads=3"), alone);
        assert!(!marked(&alone).is_empty());

        for entry in alone["moves"].as_array().unwrap().iter().rev() {
            let loss = entry["best_chance"].as_f64().unwrap() - entry["chance"].as_f64().unwrap();
            let (refutation, mut punished) =
                (entry["refutation"].as_array().unwrap(), game.clone());
            assert_eq!(
                [entry["mark"].is_string(), !refutation.is_empty()],
                [loss > 0.0995; 2],
                "{entry}"
            );
            for mv in refutation {
                punished.play(punished.parse_move(mv.as_str().unwrap()).unwrap()).unwrap();
            }
            let is_whole = refutation.len() >= 4 || punished.outcome().is_some();
            assert!(refutation.is_empty() || is_whole, "{entry}");
            game.undo();
        }
    }
}

#[test]
fn a_position_without_moves_is_sent_to_the_mate_solver() {
    let diagram = &PROBLEM[..PROBLEM.find("手数").unwrap()];
    for problem in [diagram, "position sfen 1gl/1e1/1LG/1e1 b 2c 1"] {
        let refusal = refusal(problem, &[]);
        assert!(refusal.contains("problem") && refusal.contains("raion mate"), "{refusal}");
    }
    let unplayed = table("position startpos");
    assert!(unplayed.contains("The game has no moves.") && !unplayed.contains("No."));
}

#[test]
fn a_record_gives_its_main_line_names_comments_and_result() {
    let game = review(SHOGI, &[]);
    let moves = json!(["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e", "7a6b", "4e3d"]);
    assert_eq!(column(&game, "move"), moves);
    assert_eq!([&game["first"], &game["comment"]], ["先手さん", "対局前のコメント"]);
    assert_eq!(game["result"], json!({"winner": "first", "reason": "resignation"}));

    let problem = review(PROBLEM, &[]);
    assert_eq!(problem["start"], "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    assert_eq!(column(&problem, "value"), json!(["+1"]));
    assert_eq!(problem["result"], json!({"winner": "first", "reason": "checkmate"}));
}

fn ways_to_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let retyped = |retype: fn(char) -> char| {
        let is_structure = |line: &str| line.starts_with([' ', '|']);
        let line = |line| {
            if is_structure(line) { line.chars().map(retype).collect() } else { line.to_owned() }
        };
        text.lines().map(line).collect::<Vec<String>>().join("\n").into_bytes()
    };
    let narrow = |symbol| match symbol {
        '０'..='９' => char::from_u32(symbol as u32 - 0xfee0).unwrap(),
        '　' => ' ',
        _ => symbol,
    };
    let wide = |symbol| match symbol {
        '0'..='9' | '(' | ')' | ':' => char::from_u32(symbol as u32 + 0xfee0).unwrap(),
        ' ' => '　',
        _ => symbol,
    };
    vec![
        ("UTF-8 with a mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("EUC-JP", encoding_rs::EUC_JP.encode(text).0.into()),
        ("Shift-JIS", encoding_rs::SHIFT_JIS.encode(&windows).0.into()),
        ("CRLF", windows.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("blank lines and remarks", text.replace('\n', " \n\n# a remark\n").into()),
        ("ASCII digits", retyped(narrow)),
        ("full-width digits", retyped(wide)),
    ]
}

#[test]
fn each_way_of_saving_gives_the_review_of_the_clean_file() {
    for record in [BLUNDER, SHOGI, PROBLEM, "position startpos moves 2c2b 1a2b\n"] {
        let clean = review(record, &[]);
        for (way, bytes) in ways_to_save(record) {
            assert_eq!(review(bytes, &[]), clean, "{way}");
        }
    }
}

#[test]
fn times_variations_and_spelled_out_squares_change_nothing() {
    let main_line = SHOGI[..SHOGI.find("\n変化").unwrap()].replace("同　", "２二");
    let untimed = main_line.lines().map(|line| line.split(" (").next().unwrap());
    assert_eq!(review(untimed.collect::<Vec<_>>().join("\n"), &[]), review(SHOGI, &[]));
}

#[test]
fn names_and_comments_stay_text() {
    let hostile = "<script>\x1b]0;title\x07\u{9b}2J\u{202e}.";
    let record = BLUNDER.replace("Chick", hostile).replace("A slip.", hostile);
    let table = table(&record);
    assert_eq!(table.matches(r"<script>\u{1b}]0;title\u{7}\u{9b}2J\u{202e}.").count(), 2);

    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    assert_eq!(review(&record, &["--html", page.to_str().unwrap()])["first"], hostile);
    assert_eq!(fs::read_to_string(page).unwrap().matches("<script").count(), 2);
}

#[test]
fn the_page_never_replaces_the_record() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.kif"), BLUNDER).unwrap();
    let mut command = assert_cmd::Command::from_std(raion());
    command
        .current_dir(&folder)
        .args(["review", "game.kif", "--html", "./game.kif"])
        .assert()
        .code(1);
    assert_eq!(fs::read_to_string(folder.path().join("game.kif")).unwrap(), BLUNDER);
}

#[test]
fn a_bad_record_gets_its_line_and_the_cause() {
    assert_eq!(
        refusal(SHOGI.replace("６二銀", "６三銀"), &[]),
        "raion: stdin: line 17: \"6 ６三銀(71)\" is illegal: a silver steps diagonally or straight forward\n"
    );
}

#[test]
fn records_beyond_the_limits_are_refused() {
    assert!(refusal("*\n".repeat(5 << 20), &[]).contains("larger than 8 MiB"));
    let shuffle = "５八玉(59)\n５二玉(51)\n５九玉(58)\n５一玉(52)\n".repeat(2501);
    assert!(refusal(shuffle, &[]).contains("line 10001: the game has more than 10000 moves"));
    let shuffle = format!("position startpos moves{}", " 1d1c 3a3b 1c1d 3b3a".repeat(2501));
    assert!(refusal(shuffle, &[]).contains("more than 10000 moves"));
}

#[test]
fn one_of_several_games_is_chosen_by_its_number() {
    let games = "position startpos moves 2c2b\nposition startpos moves 1d1c\n";
    assert_eq!(column(&review(games, &["--game=2"]), "move"), json!(["1d1c"]));
    assert!(refusal(games, &["--game=3"]).contains("no game 3"));
}

#[test]
fn a_game_of_a_match_is_reviewed_under_its_engines_names() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = raion();
    command.current_dir(&folder).args(["match", "--variant=gorogoro", "--games=2", "--out=games"]);
    for name in ["name=A", "name=B"] {
        command.args(["--engine", &format!("cmd={}", crate::common::RAION), name, "nodes=500"]);
    }
    assert!(command.output().unwrap().status.success());

    let results = fs::read(folder.path().join("games")).unwrap();
    for (game, first) in [("--game=1", "A"), ("--game=2", "B")] {
        let review = review(&results, &[game]);
        assert_eq!([&review["variant"], &review["first"]], ["gorogoro", first]);
        assert!(review["result"].is_object() && review["moves"][0].is_object());
    }
}

#[test]
fn a_second_game_of_a_kif_file_is_named_and_can_be_chosen() {
    let games = format!("{SHOGI}{BLUNDER}");
    run(&games, &[]).success().stderr("This is game 1 of stdin; --game N picks another.\n");
    assert_eq!(review(&games, &["--game=2"]), review(BLUNDER, &[]));
}

#[test]
fn a_mate_that_the_record_only_claims_is_not_called_one() {
    let claim = SHOGI.replace("投了", "詰み");
    let result = "Result: the record claims a checkmate by the first player, but there is none\n";
    assert!(table(&claim).contains(result));
    assert_eq!(review(&claim, &[])["result"]["reason"], "false claim of checkmate");
}
