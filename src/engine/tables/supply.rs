//! Where a table comes from: the cache, or else the solver, once for all processes.

use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use thiserror::Error;

use crate::solver::{self, Crew};
use crate::storage::{self, Lock};
use crate::tablebase::{Table, TableError, TableId};

/// A process that holds the lock for longer has probably been suspended.
const LOCK_PATIENCE: Duration = Duration::from_secs(60);
const LOCK_RETRY: Duration = Duration::from_millis(10);

/// Why a table is only in memory.
#[derive(Debug, Error)]
pub enum SaveError {
    #[error("there is no cache directory, so set RAION_CACHE")]
    NoCache,
    #[error("cannot write {0:?}: {1}")]
    Write(PathBuf, io::Error),
}

fn cache_path(id: TableId) -> Option<PathBuf> {
    Some(storage::cache_directory()?.join(id.file_name()))
}

/// The table in the cache. No file is no error, but a bad one is.
pub fn cached(id: TableId) -> Result<Option<Table>, TableError> {
    match cache_path(id).map(|path| open(&path, id)) {
        Some(Err(error)) if error.is_missing_file() => Ok(None),
        opened => opened.transpose(),
    }
}

fn open(path: &Path, id: TableId) -> Result<Table, TableError> {
    let table = Table::open(path)?;
    table.expect(id)?;
    Ok(table)
}

/// Solves a table and puts it in the cache, unless another process does so first. `unsaved` hears
/// as early as possible if that fails. `None` if the crew is dismissed.
pub fn build(id: TableId, crew: &Crew, unsaved: impl FnOnce(SaveError)) -> Option<Table> {
    let place = cache_path(id).ok_or(SaveError::NoCache).and_then(|path| match lock(&path, crew) {
        Ok(lock) => Ok((path, lock)),
        Err(error) => Err(SaveError::Write(path, error)),
    });
    let (path, _lock) = match place {
        Ok(place) => place,
        Err(error) => {
            unsaved(error);
            return solver::solve(id, crew);
        }
    };
    if let Ok(table) = open(&path, id) {
        return Some(table);
    }
    let table = solver::solve(id, crew)?;
    match save(&table, &path) {
        // The file's pages are shared with every other engine, and the memory is not.
        Ok(()) => Some(open(&path, id).unwrap_or(table)),
        Err(error) => {
            unsaved(error);
            Some(table)
        }
    }
}

pub fn save(table: &Table, path: &Path) -> Result<(), SaveError> {
    let bytes = table.bytes().map_err(io::Error::other);
    let written = bytes.and_then(|bytes| storage::write_atomically(path, &bytes));
    written.map_err(|error| SaveError::Write(path.to_owned(), error))
}

/// Waits for the lock, but neither for ever nor past a dismissal.
fn lock(path: &Path, crew: &Crew) -> io::Result<Option<Lock>> {
    let started = Instant::now();
    loop {
        let lock = Lock::try_take(path)?;
        if lock.is_some() || crew.is_dismissed() || started.elapsed() > LOCK_PATIENCE {
            return Ok(lock);
        }
        thread::sleep(LOCK_RETRY);
    }
}
