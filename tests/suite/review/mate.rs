//! `raion mate`.

use raion::{Game, Variant};
use serde_json::{Value, json};

use super::{PROBLEM, ways_to_save};
use crate::common::{raion, rows};

const HEAD_GOLD: &str = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
/// The rook mates at once, unless the defender has a piece to interpose.
const BACK_RANK: &str = "8k/7pp/9/9/9/9/9/9/R8 b - 1";

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String) {
    let mut command = assert_cmd::Command::from_std(raion());
    let output = command.arg("mate").args(arguments).write_stdin(input.as_ref()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

pub fn solve_input(arguments: &[&str], input: impl AsRef<[u8]>) -> Value {
    let (status, text) = run(&[arguments, &["--json"]].concat(), input);
    let solution: Value = serde_json::from_str(&text).expect(&text);
    let result = [(0, "mate"), (3, "nomate"), (4, "unknown")].into_iter().find(|it| it.0 == status);
    assert_eq!(solution["result"], result.unwrap().1);
    solution
}

pub fn solve(arguments: &[&str]) -> Value {
    solve_input(arguments, "")
}

/// The length of the line, which must win.
pub fn replay(solution: &Value) -> usize {
    let variant: Variant = solution["variant"].as_str().unwrap().parse().unwrap();
    let mut game = Game::from_sfen(variant, solution["sfen"].as_str().unwrap()).unwrap();
    let attacker = game.turn();
    for mv in solution["moves"].as_array().unwrap() {
        game.play(game.parse_move(mv.as_str().unwrap()).unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(attacker), "{solution}");
    game.moves().len()
}

#[test]
fn each_game_has_the_problems_that_its_rules_allow() {
    let mini = solve(&["--variant=minishogi", "2k2/5/2P2/5/5 b G"]);
    assert_eq!((replay(&mini), &mini["given"]), (1, &json!("2r2bg2sp")));
    let kyoto = solve(&["--variant=kyotoshogi", "2k2/5/2P2/5/5 b N"]);
    assert_eq!(kyoto["moves"], json!(["+N*3b"]));

    // Any forced win counts where a check wins.
    let check = ["--variant=checkshogi", "--nodes=20000", "8k/9/9/8P/9/9/9/9/K8 b G"];
    let solution = solve(&check);
    assert_eq!(
        (replay(&solution), &solution["given"], &solution["exact"]),
        (1, &json!(""), &json!(false))
    );
    assert!(run(&check, "").1.contains("Win in 1 ply"));
    assert_eq!(
        solve(&["--variant=checkshogi", "--nodes=50", "position startpos"])["result"],
        "unknown"
    );

    let file =
        concat!("--variant-file=", env!("CARGO_MANIFEST_DIR"), "/tests/data/records/variants.ini");
    let no_drops = solve(&[file, "--variant=nodrops", "k3/4/1K2/2Q1 b -"]);
    assert_eq!([&no_drops["result"], &no_drops["given"]], ["mate", ""]);
    assert_eq!(solve(&[file, "--variant=corridor", "8k/K8 b -"])["result"], "nomate");
}

#[test]
fn the_short_problems_are_solved_and_a_limit_ends_the_long_one() {
    for row in rows(include_str!("../../data/mates.tsv")) {
        let plies: usize = row[1].parse().unwrap();
        if plies < 10 {
            assert!(replay(&solve(&[row[0]])) >= plies);
        } else {
            for limit in ["--nodes=2000", "--movetime=0"] {
                assert_eq!(solve(&[row[0], limit, "--memory=1"])["result"], "unknown");
            }
        }
    }
}

#[test]
fn each_way_to_give_a_problem_gives_the_same_solution() {
    let expected = json!({
        "format": "raion-mate", "version": 1, "variant": "shogi", "exact": false,
        "sfen": "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "given": "2r2b3g4s4n4l17p",
        "result": "mate", "moves": ["G*5b"],
    });
    let solve_input = |arguments: &[&str], input: Vec<u8>| {
        let mut solution = solve_input(arguments, input);
        let composer = solution.as_object_mut().unwrap().remove("composer").unwrap();
        assert_eq!(composer["moves"], json!(["G*5b"]));
        solution
    };
    let solve = |arguments: &[&str]| solve_input(arguments, Vec::new());
    let fen = "4k4/9/4P4/9/9/9/9/9/9[G] w - - 0 1";
    for text in [
        HEAD_GOLD,
        &format!("sfen {HEAD_GOLD}"),
        &format!("position sfen {HEAD_GOLD} moves G*5b"),
        fen,
        &format!("position fen {fen}"),
    ] {
        assert_eq!(solve(&[text]), expected, "{text}");
        assert_eq!(solve(&text.split(' ').collect::<Vec<_>>()), expected, "{text}");
        for (way, bytes) in ways_to_save(&format!("# a problem\n{text}\n")) {
            assert_eq!(solve_input(&["-"], bytes), expected, "{text}: {way}");
        }
    }
    let (_, text) = run(&[HEAD_GOLD], "");
    for part in ["Mate in 1 ply: G*5b\n", "no other solution", "pieces that are left"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_problems_record_is_solved_from_its_start_and_a_game_from_its_end() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/records/problem.kifu");
    assert_eq!(replay(&solve(&[file])), 1);
    let bare = solve_input(&["-"], &PROBLEM[..PROBLEM.find("手数").unwrap()]);
    // Only the record has a line of its own to be checked.
    let [bare, recorded] = [bare, solve(&[file])].map(|mut solution| {
        solution["composer"].take();
        solution
    });
    assert_eq!(bare, recorded);

    let begun = "position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S 1 moves 1f5b+ 4a5b";
    assert_eq!(replay(&solve(&[begun])), 1);
    assert_eq!(replay(&solve(&[begun, "--after=0"])), 3);
    assert_eq!(replay(&solve(&["position startpos moves 2d3c 3a3b 3c2d 3b3c"])), 15);
}

#[test]
fn the_defender_holds_what_is_left_except_in_a_game() {
    assert_eq!(replay(&solve(&[BACK_RANK, "--as-written"])), 1);
    assert_eq!(solve(&[BACK_RANK])["result"], "nomate");
    let two_kings = BACK_RANK.replace("R8", "R7K");
    assert_eq!(solve(&[&two_kings])["given"], "r2b4g4s4n4l16p");
    let game = format!(
        "position sfen {} moves 2a1a",
        two_kings.replace("8k", "7k1").replace(" b ", " w ")
    );
    assert_eq!(solve(&[&game])["given"], "");
}

#[test]
fn on_3x4_the_answer_is_the_tables() {
    let solution = solve(&["1gl/1e1/1LG/1e1 b 2c 1"]);
    assert_eq!((&solution["moves"][0], &solution["exact"]), (&json!("1c1b"), &json!(true)));
    replay(&solution);
    assert_eq!(solve(&["position startpos"])["result"], "nomate");
}

#[test]
fn no_mate_is_an_answer_and_bad_input_an_error() {
    assert_eq!(solve(&["4k4/9/9/9/9/9/9/9/9 b P 1"])["result"], "nomate");
    let two = format!("{HEAD_GOLD}\n4k4/9/9/9/9/9/9/9/8 b P 1\n");
    for (arguments, input, cause) in [
        (&["4k4/9/4P4/9/9/9/9/9/9 w G 1"][..], "", "no king to mate"),
        (&["no/such/file/at all.kif"], "", "no/such/file/at all.kif: "),
        (&[HEAD_GOLD, "--after=1"], "", "past the last move"),
        (&["-", "--game=2"], &two, "stdin: line 2: "),
        (&["-", "--game=3"], &two, "no problem 3"),
        (&["-"], "", "empty"),
    ] {
        let (status, text) = run(arguments, input);
        assert!(status == 1 && text.contains(cause), "{arguments:?}: {text}");
    }
}
