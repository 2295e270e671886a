//! The core under a host without threads, as in a browser, and the library's searches.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use raion::{
    Blob, Decision, Dialogue, Engine, Game, Host, InPlaceHost, Limits, MateAnswer, StopHandle,
    TableError, Tablebase, Variant,
};

use crate::common::field;

const HANDICAP: &str = "1l1/1c1/1C1/1L1 b - 1";

/// Its clock gains ten seconds at each look, and its files are in memory.
#[derive(Default)]
struct Fake {
    looks: AtomicU64,
    files: Mutex<HashMap<PathBuf, Vec<u8>>>,
}

impl Host for Fake {
    fn now(&self) -> Duration {
        Duration::from_secs(10 * self.looks.fetch_add(1, Relaxed))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Blob>> {
        Ok(Box::new(self.files.lock().unwrap().get(path).ok_or(io::ErrorKind::NotFound)?.clone()))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn cache_directory(&self) -> io::Result<PathBuf> {
        Ok("cache".into())
    }

    fn sleep(&self, _: Duration) {
        panic!("nothing can happen during a wait");
    }
}

/// All that is said by the time that `send` returns.
fn say(engine: &mut Dialogue, text: &str) -> Vec<String> {
    engine.send(text);
    std::iter::from_fn(|| engine.next_line()).collect()
}

fn last_number(lines: &[String], name: &str) -> u64 {
    lines.iter().rev().find_map(|line| field(line, name)).unwrap().parse().unwrap()
}

fn has(lines: &[String], text: &str) -> bool {
    lines.iter().any(|line| line.contains(text))
}

#[test]
fn a_search_in_place_keeps_to_the_hosts_clock() {
    let mut engine = Dialogue::with_host(Arc::new(Fake::default()), Some(Variant::GoroGoro));
    let lines = say(&mut engine, "setoption name Threads value 4\ngo movetime 600000");
    assert!(lines.last().unwrap().starts_with("bestmove "), "{lines:#?}");
    assert!((500_000..700_000).contains(&last_number(&lines, "time")), "{lines:#?}");

    assert_eq!(say(&mut engine, "go perft 2").last(), say_natively("go perft 2").last());
    assert!(has(&say(&mut engine, "setoption name LogFile value log"), "keeps no log"));
    assert!(say(&mut engine, "quit\nisready").is_empty() && engine.is_over());
}

fn say_natively(text: &str) -> Vec<String> {
    let mut engine = Dialogue::new(Some(Variant::GoroGoro));
    engine.send(text);
    std::iter::from_fn(|| engine.wait_for_line()).collect()
}

#[test]
fn a_search_in_place_is_the_same_as_on_a_thread() {
    let mut engine = Dialogue::with_host(Arc::new(Fake::default()), Some(Variant::GoroGoro));
    let (in_place, native) = (say(&mut engine, "go depth 5"), say_natively("go depth 5"));
    assert_eq!(last_number(&in_place, "nodes"), last_number(&native, "nodes"));
    assert_eq!(in_place.last(), native.last());
}

#[test]
fn an_endless_search_in_place_returns_and_keeps_its_move() {
    let mut engine = Dialogue::with_host(Arc::new(Fake::default()), Some(Variant::Dobutsu));
    engine.send("setoption name Tablebase value off");
    for (go, end) in [("go infinite", "stop"), ("go ponder nodes 500 movetime 1", "ponderhit")] {
        let lines = say(&mut engine, go);
        assert!(has(&lines, "info depth") && !has(&lines, "bestmove"), "{lines:#?}");
        assert!(last_number(&lines, "nodes") <= Limits::DEFAULT_NODES);
        assert!(say(&mut engine, end)[0].starts_with("bestmove "));
    }
}

#[test]
fn a_table_is_solved_in_place_kept_by_the_host_and_opened_from_bytes() {
    let host = Arc::new(Fake::default());
    let start = || {
        let mut engine = Dialogue::with_host(host.clone(), None);
        engine.send(&format!("position sfen {HANDICAP}"));
        engine
    };
    let mut engine = start();
    assert!(has(&say(&mut engine, "go movetime 50"), "bestmove"));
    assert!(host.files.lock().unwrap().is_empty(), "a timed search does not wait for the solver");
    let solved = say(&mut engine, "go depth 1");
    let again = say(&mut start(), "go depth 1");
    assert!(has(&solved, "solving") && !has(&again, "solving"), "{solved:#?} {again:#?}");
    assert_eq!(solved.last(), again.last());

    let mut bytes = host.files.lock().unwrap().values().next().unwrap().clone();
    let game = Game::from_sfen(Variant::Dobutsu, HANDICAP).unwrap();
    let without_storage = Tablebase::with_host(Arc::new(InPlaceHost::default()));
    let from_bytes = Tablebase::from_bytes(bytes.clone()).unwrap();
    assert_eq!(from_bytes.moves(&game).unwrap(), without_storage.moves(&game).unwrap());
    *bytes.last_mut().unwrap() ^= 1;
    assert!(matches!(Tablebase::from_bytes(bytes), Err(TableError::Damaged(_))));
}

#[test]
fn a_host_without_storage_solves_at_isready_and_reports_no_fault() {
    let mut engine = Dialogue::with_host(Arc::new(InPlaceHost::default()), None);
    let lines = say(&mut engine, &format!("position sfen {HANDICAP}\nisready"));
    assert!(lines.iter().all(|line| line.contains("solving") || line == "readyok"), "{lines:#?}");
    assert_eq!(say(&mut engine, "isready"), ["readyok"]);
}

#[test]
fn a_search_that_nobody_can_stop_ends_by_itself() {
    let mut engine = Engine::new();
    engine.set_option("Tablebase", "off").unwrap();
    let analysis = engine.search(&Game::new(Variant::TwelveJanggi), &Limits::default());
    assert!(matches!(analysis.decision, Decision::Play(_)));
}

#[test]
fn progress_grows_until_a_stop_and_in_place_stays_on_the_callers_thread() {
    let (game, caller) = (Game::new(Variant::GoroGoro), thread::current().id());
    for (mut engine, is_in_place) in
        [(Engine::new(), false), (Engine::with_host(Arc::new(Fake::default())), true)]
    {
        engine.set_option("Threads", "2").unwrap();
        let (stop, mut seen) = (StopHandle::new(), Vec::new());
        engine.search_with(&game, &Limits::default(), &stop, |report| {
            assert_eq!(thread::current().id() == caller, is_in_place);
            seen.push((report.depth, report.nodes));
            if report.depth >= 4 {
                stop.stop();
            }
        });
        assert!(seen.len() > 1 && seen.is_sorted(), "{seen:?}");
    }
}

#[test]
fn a_stop_before_the_start_still_leaves_an_answer() {
    let stop = StopHandle::new();
    stop.stop();
    let game = Game::from_sfen(Variant::Shogi, "4k4/9/9/9/9/9/9/9/4K4 b 2RB 1").unwrap();
    let analysis = Engine::new().search_with(&game, &Limits::default(), &stop, |_| ());
    assert!(matches!(analysis.decision, Decision::Play(_)));
    assert_eq!(Engine::new().find_mate_with(&game, &Limits::default(), &stop), MateAnswer::Unknown);
}
