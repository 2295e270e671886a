//! What searches keep from one move to the next.

use std::io;
use std::sync::{Mutex, OnceLock, PoisonError};

use thiserror::Error;

use super::options::DEFAULT_HASH_MEGABYTES;
use crate::host::Host;
use crate::search::{Report, Task, ThreadPool, TranspositionTable};

const MEGABYTE: usize = 1 << 20;
const DEFAULT_BYTES: usize = DEFAULT_HASH_MEGABYTES * MEGABYTE;

#[derive(Debug, Error)]
pub enum MemoryError {
    #[error("only {0} MB of memory are free")]
    TooLarge(u64),
    #[error("the system refused the memory: {0}")]
    Refused(#[from] io::Error),
}

#[derive(Default)]
pub struct Memory {
    /// The default one is made for the first search, since not every system gives zeros for nothing.
    table: OnceLock<TranspositionTable>,
    /// As large as in the last search, so empty while the table is untouched.
    pool: Mutex<ThreadPool>,
}

impl Memory {
    /// Takes the memory now, so that no search has to wait for the system to supply it.
    pub fn new(host: &dyn Host, megabytes: usize) -> Result<Self, MemoryError> {
        let free = host.free_memory().map(|bytes| bytes / MEGABYTE as u64);
        if let Some(free) = free.filter(|&free| free < megabytes as u64) {
            return Err(MemoryError::TooLarge(free));
        }
        let table = TranspositionTable::new(megabytes.saturating_mul(MEGABYTE))?;
        table.clear();
        Ok(Self { table: table.into(), pool: Mutex::default() })
    }

    pub fn bytes(&self) -> usize {
        self.table.get().map_or(DEFAULT_BYTES, TranspositionTable::bytes)
    }

    pub fn megabytes(&self) -> usize {
        self.bytes() / MEGABYTE
    }

    pub fn forget(&self) {
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        if !pool.is_empty() {
            pool.clear();
            self.table().clear();
        }
    }

    pub fn search(&self, task: &Task, threads: usize, on_report: &mut dyn FnMut(Report)) -> Report {
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        pool.resize(threads);
        pool.search(task, self.table(), on_report)
    }

    fn table(&self) -> &TranspositionTable {
        let default = || TranspositionTable::new(DEFAULT_BYTES);
        self.table.get_or_init(|| default().expect("there is room for the default table"))
    }
}
