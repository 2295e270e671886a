//! Where a table comes from: the cache, or else the solver, once for all processes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use thiserror::Error;

use crate::host::Host;
use crate::solver::{self, Workers};
use crate::tablebase::{Table, TableError, TableId};

/// A process that holds the lock for longer has probably been suspended.
const LOCK_PATIENCE: Duration = Duration::from_secs(60);
const LOCK_RETRY: Duration = Duration::from_millis(10);

/// Why a table is only in memory.
#[derive(Debug, Error)]
pub enum SaveError {
    #[error(transparent)]
    NoCache(io::Error),
    #[error("cannot write {0:?}: {1}")]
    Write(PathBuf, io::Error),
}

impl SaveError {
    /// Whether the host never keeps anything, so that nothing has gone wrong.
    pub fn is_expected(&self) -> bool {
        matches!(self, Self::NoCache(cause) if cause.kind() == io::ErrorKind::Unsupported)
    }
}

type Lock = Box<dyn Send>;

/// The directory that all engines of a user share, if the host has one.
#[derive(Clone)]
pub struct Cache {
    pub host: Arc<dyn Host>,
    pub delegate: Option<Delegate>,
}

/// Has a table solved into the cache by an engine with other memory. It tells the percentage done
/// to its second argument, and gives up when that says false.
pub type Delegate = fn(TableId, &dyn Fn(u8) -> bool);

impl Cache {
    /// No machine solves a table with more positions.
    pub const MOST_POSITIONS: f64 = 1e14;

    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, delegate: None }
    }

    /// No file is no error, but a bad one is.
    pub fn open(&self, id: TableId) -> Result<Option<Table>, TableError> {
        let Ok(path) = self.path(id) else { return Ok(None) };
        match Table::open(&*self.host, &path) {
            Ok(table) => table.expect(id).map(|()| Some(table)),
            Err(error) if error.is_missing_file() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Solves a table and saves it, unless another process does so first. `unsaved` hears as
    /// early as possible if it cannot be saved.
    pub fn build(
        &self,
        id: TableId,
        workers: &Workers,
        unsaved: impl FnOnce(SaveError),
    ) -> Result<Table, TableError> {
        let open = || self.open(id).ok().flatten();
        let goes_on = |percent: u8| {
            workers.report(percent.into());
            !workers.is_cancelled()
        };
        if let Some(solve) = self.delegate {
            solve(id, &goes_on);
            return open().ok_or(TableError::Unfinished);
        }
        let (path, _lock) = match self.lock(id, workers) {
            Ok(claim) => claim,
            Err(error) => {
                unsaved(error);
                return solver::solve(id, workers);
            }
        };
        if let Some(table) = open() {
            return Ok(table);
        }
        let table = solver::solve(id, workers)?;
        // The file's pages are shared with every other engine, and the table in memory is not.
        let saved = save(&*self.host, &table, &path).map_err(unsaved).ok();
        Ok(saved.and_then(|()| open()).unwrap_or(table))
    }

    fn path(&self, id: TableId) -> Result<PathBuf, SaveError> {
        Ok(self.host.cache_directory().map_err(SaveError::NoCache)?.join(id.file_name()))
    }

    /// Waits for the lock on a table's file, but neither for ever nor past a cancellation.
    fn lock(&self, id: TableId, workers: &Workers) -> Result<(PathBuf, Option<Lock>), SaveError> {
        let path = self.path(id)?;
        let started = self.host.now();
        loop {
            let lock =
                self.host.try_lock(&path).map_err(|error| SaveError::Write(path.clone(), error))?;
            if lock.is_some() || workers.is_cancelled() || self.host.since(started) > LOCK_PATIENCE
            {
                return Ok((path, lock));
            }
            self.host.sleep(LOCK_RETRY);
        }
    }
}

pub fn save(host: &dyn Host, table: &Table, path: &Path) -> Result<(), SaveError> {
    let bytes = table.bytes().map_err(io::Error::other);
    let written = bytes.and_then(|bytes| host.write(path, &bytes));
    written.map_err(|error| SaveError::Write(path.to_owned(), error))
}
