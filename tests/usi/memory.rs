//! `USI_Hash` under a limit on the process's memory, and the memory that definitions take.

use std::process::Command;

use crate::common::{Process, RAION};
use crate::{assert_one_error, best_moves, errors};

/// A shogi engine that may use 1,000 MB, by this flag of `ulimit`.
fn limited(flag: &str) -> Process {
    let script = format!("ulimit {flag} {} && exec \"$0\" --variant shogi", 1000 << 10);
    let mut engine = Process::spawn(Command::new("sh").args(["-c", &script, RAION]));
    engine.sync();
    engine
}

fn set_hash(engine: &mut Process, megabytes: u32) -> Vec<String> {
    engine.send(&format!("setoption name USI_Hash value {megabytes}")).sync()
}

fn resident_kilobytes(engine: &Process) -> u32 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmRSS:");
    words.nth(1).unwrap().parse().unwrap()
}

fn assert_searches(engine: &mut Process) {
    let lines = engine.send("position startpos\ngo nodes 5000").until("bestmove");
    assert_eq!((errors(&lines).len(), best_moves(&lines).len()), (0, 1), "{lines:?}");
}

#[test]
fn a_hash_above_the_limit_is_refused_and_the_largest_that_is_offered_works() {
    for flag in ["-v", "-d"] {
        let mut engine = limited(flag);
        let refusal = set_hash(&mut engine, 1000);
        assert_one_error(&refusal, "MB of memory are free");
        let free: u32 = crate::field(&refusal[0], "only").unwrap().parse().unwrap();
        assert!((500..1000).contains(&free), "{free}");
        assert_eq!(set_hash(&mut engine, free - 1), [""; 0]);
        assert_searches(&mut engine);
    }
}

#[test]
fn a_new_hash_needs_no_room_beside_the_old() {
    let mut engine = limited("-d");
    for megabytes in [600, 700, 500] {
        assert_eq!(set_hash(&mut engine, megabytes), [""; 0]);
        assert_searches(&mut engine);
    }
}

#[test]
fn the_mate_solver_takes_the_hash_tables_place_only_if_there_is_no_room_for_both() {
    let hard =
        "k1+P4n1/2L+P2sL1/r4+P+P1P/+BpP+Pl1+Rg1/NP1S+PP+p1g/2L+p1g+P1+P/Ps1G1+P1N1/1sN1P4/B8 b - 1";
    for (megabytes, is_kept) in [(200, true), (600, false)] {
        let mut engine = limited("-d");
        set_hash(&mut engine, megabytes);
        engine.send(&format!("position sfen {hard}\ngo mate infinite nodes 40000"));
        assert_eq!(engine.expect("checkmate"), "checkmate timeout");
        let resident = resident_kilobytes(&engine) >> 10;
        assert_eq!(resident > megabytes, is_kept, "{resident} MB");
        assert_searches(&mut engine);
    }
}

const GAMES_IN_A_FILE: u32 = 250;

/// Loads a file of games in which no two have the same moves, and plays each if `extra` lets it.
fn load_games(engine: &mut Process, file: u32, extra: &str) -> usize {
    let atoms = ["fW", "bW", "sW", "fF", "bF", "fN", "bN", "fD", "bD", "sD", "fA", "bA", "C", "Z"];
    let numbers = (1..=GAMES_IN_A_FILE).map(|number| file * GAMES_IN_A_FILE + number);
    let section = |number: u32| {
        let moves: String =
            (0..).zip(atoms).filter(|it| number >> it.0 & 1 != 0).map(|it| it.1).collect();
        format!(
            "[game{number}:shogi]\ncustomPiece1 = q:{moves}\npieceNames = q:beast_{number}\n\
             startFen = 4k4/9/9/9/9/9/9/9/4K4[RBGSNLPQq] w\n{extra}\n"
        )
    };
    let path = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&path, numbers.clone().map(section).collect::<String>()).unwrap();
    engine.send(&format!("setoption name VariantPath value {}", path.path().display())).sync();
    let plays = |number: &u32| {
        engine.send(&format!("setoption name USI_Variant value game{number}"));
        errors(&engine.send("position startpos\ngo perft 1").until("Nodes searched")).is_empty()
    };
    numbers.filter(plays).count()
}

/// The kilobytes that `files` more files leave behind, once the first two have filled the caches.
fn growth(files: u32, extra: &str, playable: u32) -> u32 {
    let mut engine = Process::without_table();
    let mut sizes = (0..2 + files).map(|file| {
        assert_eq!(load_games(&mut engine, file, extra), playable as usize);
        resident_kilobytes(&engine)
    });
    let before = sizes.nth(1).unwrap();
    sizes.last().unwrap().saturating_sub(before)
}

#[test]
fn a_definition_that_has_been_played_keeps_under_eight_kilobytes() {
    let kilobytes = growth(3, "", GAMES_IN_A_FILE);
    assert!(kilobytes < 8 * 3 * GAMES_IN_A_FILE, "{kilobytes}");
}

#[test]
fn a_refused_definition_keeps_nothing() {
    // The last check of all refuses it: the game is over at its start.
    let kilobytes = growth(4, "flagPiece = k\nflagRegionBlack = *9", 0);
    assert!(kilobytes < GAMES_IN_A_FILE, "{kilobytes}");
}
