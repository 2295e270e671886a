use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{fs, io, thread};

use tempfile::TempDir;

use super::size::may_displace;
use super::*;
use crate::host::NativeHost;
use crate::notation::Variants;
use crate::position::Game;
use crate::solver::Workers;
use crate::storage::Lock;
use crate::variant::Variant;

const SMALL: &str = "1l1/1c1/1C1/1L1 b - 1";

fn position(variant: Variant, sfen: &str) -> Position {
    *Game::from_sfen(variant, sfen).unwrap().position()
}

/// Tables with a cache of their own, a position, and where its table will be.
fn setting() -> (TempDir, Tables, Position, PathBuf) {
    let (directory, small) = (tempfile::tempdir().unwrap(), position(Variant::Dobutsu, SMALL));
    let path = directory.path().join(TableId::of(&small).unwrap().file_name());
    let tables = tables_in(&directory);
    (directory, tables, small, path)
}

fn tables_in(directory: &TempDir) -> Tables {
    Tables::new(Arc::new(NativeHost::with_cache(directory.path())))
}

fn faults(tables: &Tables) -> Vec<String> {
    let faults =
        tables.take_notices().into_iter().filter(|notice| matches!(notice, Notice::Fault(_)));
    faults.map(|fault| fault.to_string()).collect()
}

#[test]
fn finishing_saves_the_table_for_the_next_engine() {
    let (directory, tables, small, _) = setting();
    assert!(matches!(tables.request(&small), TableState::Building { .. }));
    tables.finish(&mut |_| ());
    assert!(matches!(tables_in(&directory).request(&small), TableState::Ready(_)));
}

#[test]
fn off_and_other_games_build_nothing() {
    let (directory, tables, small, _) = setting();
    let shogi = *Game::new(Variant::Shogi).position();
    assert!(matches!(tables.request(&shogi), TableState::Unavailable));
    tables.set_source(TableSource::Off).unwrap();
    assert!(tables.set_source(TableSource::File("no such file".into())).is_err());
    assert!(tables.wait(&small, |_| ()).is_none());
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
}

#[test]
fn a_job_waits_for_the_lock_and_can_be_given_up_meanwhile() {
    let (_directory, tables, small, path) = setting();
    let lock = Lock::try_take(&path).unwrap().unwrap();
    for give_up in [Tables::abandon, |tables: &Tables| {
        drop(tables.request(Game::new(Variant::Shogi).position()))
    }] {
        tables.request(&small);
        thread::sleep(Duration::from_millis(100));
        assert!(matches!(tables.request(&small), TableState::Building { percent: 0 }));
        give_up(&tables);
        assert!(tables.registry().jobs.is_empty() && !path.exists());
    }
    tables.request(&small);
    drop(lock);
    assert_eq!(tables.wait(&small, |_| ()).unwrap().path(), path);
}

