//! Each command in each state, and one answer for each `go`.

use std::io::Write;
use std::process::Stdio;

use crate::common::{Process, field, raion};
use crate::{assert_one_start_move, best_moves, errors, last_info, run, starting_with};

/// Bounded, but longer than any test could wait.
const ENDLESS: &str = "go movetime 100000000";

#[test]
fn a_piped_search_is_finished_before_the_exit() {
    let lines = run("position startpos\ngo depth 10");
    assert_eq!(field(last_info(&lines), "depth"), Some("10"));
    assert_one_start_move(&lines);
}

#[test]
fn piped_searches_are_answered_in_full_and_in_order() {
    let lines = run("position startpos\ngo depth 14\n\
                     position sfen 3/3/L1l/3 w - 1\ngo depth 5 searchmoves 1c1d\n\
                     position sfen lg1/2L/3/3 b - 1 moves 1b1a\ngo depth 3");
    let finals = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
    let depths: Vec<_> = finals.map(|pair| field(&pair[0], "depth").unwrap()).collect();
    assert_eq!(depths, ["14", "5", "3"]);
    assert_eq!(best_moves(&lines)[1..], ["1c1d", "2a1a"]);
}

#[test]
fn the_end_of_input_stops_an_unbounded_search() {
    for go in ["go infinite", "go", "go ponder btime 9999999 wtime 9999999", "go searchmoves 1d1c"]
    {
        assert_one_start_move(&run(go));
    }
}

#[test]
fn a_solved_position_is_held_until_the_client_asks() {
    for (go, release) in
        [("ponder btime 1000", "ponderhit"), ("ponder", "stop"), ("infinite", "stop")]
    {
        let mut engine = Process::without_table();
        engine.send(&format!("position sfen 3/3/L1l/3 w - 1\ngo {go}")).expect("info depth 120 ");
        assert_eq!(best_moves(&engine.sync()), [""; 0]);
        assert!(["1c1d", "1c2d"].contains(&engine.send(release).best_move().as_str()));
        assert_eq!(engine.finish(), [""; 0]);
    }
}

#[test]
fn a_ponder_hit_starts_the_clock_that_it_carries() {
    let mut engine = Process::without_table();
    engine.send("go ponder btime 99999999 wtime 99999999").expect("info depth 5 ");
    assert_one_start_move(&engine.send("ponderhit btime 50 wtime 50").until("bestmove"));
}

#[test]
fn a_ponder_hit_waits_with_its_search() {
    let mut engine = Process::without_table();
    engine.send("go depth 16\ngo ponder movetime 1\nponderhit");
    (0..2).for_each(|_| assert_one_start_move(&engine.until("bestmove")));
}

#[test]
fn a_thousand_ponders_get_a_thousand_answers() {
    assert_eq!(best_moves(&run(&"go ponder\nstop\n".repeat(1000))).len(), 1000);
}

#[test]
fn isready_is_answered_during_a_search() {
    for go in ["go infinite", ENDLESS, &format!("{ENDLESS}\nposition startpos")] {
        let mut engine = Process::without_table();
        assert_eq!(best_moves(&engine.send(go).sync()), [""; 0]);
        assert_one_start_move(&engine.send("stop").sync());
    }
}

#[test]
fn what_changes_the_game_stops_an_unbounded_search() {
    for command in ["position startpos", "usinewgame", "gameover", "gameover win", "go depth 1"] {
        let mut engine = Process::without_table();
        engine.send("go infinite").expect("info");
        assert_one_start_move(&engine.send(command).until("bestmove"));
    }
}

#[test]
fn an_option_does_not_disturb_a_search() {
    let mut engine = Process::without_table();
    engine.send("go infinite\nsetoption name USI_Hash value 2\nsetoption name Threads value 2\nd");
    assert_eq!(best_moves(&engine.sync()), [""; 0]);
    assert_one_start_move(&engine.send("stop").finish());
}

#[test]
fn stop_and_quit_end_everything_asked_before() {
    for (work, answer) in [
        (ENDLESS, "bestmove"),
        ("go infinite", "bestmove"),
        ("go ponder", "bestmove"),
        ("go perft 30", "info string perft was stopped"),
        ("go mate infinite", "checkmate timeout"),
    ] {
        let mut engine = Process::without_table();
        let lines = engine.send(&format!("{work}\nstop")).sync();
        assert_eq!(starting_with(&lines, answer).len(), 1, "{lines:#?}");
        assert!(engine.send(&format!("{work}\n{work}\nquit")).wait().success());
    }
    let mut engine = Process::without_table();
    assert_eq!(best_moves(&engine.send(&format!("{ENDLESS}\n{ENDLESS}\nstop")).sync()).len(), 2);
}

#[test]
fn stray_commands_in_an_idle_engine_do_nothing() {
    assert_eq!(run("stop\nponderhit\ngameover\ngameover lose\nusinewgame"), [""; 0]);
}

#[test]
fn a_closed_stdout_is_a_quiet_exit() {
    let mut child = raion()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"setoption name Tablebase value off\ngo infinite\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stderr, b"");
}

#[test]
fn random_command_sequences_give_one_answer_for_each_go() {
    const COMMANDS: [&str; 22] = [
        "go depth 3",
        "go nodes 300",
        "go movetime 1",
        "go btime 20 wtime 20",
        "go infinite",
        "go ponder",
        "go ponder byoyomi 2",
        "go depth x",
        "stop",
        "ponderhit",
        "isready",
        "usinewgame",
        "gameover draw",
        "position startpos",
        "position startpos moves 2c2b",
        "position sfen 3/3/L2/2l b - 1",
        "position sfen sgkgs/5/1ppp1/1PPP1/5/SGKGS b - 1",
        "position sfen hello",
        "setoption name Threads value 2",
        "setoption name MultiPV value 3",
        "d",
        "nonsense",
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let script: Vec<_> = (0..50).map(|_| rng.choice(COMMANDS).unwrap()).collect();
        let count =
            |word| script.iter().filter(|line| line.split(' ').next() == Some(word)).count();
        let lines = run(&script.join("\n"));
        assert_eq!(best_moves(&lines).len(), count("go"), "{script:#?}");
        assert_eq!(starting_with(&lines, "readyok").len(), count("isready"), "{script:#?}");
        assert!(errors(&lines).iter().all(|error| !error.contains("failed")), "{lines:#?}");
    }
}
