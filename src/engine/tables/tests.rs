use std::{fs, thread};

use tempfile::TempDir;

use super::*;
use crate::host::NativeHost;
use crate::position::Game;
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