#[test]
fn a_file_that_is_damaged_while_in_use_is_reported_and_rebuilt() {
    let (_directory, tables, small, path) = setting();
    let value = || tables.ask(&small, |_| (), |table| table.value(&small)).unwrap();
    let (right, bytes) = (value(), fs::read(&path).unwrap());
    for (damage, cause) in [(vec![], "truncated"), (vec![1; bytes.len()], "checksums")] {
        fs::write(&path, damage).unwrap();
        assert_eq!(value(), right);
        assert!(matches!(&faults(&tables)[..], [fault] if fault.contains(cause)));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_named_file_serves_its_own_game_and_no_other() {
    let (_directory, tables, small, path) = setting();
    tables.wait(&small, |_| ()).unwrap();
    let (_directory, other, ..) = setting();
    other.set_source(TableSource::File(path.clone())).unwrap();
    assert!(matches!(other.request(&small), TableState::Ready(table) if table.path() == path));

    let janggi = position(Variant::TwelveJanggi, SMALL);
    assert_eq!(other.wait(&janggi, |_| ()).unwrap().id().variant, Variant::TwelveJanggi);
    assert!(matches!(&faults(&other)[..], [fault] if fault.contains("not of twelvejanggi")));
}

fn small_game(name: &str) -> Variant {
    let variants = Variants::parse(include_str!("../../../tests/data/small-games.ini"));
    variants.unwrap().get(name).unwrap()
}

/// It has no storage and no threads, and so many bytes of memory.
struct WithMemory(u64);

impl Host for WithMemory {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn free_memory(&self) -> Option<u64> {
        Some(self.0)
    }
}

#[test]
fn a_slow_game_is_not_solved_unasked_and_is_told_of_once_where_it_would_fit() {
    let long = *Game::new(small_game("long5")).position();
    for (memory, notices) in [(1 << 40, 1), (1 << 20, 0)] {
        let tables = Tables::new(Arc::new(WithMemory(memory)));
        for variant in Variant::built_in().filter(|&it| !is_solved_at_first_use(it)) {
            assert!(tables.wait(Game::new(variant).position(), |_| ()).is_none());
        }
        assert!(!tables.has_table(&long));
        assert!((0..3).all(|_| tables.wait(&long, |_| ()).is_none()));
        let told = tables.take_notices();
        assert_eq!(told.len(), notices, "{told:?}");
        assert!(told.iter().all(|it| matches!(it, Notice::Info(it) if it.contains("raion solve"))));
    }
}

#[test]
fn a_quick_game_that_does_not_fit_is_refused_with_its_size() {
    let tables = Tables::new(Arc::new(WithMemory(1 << 20)));
    let start = *Game::new(Variant::Dobutsu).position();
    assert!(
        !tables.has_table(&start) && Tables::new(Arc::new(WithMemory(1 << 30))).has_table(&start)
    );
    assert!((0..3).all(|_| tables.wait(&start, |_| ()).is_none()));
    assert!(matches!(&faults(&tables)[..], [fault] if fault.contains("of memory")));
    assert!(matches!(tables.obtain(&start, |_| ()), Err(TableError::TooLarge { .. })));
}

#[test]
fn an_endings_table_serves_after_captures_where_pieces_leave_the_game() {
    let text = "[bare:minishogi]\npieceDrops = false\ncapturesToHand = false\n";
    let bare = Variants::parse(text).unwrap().get("bare").unwrap();
    let [more, fewer] =
        ["4k/4g/5/G4/K4 b - 1", "4k/5/5/G4/K4 b - 1"].map(|sfen| position(bare, sfen));
    let (directory, tables, ..) = setting();
    assert!(!tables.has_table(&fewer));
    let table = tables.obtain(&more, |_| ()).unwrap();
    for tables in [tables, tables_in(&directory)] {
        assert!(tables.has_table(&fewer));
        assert_eq!(tables.wait(&fewer, |_| ()).unwrap().path(), table.path());
    }
}

#[test]
fn a_table_never_displaces_one_that_took_much_longer() {
    let ids = ["cats", "nine_lance", "long5", "long6"].map(small_game).map(TableId::of_game);
    let [cats, lance, long5, long6] = ids.map(Result::unwrap);
    for (new, old) in [(cats, lance), (lance, cats), (long5, cats), (long5, long5), (long6, long5)]
    {
        assert!(may_displace(new, old), "{new} for {old}");
    }
    assert!(!may_displace(cats, long5) && !may_displace(long5, long6));
}

#[test]
fn the_lock_on_a_slow_table_is_waited_for_however_long_it_is_held() {
    /// A minute passes in each sleep, and the lock is held for an hour.
    struct Busy(AtomicU64);

    impl Host for Busy {
        fn now(&self) -> Duration {
            Duration::from_secs(60 * self.0.load(Relaxed))
        }

        fn sleep(&self, _: Duration) {
            self.0.fetch_add(1, Relaxed);
        }

        fn free_memory(&self) -> Option<u64> {
            Some(0)
        }

        fn cache_directory(&self) -> io::Result<PathBuf> {
            Ok("cache".into())
        }

        fn try_lock(&self, _: &Path) -> io::Result<Option<Box<dyn Send>>> {
            Ok((self.0.load(Relaxed) >= 60).then(|| Box::new(()) as _))
        }
    }

    for (game, minutes) in [("cats", 2), ("long6", 60)] {
        let (host, id) = (Arc::new(Busy(0.into())), TableId::of_game(small_game(game)).unwrap());
        let cache = Cache::new(host.clone());
        assert!(cache.check_memory(id).is_ok(), "the other process has the memory");
        assert!(cache.build(id, &Workers::new(host.clone(), None), |_| ()).is_err());
        assert_eq!(host.0.load(Relaxed), minutes);
    }
}
