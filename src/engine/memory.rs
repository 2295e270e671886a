//! What searches keep from one move to the next.

use std::io;
use std::sync::{Mutex, PoisonError};

use sysinfo::System;
use thiserror::Error;

use super::options::DEFAULT_HASH_MEGABYTES;
use crate::search::{self, Report, Task, ThreadData, TranspositionTable};

const MEGABYTE: usize = 1 << 20;

#[derive(Debug, Error)]
pub enum MemoryError {
    #[error("only {0} MB of memory are free")]
    TooLarge(u64),
    #[error("the system refused the memory: {0}")]
    Refused(#[from] io::Error),
}

pub struct Memory {
    table: TranspositionTable,
    /// One for each thread of the last search, so none while the table is untouched.
    notebooks: Mutex<Vec<ThreadData>>,
}

impl Default for Memory {
    fn default() -> Self {
        let table = TranspositionTable::new(DEFAULT_HASH_MEGABYTES * MEGABYTE);
        Self {
            table: table.expect("there is room for the default table"),
            notebooks: Mutex::default(),
        }
    }
}

impl Memory {
    /// Takes the memory now, so that no search has to wait for the system to supply it.
    pub fn new(megabytes: usize) -> Result<Self, MemoryError> {
        if let Some(free) = free_megabytes().filter(|&free| free < megabytes as u64) {
            return Err(MemoryError::TooLarge(free));
        }
        let table = TranspositionTable::new(megabytes.saturating_mul(MEGABYTE))?;
        table.clear();
        Ok(Self { table, notebooks: Mutex::default() })
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes()
    }

    pub fn megabytes(&self) -> usize {
        self.bytes() / MEGABYTE
    }

    /// Clears in place: the allocator would keep what one search's thread frees from the next.
    pub fn forget(&self) {
        let mut notebooks = self.notebooks.lock().unwrap_or_else(PoisonError::into_inner);
        if !notebooks.is_empty() {
            notebooks.iter_mut().for_each(ThreadData::clear);
            self.table.clear();
        }
    }

    pub fn search(&self, task: &Task, threads: usize, on_report: &mut dyn FnMut(Report)) -> Report {
        let mut notebooks = self.notebooks.lock().unwrap_or_else(PoisonError::into_inner);
        notebooks.resize_with(threads, ThreadData::default);
        search::search(task, &self.table, &mut notebooks, on_report)
    }
}

/// `None` where the system does not say.
fn free_megabytes() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(container) / MEGABYTE as u64).filter(|&free| free > 0)
}
