//! Where a table comes from: the cache, or else the solver, once for all processes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use thiserror::Error;

use super::size::{may_displace, with_more_pieces};
use crate::host::Host;
use crate::solver::{self, Cost, Workers};
use crate::tablebase::{Table, TableError, TableId};

/// A process that takes longer over a quick table has probably been suspended.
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

/// An engine with other memory, which solves tables into the cache.
#[derive(Clone, Copy)]
pub struct Delegate {
    /// Refuses a table that does not fit that memory.
    pub check_memory: fn(TableId) -> Result<(), TableError>,
    /// Tells the percentage done to its second argument, and gives up when that says false.
    pub solve: fn(TableId, &dyn Fn(u8) -> bool),
}

impl Cache {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, delegate: None }
    }

    /// Any table that holds the positions of `id`. No file is no error, but a bad one is.
    pub fn open(&self, id: TableId) -> Result<Option<Table>, TableError> {
        if !id.is_within_reach() {
            return Ok(None);
        }
        let own = self.open_own(id)?;
        // The storage behind a delegate is slow to ask, and it solves only whole games.
        if own.is_some() || self.delegate.is_some() {
            return Ok(own);
        }
        Ok(with_more_pieces(id).into_iter().find_map(|larger| self.open_own(larger).ok()?))
    }

    /// As [`Cache::open`], and even a large file is checked to its end.
    pub fn open_checked(&self, id: TableId) -> Result<Option<Table>, TableError> {
        self.open(id)?.map(|table| table.check_if_large().map(|()| table)).transpose()
    }

    /// Refuses a table that does not fit in memory, unless another process is solving it. That
    /// one has the memory, and this one need only wait.
    pub fn check_memory(&self, id: TableId) -> Result<(), TableError> {
        if let Some(delegate) = self.delegate {
            return (delegate.check_memory)(id);
        }
        let is_locked = |path: PathBuf| matches!(self.host.try_lock(&path), Ok(None));
        match Cost::of(id).check(self.host.free_memory()) {
            Err(_) if id.is_within_reach() && self.path(id).is_ok_and(is_locked) => Ok(()),
            other => other,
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
        let open = || self.open_checked(id).ok().flatten();
        let goes_on = |percent: u8| {
            workers.report(percent.into());
            !workers.is_cancelled()
        };
        if let Some(delegate) = self.delegate {
            (delegate.solve)(id, &goes_on);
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
        let saved = self.save(&table, &path).map_err(unsaved).ok();
        Ok(saved.and_then(|()| self.open_own(id).ok()?).unwrap_or(table))
    }

    /// Where the table is saved.
    pub fn path(&self, id: TableId) -> Result<PathBuf, SaveError> {
        Ok(self.host.cache_directory().map_err(SaveError::NoCache)?.join(id.file_name()))
    }

    /// The table of exactly these pieces, in either version of the format.
    fn open_own(&self, id: TableId) -> Result<Option<Table>, TableError> {
        let Ok(directory) = self.host.cache_directory() else { return Ok(None) };
        for name in [id.file_name()].into_iter().chain(id.version_1_file_name()) {
            let table = match Table::open(&*self.host, &directory.join(name)) {
                Err(error) if error.is_missing_file() => continue,
                other => other?,
            };
            table.expect(id)?;
            self.host.mark_used(table.path());
            return Ok(Some(table));
        }
        Ok(None)
    }

    /// Waits for the lock on a table's file, but not past a cancellation. A quick table is sooner
    /// solved twice than waited for long.
    fn lock(&self, id: TableId, workers: &Workers) -> Result<(PathBuf, Option<Lock>), SaveError> {
        let (path, started, is_quick) = (self.path(id)?, self.host.now(), Cost::is_quick(id));
        let try_lock =
            || self.host.try_lock(&path).map_err(|error| SaveError::Write(path.clone(), error));
        let gives_up =
            || workers.is_cancelled() || is_quick && self.host.since(started) > LOCK_PATIENCE;
        let mut lock = try_lock()?;
        if lock.is_none() && !is_quick {
            log::warn!("waiting for another process, which is solving {id}");
        }
        while lock.is_none() && !gives_up() {
            self.host.sleep(LOCK_RETRY);
            lock = try_lock()?;
        }
        Ok((path, lock))
    }

    fn save(&self, table: &Table, path: &Path) -> Result<(), SaveError> {
        let bytes = table.bytes().map_err(io::Error::other);
        let written = bytes.and_then(|bytes| self.host.write(path, &bytes));
        written.map_err(|error| SaveError::Write(path.to_owned(), error))?;
        // What cannot be read may be a later release's, and may have taken hours.
        self.host.trim_cache(&mut |old| {
            old != path
                && Table::peek(&*self.host, old).is_ok_and(|old| may_displace(table.id(), old))
        });
        Ok(())
    }
}
