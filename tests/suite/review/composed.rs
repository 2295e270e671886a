//! `raion mate` by the composers' rules.

use serde_json::{Value, json};

use super::mate::{replay, run, solve, solve_input};

const THREE_SILVERS: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S 1";
const DISTANT_ROOK: &str = "7lk/7p1/7S1/9/9/9/9/9/R8 b - 1";

#[test]
fn futile_interpositions_count_only_in_the_line_that_can_be_played() {
    let solution = solve(&[DISTANT_ROOK]);
    assert_eq!((replay(&solution), &solution["composer"]["moves"]), (15, &json!(["9i1i"])));
    assert!(run(&[DISTANT_ROOK], "").1.contains("Mate in 1 ply: 9i1i\nWith futile"));
}

#[test]
fn an_interposition_that_prolongs_the_mate_counts() {
    // Shogi Zuko no. 98, whose second move is a rook's interposition, has 31 moves.
    let solution = solve(&["8k/9/9/9/9/9/9/9/9 b R2GS 1"]);
    let line = solution["composer"]["moves"].as_array().unwrap();
    assert_eq!((line.len(), &line[1]), (31, &json!("R*1b")));
    assert_eq!(solution["composer"]["left_over"], "");
    assert!(replay(&solution) > 31);
}

#[test]
fn other_solutions_and_pieces_left_over_are_named() {
    let composer = &solve(&["4k4/9/4G4/9/9/9/9/9/9 b GS 1"])["composer"];
    assert_eq!((&composer["moves"], &composer["left_over"]), (&json!(["S*5b"]), &json!("G")));
    let others = composer["other_solutions"].as_array().unwrap();
    assert!(others.contains(&json!({ "number": 1, "move": "G*5b" })));

    let sound = &solve(&[THREE_SILVERS])["composer"];
    assert_eq!((&sound["other_solutions"], &sound["all_checks_tried"]), (&json!([]), &json!(true)));
}

/// What is said of a record of `problem` with these moves.
fn checked(problem: &str, moves: &str) -> (Value, String) {
    let mut game =
        raion::Game::from_sfen(raion::Variant::Shogi, solve(&[problem])["sfen"].as_str().unwrap())
            .unwrap();
    moves.split(' ').for_each(|text| game.play(game.parse_move(text).unwrap()).unwrap());
    let kif = raion::Record::new(game).to_bytes("problem.kif").unwrap();
    let text = run(&["-"], &kif).1;
    (solve_input(&["-"], kif)["composer"]["record"].take(), text.lines().last().unwrap().into())
}

#[test]
fn a_records_own_line_is_checked() {
    for line in ["1f5b+ 4a5b S*4b", "1f5b+ 6a5b S*6b"] {
        let (record, text) = checked(THREE_SILVERS, line);
        assert_eq!((&record["flaw"], &*text), (&Value::Null, "The record has this line."));
    }
    for (problem, line, number, kind) in [
        (THREE_SILVERS, "S*5b 4a5b", 1, "no-mate"),
        (THREE_SILVERS, "1f2e", 1, "no-check"),
        (THREE_SILVERS, "1f5b+ 4a5b", 3, "unfinished"),
        (DISTANT_ROOK, "9i1i P*1b 1i1b+", 2, "futile"),
        ("4k4/9/4G4/9/9/9/9/9/9 b GS 1", "S*4b", 1, "slower-mate"),
    ] {
        let flaw = &checked(problem, line).0["flaw"];
        assert_eq!((&flaw["number"], &flaw["kind"]), (&json!(number), &json!(kind)), "{line}");
    }
    let text = checked(THREE_SILVERS, "S*5b 4a5b").1;
    assert!(
        text.ends_with("at move 1. Its move 1, S*5b, does not mate; 1f5b+ is right."),
        "{text}"
    );
}

#[test]
fn a_defender_in_check_may_be_to_move() {
    let checked = "3sks3/4+B4/4S4/9/9/9/9/9/9 w S 2";
    for problem in [&format!("position sfen {THREE_SILVERS} moves 1f5b+"), checked] {
        assert!(run(&[problem], "").1.contains("Mated in 2 plies: "), "{problem}");
        assert_eq!(solve(&[problem])["given"], "2rb4g4n4l18p");
    }
    assert_eq!(solve(&["4k4/4P4/9/9/9/9/9/9/9 w - 2"])["result"], "nomate");
}

#[test]
fn a_handicap_game_is_taken_as_it_stands() {
    for (moves, ending) in [("", " w - 1"), ("△６二銀 ▲７六歩", " w - 3")] {
        let solution = solve_input(&["-"], format!("手合割：二枚落ち\n{moves}\n"));
        assert!(solution["sfen"].as_str().unwrap().ends_with(ending), "{solution}");
        assert_eq!(solution["given"], "");
    }
}
