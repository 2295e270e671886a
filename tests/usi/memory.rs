//! `USI_Hash` under a limit on the process's memory.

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
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
        let resident = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
        let resident = resident.unwrap().parse::<u32>().unwrap() >> 10;
        assert_eq!(resident > megabytes, is_kept, "{resident} MB");
        assert_searches(&mut engine);
    }
}
