//! UCI, through the real program.

use crate::common::{Process, field};

/// A UCI engine that searches on 3x4 too.
fn engine(variant: &str) -> Process {
    let mut engine = Process::start();
    engine.send("uci\nsetoption name Tablebase value off").until("uciok");
    engine.send(&format!("setoption name UCI_Variant value {variant}"));
    engine
}

/// The score of the last `info` line, and the move.
fn search(engine: &mut Process, position: &str, limits: &str) -> (String, String) {
    let lines = engine.send(&format!("position {position}\ngo {limits}")).until("bestmove");
    let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
    let score: Vec<_> =
        info.split(' ').skip_while(|&word| word != "score").skip(1).take(2).collect();
    (score.join(" "), field(best, "bestmove").unwrap().into())
}

fn fen(engine: &mut Process, position: &str) -> String {
    engine.send(&format!("position {position}\nd")).expect("Fen: ")["Fen: ".len()..].into()
}

fn assert_one_fault(lines: &[String], cause: &str) {
    let faults: Vec<_> =
        lines.iter().filter(|line| line.starts_with("info string error: ")).collect();
    assert!(faults.len() == 1 && faults[0].contains(cause), "no {cause:?} in {lines:?}");
}

const FIRST_MOVES: [&str; 4] = ["b2b3", "b1a2", "b1c2", "c1c2"];

