//! What searches keep from one move to the next.

use std::cell::OnceCell;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use thiserror::Error;

use super::options::DEFAULT_HASH_MEGABYTES;
use crate::host::Host;
use crate::machine::RETURNS_MEMORY;
use crate::search::mate::{MateAnswer, MateTask};
use crate::search::{Report, Task, ThreadPool, TranspositionTable};

const MEGABYTE: usize = 1 << 20;

/// Up to so many positions, the mate solver's tables keep their first size of a few megabytes.
const EASY_MATE_NODES: u64 = 1 << 14;

/// It is given the bytes that it may take, and asks whether to stop after so many positions.
type MateSolver = fn(MateTask, usize, &dyn Fn(u64) -> bool) -> MateAnswer;

#[derive(Debug, Error)]
pub enum MemoryError {
    #[error("only {0} MB of memory are free")]
    TooLarge(usize),
    #[error("the system refused the memory: {0}")]
    Refused(#[from] io::Error),
}

pub struct Memory {
    megabytes: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    /// A search makes it if there is none, since not every system gives zeros for nothing.
    table: Option<TranspositionTable>,
    /// As large as in the last search, so empty while the table is untouched.
    pool: ThreadPool,
}

impl Default for Memory {
    fn default() -> Self {
        Self { megabytes: DEFAULT_HASH_MEGABYTES, held: Mutex::default() }
    }
}

impl Memory {
    /// Memory in the place of this one. The old table goes first, so there need be no room for both.
    pub fn resized(&self, host: &dyn Host, megabytes: usize) -> Result<Self, MemoryError> {
        let had_table = self.release_table();
        // What the engine had, or takes unasked, is never too much.
        let granted = if had_table { self.megabytes } else { DEFAULT_HASH_MEGABYTES };
        let table = match free_megabytes(host) {
            Some(free) if megabytes > free.max(granted) => Err(MemoryError::TooLarge(free)),
            _ => new_table(megabytes).map_err(MemoryError::from),
        };
        if table.is_err() && had_table {
            self.held().table = new_table(self.megabytes).ok();
        }
        let held = Held { table: Some(table?), pool: ThreadPool::default() };
        Ok(Self { megabytes, held: held.into() })
    }

    pub fn megabytes(&self) -> usize {
        self.megabytes
    }

    pub fn forget(&self) {
        let Held { table, pool } = &mut *self.held();
        if !pool.is_empty() {
            pool.clear();
            table.iter().for_each(TranspositionTable::clear);
        }
    }

    pub fn search(&self, task: &Task, threads: usize, on_report: &mut dyn FnMut(Report)) -> Report {
        let Held { table, pool } = &mut *self.held();
        let untouched = || TranspositionTable::new(self.megabytes * MEGABYTE);
        let table = table.get_or_insert_with(|| untouched().expect("there is room for the table"));
        pool.resize(threads);
        pool.search(task, table, on_report)
    }

    /// The solver's tables grow as large as the search's, which gives way if memory is short.
    pub fn solve_mate(
        &self,
        host: &dyn Host,
        solver: MateSolver,
        task: MateTask,
        should_stop: &dyn Fn(u64) -> bool,
    ) -> MateAnswer {
        let has_room =
            || RETURNS_MEMORY && free_megabytes(host).is_none_or(|free| free >= self.megabytes);
        let released = OnceCell::new();
        solver(task, self.megabytes * MEGABYTE, &|nodes| {
            if nodes >= EASY_MATE_NODES {
                released.get_or_init(|| !has_room() && self.release_table());
            }
            should_stop(nodes)
        })
    }

    /// False if there is none, or a search is using it.
    fn release_table(&self) -> bool {
        match self.held.try_lock() {
            Ok(mut held) => held.table.take().is_some(),
            Err(TryLockError::Poisoned(held)) => held.into_inner().table.take().is_some(),
            Err(TryLockError::WouldBlock) => false,
        }
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn free_megabytes(host: &dyn Host) -> Option<usize> {
    host.free_memory().map(|bytes| (bytes / MEGABYTE as u64) as usize)
}

/// Takes the memory now, so that no search has to wait for the system to supply it.
fn new_table(megabytes: usize) -> io::Result<TranspositionTable> {
    TranspositionTable::new(megabytes.saturating_mul(MEGABYTE)).inspect(TranspositionTable::clear)
}
