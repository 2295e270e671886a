//! `status` and `eval`, with which a script needs no rules of its own.

use raion::{Game, Variant};
use serde_json::{Value, json};

use super::*;

const SHUFFLE: &str = " 1d1c 3a3b 1c1d 3b3a";

fn status(script: &str) -> Value {
    let lines = Process::start().send(script).send("status").finish();
    serde_json::from_str(lines.last().unwrap()).unwrap()
}

/// The result and its reason, as in `1-0 try`.
pub fn end(script: &str) -> Option<String> {
    let status = status(script);
    let result = status["result"].as_str();
    assert_eq!(result.is_some(), status["legal_moves"] == json!([]));
    Some(format!("{} {}", result?, status["reason"].as_str().unwrap()))
}

#[test]
fn each_dialect_has_its_own_moves() {
    let usi = status("position startpos moves 2c2b");
    let uci = status("uci\nposition startpos moves b2b3");
    assert_eq!((&usi["check"], &usi["turn"]), (&json!(true), &json!("second")));
    assert!(usi["legal_moves"].as_array().unwrap().contains(&json!("1a2b")));
    assert!(uci["legal_moves"].as_array().unwrap().contains(&json!("c4b3")));
    assert_eq!((&usi["sfen"], &usi["fen"]), (&uci["sfen"], &uci["fen"]));
}

#[test]
fn a_repetition_is_counted_and_ends_the_game() {
    let position = |cycles| format!("position startpos moves{}", SHUFFLE.repeat(cycles));
    assert_eq!((end(&position(1)), &status(&position(1))["occurrences"]), (None, &json!(2)));
    assert_eq!(end(&position(2)).unwrap(), "1/2-1/2 repetition");
    assert_eq!(end(&format!("setoption name Repetitions value 4\n{}", position(2))), None);

    let checks = " 9b9a 5a5b 9a9b 5b5a".repeat(3);
    let perpetual = format!("position sfen 4k4/R8/9/9/9/9/9/9/4K4 b - 1 moves{checks}");
    assert_eq!(end(&perpetual).unwrap(), "0-1 perpetual-check");
    assert_eq!(status(&perpetual)["winner"], "second");
}

#[test]
fn the_options_and_a_closing_word_end_a_game_too() {
    let entered = "position sfen 9/4K4/9/9/9/9/9/9/k8 b - 1 moves 5b5a";
    assert_eq!(end(entered), None);
    let option = "setoption name EnteringKingRule value TryRule";
    assert_eq!(end(&format!("{option}\n{entered}")).unwrap(), "1-0 try");

    let limit = "setoption name MaxMovesToDraw value 2\nposition startpos moves 1d1c";
    assert_eq!(end(limit), None);
    assert_eq!(end(&format!("{limit} 3a3b")).unwrap(), "1/2-1/2 adjudication");

    assert_eq!(end("position startpos moves 1d1c resign").unwrap(), "1-0 resignation");
    assert_eq!(end("position startpos moves 1d1c break"), None);
}

#[test]
fn a_declaration_is_offered_and_lishogi_makes_it() {
    let position = "position sfen RRBBK4/GGGGSS3/9/9/9/9/9/9/4k4 b 2P 1";
    assert_eq!((end(position), &status(position)["can_declare"]), (None, &json!(true)));
    let at_lishogi = format!("setoption name Endings value lishogi\n{position}");
    assert_eq!(end(&at_lishogi).unwrap(), "1-0 impasse");
    let options = "setoption name Letters value lishogi\nsetoption name Endings value usual";
    assert_eq!(end(&format!("{options}\n{position}")), None);
}

#[test]
fn without_a_position_the_line_holds_the_error() {
    let error = "position: move 1, \"a3a4\", is illegal: there is no piece on a3";
    let answer = status("uci\nposition startpos moves a3a4");
    assert_eq!(answer, json!({ "version": 1, "error": error }));
    let lines = run("position startpos moves 3b3a\neval");
    assert_eq!((errors(&lines).len(), lines.len()), (2, 2));
}

#[test]
fn neither_command_stops_an_analysis() {
    let mut engine = Process::without_table();
    engine.send("go infinite\nstatus\neval\nisready");
    let lines = engine.until("readyok");
    assert!(best_moves(&lines).is_empty());
    assert_eq!(starting_with(&lines, "{").len() + starting_with(&lines, "Evaluation: ").len(), 2);
}

#[test]
fn the_value_is_the_movers() {
    let value = |turn| {
        let board = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
        let lines = run(&format!("position sfen {board} {turn} RB 1\neval"));
        lines[0].strip_prefix("Evaluation: ").unwrap().parse::<i32>().unwrap()
    };
    assert!(value("b") > 500 && value("w") < -500);
}

#[test]
fn every_game_is_answered_to_its_end() {
    let mut random = fastrand::Rng::with_seed(1);
    for variant in Variant::built_in() {
        let (mut game, mut moves) = (Game::new(variant), String::new());
        let (mut script, mut expected) =
            (format!("setoption name USI_Variant value {variant}"), vec![]);
        while game.outcome().is_none() && expected.len() < 300 {
            let mv = random.choice(game.legal_moves()).unwrap();
            moves += &format!(" {}", game.format_move(mv));
            game.play(mv).unwrap();
            script += &format!("\nposition startpos moves{moves}\nstatus\neval");
            expected.push(game.outcome().map_or(game.legal_moves().len(), |_| 0));
        }
        let lines = run(&script);
        let count = |line| {
            serde_json::from_str::<Value>(line).unwrap()["legal_moves"].as_array().unwrap().len()
        };
        assert!(
            starting_with(&lines, "{").into_iter().map(count).eq(expected.clone()),
            "{variant}"
        );
        assert_eq!(starting_with(&lines, "Evaluation: ").len(), expected.len(), "{variant}");
    }
}