#[test]
fn the_options_have_ucis_names_and_take_their_own_defaults() {
    let mut engine = Process::start();
    let lines = engine.send("uci").until("uciok");
    let options: Vec<_> =
        lines.iter().filter_map(|line| line.strip_prefix("option name ")).collect();
    assert_eq!(
        options[0],
        format!(
            "UCI_Variant type combo default dobutsu var {}",
            crate::common::variant_names().join(" var ")
        )
    );
    for name in ["Hash", "Ponder", "Threads", "MultiPV", "Skill Level", "Move Overhead"] {
        assert!(options.iter().any(|option| option.starts_with(&format!("{name} type"))), "{name}");
    }
    assert!(options.contains(&"EvalFile type string default <empty>"));
    for option in options {
        let (name, default) = (option.split(" type ").next().unwrap(), field(option, "default"));
        engine.send(&format!("setoption name {name} value {}", default.unwrap()));
    }
    engine.send("setoption name UCI_Chess960 value false\nsetoption name Clear Hash\ndebug on");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn the_command_line_names_the_default_game() {
    let mut engine = Process::spawn(crate::common::raion().args(["--variant", "gorogoroplus"]));
    let option = engine.send("uci").expect("option name UCI_Variant");
    assert_eq!(field(&option, "default"), Some("gorogoroplus"));
    assert_eq!(fen(&mut engine, "startpos"), "sgkgs/5/1ppp1/1PPP1/5/SGKGS[NLnl] w - - 0 1");
}

#[test]
fn every_form_of_a_position_is_read() {
    let mut engine = engine("dobutsu");
    let fens =
        ["[-] w 0 1", "[] w - - 0 1", "[-] w - 1"].map(|tail| format!("fen gle/1c1/1C1/ELG{tail}"));
    for start in fens.iter().map(String::as_str).chain(["startpos", "sfen gle/1c1/1C1/ELG b - 1"]) {
        let position = format!("{start} moves b2b3 c4b3 c1c2 C@b2");
        assert_eq!(fen(&mut engine, &position), "gl1/1e1/1cG/EL1[C] w - - 0 3");
    }
}

#[test]
fn perft_names_moves_from_the_bottom_left() {
    let mut lines = engine("dobutsu").send("go perft 1").until("Nodes searched: 4");
    lines.pop();
    lines.sort();
    assert_eq!(lines, ["b1a2: 1", "b1c2: 1", "b2b3: 1", "c1c2: 1"]);
    let problem = "position fen 4k/2G2/4G/5/5/K4[P] w 0 1\ngo perft 1";
    let lines = engine("gorogoro").send(problem).until("Nodes searched: 34");
    assert!(lines.contains(&"P@d5: 1".into()) && !lines.contains(&"P@e5: 1".into()));
}

#[test]
fn mates_are_counted_in_moves() {
    let mut engine = engine("dobutsu");
    let mut score = |position| search(&mut engine, position, "depth 8").0;
    assert_eq!(score("fen 3/3/L1l/3[] b"), "mate 1");
    assert_eq!(score("fen lg1/1GL/C2/3[] w"), "mate 2");
    assert_eq!(score("fen lg1/1GL/C2/3[] w moves a2a3"), "mate -1");
    let lost = search(&mut engine, "fen 3/3/L1l/3[] b moves c2c1", "depth 1");
    assert_eq!(lost, ("mate 0".into(), "(none)".into()));
}

#[test]
fn go_mate_is_a_limit_of_an_ordinary_search() {
    let (score, mv) = search(&mut engine("gorogoro"), "fen 4k/2G2/4G/5/5/K4[G] w", "mate 1");
    assert!(score == "mate 1" && mv.len() == 4, "{score} {mv}");
}

#[test]
fn white_is_the_first_player() {
    // A share of the other clock would outlast the test's patience.
    let mut engine = engine("shogi");
    search(&mut engine, "startpos", "wtime 200 btime 999999999 binc 999999999");
    search(&mut engine, "startpos moves c3c4", "btime 200 wtime 999999999 movestogo 1");
    search(&mut engine, "startpos", "wtime 50 btime 50 winc 999999999 binc 999999999");
}

#[test]
fn it_plays_on_where_usi_would_declare_or_resign() {
    let mut engine = engine("shogi");
    let lines = engine.send("setoption name EnteringKingRule value CSARule27").sync();
    assert_one_fault(&lines, "always plays on");
    assert_one_fault(&engine.send("setoption name ResignValue value 1").sync(), "always plays on");
    let entered = "fen RBRBKGGGG/SS7/9/9/9/9/9/9/4k4[PPPP] w";
    assert_ne!(search(&mut engine, entered, "depth 1").1, "(none)");
}

#[test]
fn it_plays_on_where_the_referee_does() {
    let mut engine = engine("dobutsu");
    assert_eq!(search(&mut engine, "fen lg1/2L/3/3[] w moves c3c4", "depth 3").1, "b4c4");
    assert_ne!(search(&mut engine, "fen l2/3/2C/2L[C] w moves C@c3", "depth 3").1, "(none)");
    let cycles = format!("startpos moves {}", "c1c2 a4a3 c2c1 a3a4 ".repeat(1250));
    assert!(FIRST_MOVES.contains(&search(&mut engine, &cycles, "depth 3").1.as_str()));
}

#[test]
fn a_drawn_position_has_a_line_of_more_than_one_move() {
    let table = include_str!("../data/values-dobutsu.tsv");
    let drawn = crate::common::rows(table).filter(|row| row[1] == "draw").take(10);
    let mut engine = engine("dobutsu");
    engine.send("setoption name Tablebase value auto");
    let mut count = 0;
    for row in drawn {
        let lines = engine.send(&format!("position sfen {}\ngo depth 1", row[0])).until("bestmove");
        let info = &lines[lines.len() - 2];
        assert!(info.contains("score cp 0 ") && info.split_once(" pv ").unwrap().1.contains(' '));
        count += 1;
    }
    assert_eq!(count, 10);
}

#[test]
fn a_limit_of_zero_or_an_unreadable_one_gives_a_move_at_once() {
    let mut engine = engine("dobutsu");
    for limits in ["movetime 0", "wtime 0 btime 0", "wtime -5 btime -5 movestogo 0"] {
        assert!(FIRST_MOVES.contains(&search(&mut engine, "startpos", limits).1.as_str()));
    }
    for go in [&b"go depth abc\n"[..], b"go movetime 0.9\n", b"go mate x\n", b"go mate \xff\n"] {
        let lines = engine.send_bytes(go).until("bestmove");
        assert_one_fault(&lines, "go: ");
        assert!(FIRST_MOVES.contains(&field(lines.last().unwrap(), "bestmove").unwrap()));
    }
}

#[test]
fn a_refused_position_names_its_fault_and_is_never_searched() {
    let overlong = format!("startpos moves {}", "c1c2 a4a3 c2c1 a3a4 ".repeat(60_000));
    let cases = [
        ("dobutsu", "fen hello", "has 1 rank"),
        ("dobutsu", "fen gle/1c1/ELG[] w", "the board is 3x3"),
        ("dobutsu", "fen gle/1c11/1C1/ELG[] w", "rank 3 has 4 squares"),
        ("dobutsu", "fen gle/1c1/1C1/ELG[] x", "the side to move is \"x\""),
        ("dobutsu", "fen g1e/1c1/1C1/ELG[] w", "has no lion"),
        ("dobutsu", "fen gle/1c1/1C1/ELG[GGG] w", "found 5 giraffes"),
        ("dobutsu", "fen 2k2/5/5/5/5/2K2[] w", "5x6, but dobutsu is played on 3x4"),
        ("gorogoro", "fen 2k2/2G2/5/5/5/2K2[] w", "in check, but is not the side to move"),
        ("dobutsu", "startpos moves b2b3 a1a2", "move 2, \"a1a2\", is illegal: the elephant on a1"),
        ("dobutsu", "startpos moves 2c2b", "a move is written like b2b3"),
        ("dobutsu", &overlong, "longer than 1 MiB"),
    ];
    for (variant, position, cause) in cases {
        let mut engine = engine(variant);
        assert_one_fault(&engine.send(&format!("position {position}")).sync(), cause);
        let lines = engine.send("go depth 1").until("bestmove");
        assert_one_fault(&lines, cause);
        assert_eq!(lines.last().unwrap(), "bestmove (none)");
    }
}

#[test]
fn an_unknown_game_gets_no_move_until_a_known_one_is_named() {
    for name in ["chushogi", "auto"] {
        let (mut engine, cause) = (engine("dobutsu"), format!("UCI_Variant cannot be \"{name}\""));
        let unknown = format!("setoption name UCI_Variant value {name}");
        for line in [&unknown, "ucinewgame\nposition startpos moves c3c4"] {
            assert_one_fault(&engine.send(line).sync(), &cause);
        }
        let lines = engine.send("go movetime 50").until("bestmove");
        assert_one_fault(&lines, &cause);
        assert_eq!(lines[1..], ["bestmove (none)"]);
        engine.send("setoption name UCI_Variant value dobutsu\ngo depth 1");
        assert!(FIRST_MOVES.contains(&engine.best_move().as_str()));
    }
}

#[test]
fn ponderhit_may_bring_the_clocks() {
    // A share of the first clock would outlast the test's patience.
    let mut engine = engine("shogi");
    engine.send("go ponder wtime 999999999 btime 999999999\nponderhit wtime 50 btime 999999999");
    assert_ne!(engine.best_move(), "(none)");
}

#[test]
fn a_bad_line_gets_one_message_and_changes_nothing() {
    let mut engine = engine("gorogoro");
    let long = [&vec![b'x'; 10 << 20][..], b"\n"].concat();
    let cases: [(&[u8], _); 5] = [
        (b"setoption name Hash value abc\n", "cannot be \"abc\""),
        (b"setoption name Hash value 1000000\n", "cannot be \"1000000\""),
        (b"\xc3\x28 \xff\n", "not UTF-8"),
        (&long, "longer than 1 MiB"),
        (b"usi\n", "the first command chose UCI"),
    ];
    for (line, cause) in cases {
        assert_one_fault(&engine.send_bytes(line).sync(), cause);
    }
    assert_eq!(fen(&mut engine, "startpos moves c3c4"), "sgkgs/5/1pPp1/1P1P1/5/SGKGS[P] b - - 0 1");
}

#[test]
fn piped_searches_are_each_answered_in_full() {
    let mut engine = Process::start();
    engine.send("\u{feff}uci \r\n\r\nsetoption\tname Tablebase value off\r");
    engine.send("position startpos\ngo depth 7\nsetoption name UCI_Variant value shogi");
    engine.send("position startpos moves c3c4\ngo depth 4 searchmoves g7g6\ngo infinite");
    let lines = engine.finish();
    let answers: Vec<_> = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove")).collect();
    assert_eq!(answers.len(), 3);
    assert_eq!([0, 1].map(|index| field(&answers[index][0], "depth")), [Some("7"), Some("4")]);
    assert_eq!(field(&answers[1][1], "bestmove"), Some("g7g6"));
}

#[test]
fn a_pondered_move_waits_even_in_a_won_position() {
    let mut engine = engine("dobutsu");
    engine.send("position fen 3/3/L1l/3[] b\ngo ponder wtime 1000 btime 1000").expect("info depth");
    assert!(!engine.sync().iter().any(|line| line.starts_with("bestmove")));
    assert!(engine.send("ponderhit").best_move().ends_with('1'));
}

#[test]
fn each_go_has_one_answer_whatever_interrupts_it() {
    let mut engine = engine("dobutsu");
    engine.send(&"go ponder\nstop\n".repeat(1000));
    for line in ["go depth 1", "ucinewgame", "setoption name Hash value 2"] {
        engine.send(&format!("go infinite\n{line}\nstop"));
    }
    let lines = engine.finish();
    assert_eq!(lines.iter().filter(|line| line.starts_with("bestmove")).count(), 1004);
}
