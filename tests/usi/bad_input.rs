//! Input that is wrong, odd or huge.

use crate::common::Process;
use crate::{assert_one_error, assert_one_start_move, best_moves, errors, run, score, sfens};

const CYCLE: &str = " 1d1c 3a3b 1c1d 3b3a";

#[test]
fn a_refused_position_is_explained_and_never_replaced_by_an_older_one() {
    for (position, cause) in [
        ("", "expected startpos or sfen"),
        ("startpos 2c2b", "expected moves"),
        ("sfen", "no board"),
        ("sfen hello", "\"hello\" has 1 rank,"),
        ("sfen gle/1c1/ELG b - 1", "the board is 3x3"),
        ("sfen gle/1c2/1C1/ELG b - 1", "rank b has 4 squares"),
        ("sfen gle/1c/1C1/ELG b - 1", "rank b has 2 squares"),
        ("sfen gle/1?1/1C1/ELG b - 1", "in rank b"),
        ("sfen gle/1x1/1C1/ELG b - 1", "\"x\" is not a piece"),
        ("sfen gle/1s1/1C1/ELG b - 1", "\"s\" is not a piece of dobutsu"),
        ("sfen +gle/1c1/1C1/ELG b - 1", "\"+g\" is not a piece of dobutsu"),
        ("sfen gle/1c1/1C1/ELG", "no side to move"),
        ("sfen gle/1c1/1C1/ELG x - 1", "side to move is \"x\""),
        ("sfen gle/1c1/1C1/E1G b - 1", "the first player has no lion"),
        ("sfen gle/1l1/1C1/ELG b - 1", "more than one lion"),
        ("sfen 1l1/3/3/1L1 b 9G 1", "found 9 giraffes, but the game has only 2"),
        ("sfen 1l1/3/3/1L1 b 99999999999G 1", "in the hand"),
        ("sfen 1l1/3/3/1L1 b L 1", "a hand cannot hold \"L\""),
        ("sfen 1l1/3/3/1L1 b - one", "move number \"one\""),
        ("sfen 1l1/3/3/1L1 b - 1 2d2c", "unexpected \"2d2c\""),
        ("sfen 2k2/2G2/5/5/5/2K2 b - 1", "the second player is in check"),
        ("sfen 2k2/1G1G1/5/5/5/2K2 w - 1", "no move could have given check"),
        ("sfen P1k2/5/5/5/5/2K2 b - 1", "the chick on 5a could never move"),
        ("sfen 2k2/5/P4/P4/5/2K2 b - 1", "two unpromoted chicks on file 5"),
        ("startpos moves 2c2b 1a1b", "move 2, \"1a1b\", is illegal: an elephant steps diagonally"),
        ("startpos moves 2c2b lion", "move 2, \"lion\""),
        ("sfen 1l1/1L1/3/3 b - 1 moves 2b2a 2a2b", "the game is over (lion captured)"),
    ] {
        let mut engine = Process::without_table();
        assert_one_error(
            &engine.send(&format!("position startpos\nposition {position}")).sync(),
            cause,
        );
        let lines = engine.send("go depth 1").until("bestmove");
        assert_one_error(&lines, cause);
        assert_eq!(best_moves(&lines), ["resign"]);
        assert_one_start_move(&engine.send("position startpos\ngo depth 1").finish());
    }
}

#[test]
fn zero_and_negative_limits_give_a_move_at_once() {
    for limits in [
        "movetime 0",
        "btime 0 wtime 0 byoyomi 0",
        "btime -5 wtime -99999999999999999999999",
        "wtime 99999999",
        "btime -99999999 binc 99999999",
        "btime -99999999 byoyomi 99999999",
        "btime 0 binc 99999999 byoyomi 1",
        "depth 0",
        "nodes 0",
        "movetime 1.0",
        "btime 99999999999999999999999 binc 99999999999999999999999 depth 1",
    ] {
        let mut engine = Process::without_table();
        let lines = engine.send(&format!("go {limits}")).until("bestmove");
        assert_eq!(errors(&lines), [""; 0]);
        assert_one_start_move(&lines);
    }
}

