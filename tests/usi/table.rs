//! The engine and its table's life cycle, on a game that is solved in milliseconds.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{Process, field, raion};
use crate::{assert_one_error, best_moves, errors, last_info, score, starting_with};

const POSITION: &str = "position sfen 1l1/1c1/1C1/1L1 b - 1";
const TABLE: &str = "dobutsu-g0e0c2-v2.tb";

struct Cache(TempDir);

impl Cache {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn table(&self) -> PathBuf {
        self.0.path().join(TABLE)
    }

    fn lock(&self) -> File {
        self.lock_table(TABLE)
    }

    /// Keeps every engine waiting, as another that is solving would.
    fn lock_table(&self, name: &str) -> File {
        let lock = File::create(self.0.path().join(format!("{name}.lock"))).unwrap();
        lock.lock().unwrap();
        lock
    }

    fn engine(&self) -> Process {
        let mut engine = Process::spawn(&mut self.raion());
        engine.send(POSITION);
        engine
    }

    fn raion(&self) -> Command {
        let mut command = raion();
        command.env("RAION_CACHE", self.0.path());
        command
    }
}

fn is_from_table(lines: &[String]) -> bool {
    field(last_info(lines), "tbhits").is_some()
}

#[test]
fn nothing_is_solved_until_a_3x4_move_is_needed() {
    let cache = Cache::new();
    cache.engine().send("usi\nd\ngo perft 2").finish();
    cache.engine().send("setoption name Tablebase value off\nisready\ngo depth 2").finish();
    cache.engine().send("setoption name USI_Variant value shogi\nisready\ngo depth 2").finish();
    assert_eq!(fs::read_dir(cache.0.path()).unwrap().count(), 0);
}

#[test]
fn isready_reports_progress_and_waits_for_the_table() {
    let cache = Cache::new();
    let (lock, mut engine) = (cache.lock(), cache.engine());
    engine.send("isready").expect("info string solving dobutsu: 0%");
    drop(lock);
    engine.expect("readyok");
    assert!(is_from_table(&engine.send("go movetime 0").finish()));
}

#[test]
fn isready_does_not_wait_for_ever() {
    let cache = Cache::new();
    let _lock = cache.lock();
    assert_eq!(errors(&cache.engine().sync()), [""; 0]);
    assert!(!cache.table().exists());
}

#[test]
fn a_timed_go_searches_and_the_end_of_input_saves_the_table() {
    let cache = Cache::new();
    let (lock, mut engine) = (cache.lock(), cache.engine());
    assert!(!is_from_table(&engine.send("go movetime 10").until("bestmove")));
    drop(lock);
    engine.finish();
    assert!(is_from_table(&cache.engine().send("go movetime 0").finish()));
}

#[test]
fn a_timed_go_takes_the_table_when_it_arrives() {
    let cache = Cache::new();
    // A larger game, which the search cannot finish by itself.
    let (lock, mut engine) = (cache.lock_table("dobutsu-g1e2c2-v2.tb"), cache.engine());
    engine
        .send("position sfen gle/1c1/1C1/EL1 b - 1\ngo movetime 100000000")
        .expect("info depth 3 ");
    drop(lock);
    assert!(is_from_table(&engine.until("bestmove")));
}

#[test]
fn any_other_go_waits_until_it_is_stopped() {
    let cache = Cache::new();
    let (lock, mut engine) = (cache.lock(), cache.engine());
    engine.send("go depth 1").expect("info string solving dobutsu: 0%");
    assert_eq!(best_moves(&engine.sync()), [""; 0]);
    assert!(!is_from_table(&engine.send("stop").until("bestmove")));

    engine.send("go depth 1").expect("info string solving dobutsu: 0%");
    drop(lock);
    assert!(is_from_table(&engine.until("bestmove")));
}

#[test]
fn quit_does_not_wait_for_the_table() {
    let cache = Cache::new();
    let (_lock, mut engine) = (cache.lock(), cache.engine());
    engine.send("go depth 1").expect("info string solving");
    assert!(engine.send("quit").wait().success());
    assert!(!cache.table().exists());
}

#[test]
fn a_damaged_table_is_reported_and_the_answer_is_still_exact() {
    let cache = Cache::new();
    let exact = score(&cache.engine().send("go depth 1").finish());
    let mut bytes = fs::read(cache.table()).unwrap();
    let start = bytes.len() / 8;
    bytes[start..].iter_mut().for_each(|byte| *byte ^= 1);
    fs::write(cache.table(), &bytes).unwrap();

    let lines = cache.engine().send("go depth 1").finish();
    assert_one_error(&lines, "damaged");
    assert!(is_from_table(&lines));
    assert_eq!(score(&lines), exact);
}

#[test]
fn the_option_takes_a_file_and_refuses_a_bad_one() {
    let (source, cache) = (Cache::new(), Cache::new());
    source.engine().send("go depth 1").finish();
    let set = |path: PathBuf| format!("setoption name Tablebase value {}", path.display());
    let script = format!("{}\n{}\ngo depth 1", set(source.table()), set(cache.table()));

    let lines = cache.engine().send(&script).finish();
    assert_one_error(&lines, "Tablebase cannot be");
    assert!(is_from_table(&lines));
    assert_eq!(starting_with(&lines, "info string solving"), [""; 0]);
}

#[test]
fn a_large_game_is_silent_and_uses_what_raion_solve_has_made() {
    let (cache, ending) = (Cache::new(), "2k2/5/5/5/5/2K2 b G 1");
    let search = || {
        let mut engine = Process::spawn(cache.raion().args(["--variant", "gorogoro"]));
        let lines =
            engine.send(&format!("go depth 1\nposition sfen {ending}\ngo depth 1")).finish();
        assert!(lines.iter().all(|line| !line.contains("solv")), "{lines:#?}");
        lines
    };
    assert!(!is_from_table(&search()));
    let solve = cache.raion().args(["solve", "--variant", "gorogoro", "--sfen", ending]).output();
    assert!(solve.unwrap().status.success());
    assert!(is_from_table(&search()));
}