#[test]
fn an_unreadable_go_gets_a_message_and_a_move() {
    for (limits, cause) in [
        ("depth abc", "depth takes a whole number, not \"abc\""),
        ("movetime 0.9", "\"0.9\""),
        ("btime", "btime needs a number"),
        ("quickly", "\"quickly\""),
        ("perft 1000", "no deeper"),
        ("depth 2 searchmoves 3d3c", "3d3c is illegal"),
    ] {
        let lines = Process::without_table().send(&format!("go {limits}")).until("bestmove");
        assert_one_error(&lines, cause);
        assert_one_start_move(&lines);
    }
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let clean = "position startpos moves 2c2b\nd\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for bytes in [
        "\u{feff}position startpos moves 2c2b\r\nd\r\n".into(),
        "\n \n\tposition\tstartpos  moves 2c2b  \n\nd".into(),
        "position startpos moves\u{a0}2c2b\rd\r".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Process::start().send_bytes(&bytes).finish(), run(clean));
    }
}

#[test]
fn an_unreadable_line_gets_a_short_message_and_the_next_is_served() {
    for (bytes, cause) in [
        (b"\xff\xfe\xfd".to_vec(), "not UTF-8"),
        (b"x".repeat(10 << 20), "longer than 1 MiB"),
        (b"x".repeat(1 << 20), "unknown command"),
        (b"\x00\x1b[2J".to_vec(), "unknown command \"\\u{0}\\u{1b}[2J\""),
    ] {
        let lines = Process::start().send_bytes(&bytes).send("\nd").finish();
        assert_one_error(&lines, cause);
        assert!(errors(&lines)[0].len() < 200);
        assert_eq!(sfens(&lines).len(), 1);
    }
}

#[test]
fn an_unreadable_position_or_go_still_counts() {
    for bytes in [
        format!("position startpos moves{}", CYCLE.repeat(60_000)).into(),
        b"position \xff".to_vec(),
    ] {
        let lines = Process::without_table().send_bytes(&bytes).send("\ngo depth 1").finish();
        assert_eq!((errors(&lines).len(), best_moves(&lines)), (2, vec!["resign"]));
    }
    let lines = Process::without_table().send_bytes(b"go depth \xff\n").finish();
    assert_one_error(&lines, "not UTF-8");
    assert_one_start_move(&lines);
}

#[test]
fn a_move_list_may_be_empty_or_run_far_past_a_repetition() {
    for cycles in [0, 2, 1250, 50_000] {
        let lines = run(&format!("position startpos moves{}\ngo depth 4", CYCLE.repeat(cycles)));
        assert_eq!(errors(&lines), [""; 0]);
        assert_one_start_move(&lines);
    }
}

#[test]
fn the_start_counts_towards_a_draw_by_repetition() {
    for mut engine in [Process::start(), Process::without_table()] {
        let lines =
            engine.send(&format!("position startpos moves{CYCLE}{CYCLE}\ngo depth 4")).finish();
        assert_eq!(score(&lines), "cp 0");
    }
}

#[test]
fn only_a_game_that_every_referee_calls_lost_is_resigned() {
    let answer = |position: &str| {
        let lines = run(&format!("position sfen {position}\ngo depth 3"));
        (best_moves(&lines)[0].to_owned(), score(&lines))
    };
    let resigned = ("resign".to_owned(), "mate -0".to_owned());
    assert_eq!(answer("3/3/L1l/3 w - 1 moves 1c1d"), resigned);
    assert_eq!(answer("1l1/1L1/3/3 b - 1 moves 2b2a"), resigned);
    assert_eq!(answer("lg1/2L/3/3 b - 1 moves 1b1a"), ("2a1a".into(), "mate 1".into()));
    // The lion has survived an attack on the far rank, and the GUI plays on.
    assert_eq!(answer("lg1/2L/3/3 b - 1 moves 1b1a 3a3b").0, "1a1b");
    assert_ne!(answer("l2/3/2C/2L b C 1 moves C*1b").0, "resign");
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_behind_a_search_is_not_held_in_memory() {
    let mut engine = Process::without_table();
    let position = format!("position startpos moves{}", CYCLE.repeat(500));
    engine.send("go movetime 1500");
    (0..10_000).for_each(|_| _ = engine.send(&position));
    engine.send("go depth 1");
    (0..2).for_each(|_| assert_one_start_move(&engine.until("bestmove")));

    assert!(peak_kilobytes(&engine) < 60_000, "of a flood of 100 MB");
}

#[cfg(target_os = "linux")]
#[test]
fn new_games_do_not_grow_memory() {
    let mut engine = Process::without_table();
    engine.send("setoption name USI_Variant value shogi");
    let mut peak_after = |games| {
        (0..games).for_each(|_| _ = engine.send("usinewgame\ngo nodes 200").best_move());
        peak_kilobytes(&engine)
    };
    assert!(peak_after(2) + 5000 > peak_after(200));
}

#[cfg(target_os = "linux")]
fn peak_kilobytes(engine: &Process) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap().parse().unwrap()
}
