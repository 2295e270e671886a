//! The life cycle of the tables: each is opened or solved when it is first needed.

#[cfg(not(target_family = "wasm"))]
mod bulk;
mod cache;
mod job;
mod library;
mod registry;
mod size;
mod state;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::host::{self, Host};
use crate::position::Position;
use crate::tablebase::{Table, TableError, TableId};
#[cfg(not(target_family = "wasm"))]
pub use bulk::expect_probes;
pub use cache::Cache;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub use cache::Delegate;
use job::Job;
pub use library::Tablebase;
use registry::{Effort, Registry};
pub use size::is_solved_at_first_use;
pub use state::{Notice, TableState};

/// How often a wait looks for its table.
const POLL: Duration = Duration::from_millis(2);

/// How long quitting waits for a table that is being written.
const GRACE: Duration = Duration::from_millis(1200);

/// The value of the option `Tablebase`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum TableSource {
    #[default]
    Auto,
    Off,
    /// This file for the positions that it holds, and as `Auto` for all others.
    File(PathBuf),
}

/// A handle to the tables of one engine. Its clones share them.
#[derive(Clone)]
pub struct Tables(Arc<Mutex<Registry>>);

impl Default for Tables {
    fn default() -> Tables {
        Tables::new(host::for_target())
    }
}

impl Tables {
    pub fn new(host: Arc<dyn Host>) -> Tables {
        Tables(Arc::new(Mutex::new(Registry::new(Cache::new(host)))))
    }

    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn delegate_solving(&self, delegate: Delegate) {
        self.registry().cache.delegate = Some(delegate);
    }

    /// A bad file is refused, and the old source stays.
    pub fn set_source(&self, source: TableSource) -> Result<(), TableError> {
        let file = match &source {
            TableSource::File(path) => Some(Arc::new(Table::open(&*self.host(), path)?)),
            TableSource::Auto | TableSource::Off => None,
        };
        self.registry().install(file, source == TableSource::Off);
        Ok(())
    }

    /// The table for a position. It is opened if the cache has it, and starts being solved if the
    /// game is quick to solve. Work for any other game is given up.
    pub fn request(&self, position: &Position) -> TableState {
        let mut registry = self.registry();
        registry.jobs.retain(|id, _| id.variant == position.variant().played_as());
        TableId::of(position).map_or(TableState::Unavailable, |id| registry.request_quick(id))
    }

    /// Whether [`Tables::wait`] would give a table. Nothing is solved to find out.
    pub fn has_table(&self, position: &Position) -> bool {
        TableId::of(position).is_ok_and(|id| self.registry().has_table(id))
    }

    /// Waits for what [`Tables::request`] starts, with all cores at work.
    pub fn wait(&self, position: &Position, mut progress: impl FnMut(u8)) -> Option<Arc<Table>> {
        self.wait_while(position, |percent| {
            progress(percent);
            true
        })
    }

    /// As [`Tables::wait`], but only as long as `is_patient`, which is told the progress.
    pub fn wait_while(
        &self,
        position: &Position,
        is_patient: impl FnMut(u8) -> bool,
    ) -> Option<Arc<Table>> {
        self.poll(position, || Ok(self.request(position)), is_patient).ok()
    }

    /// The table for a position, however long it takes to solve, or else why there is none.
    pub fn obtain(
        &self,
        position: &Position,
        mut progress: impl FnMut(u8),
    ) -> Result<Arc<Table>, TableError> {
        self.obtain_while(position, |percent| {
            progress(percent);
            true
        })
    }

    /// As [`Tables::obtain`], but only as long as `is_patient`, which is told the progress.
    pub fn obtain_while(
        &self,
        position: &Position,
        is_patient: impl FnMut(u8) -> bool,
    ) -> Result<Arc<Table>, TableError> {
        let id = TableId::of(position)?;
        self.poll(position, || self.registry().request(id, Effort::Any), is_patient)
    }

    /// Puts a question to what [`Tables::obtain`] gives, and to a new table if that is damaged.
    pub fn ask<T>(
        &self,
        position: &Position,
        mut progress: impl FnMut(u8),
        question: impl Fn(&Table) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        question(&*self.obtain(position, &mut progress)?).or_else(|error| {
            self.report_damage(position, &error);
            question(&*self.obtain(position, progress)?)
        })
    }

    fn poll(
        &self,
        position: &Position,
        request: impl Fn() -> Result<TableState, TableError>,
        mut is_patient: impl FnMut(u8) -> bool,
    ) -> Result<Arc<Table>, TableError> {
        let mut was_urgent = None;
        let table = loop {
            match request() {
                Ok(TableState::Ready(table)) => break Ok(table),
                Ok(TableState::Building { percent }) if is_patient(percent) => {}
                Ok(_) => break Err(TableError::Unfinished),
                Err(error) => break Err(error),
            }
            was_urgent.get_or_insert(self.registry().set_urgent(true));
            let id = TableId::of(position).ok();
            let deferred = id.and_then(|id| self.registry().jobs.get_mut(&id)?.deferred.take());
            deferred.map_or_else(|| self.host().sleep(POLL), |work| work());
        };
        was_urgent.inspect(|&urgent| self.set_urgent(urgent));
        table
    }

    /// The solver takes all cores while the client waits for it, and otherwise one.
    pub fn set_urgent(&self, urgent: bool) {
        self.registry().set_urgent(urgent);
    }

    /// A probe has failed. Its table is dropped, and that of the cache opened or rebuilt.
    pub fn report_damage(&self, position: &Position, error: &TableError) {
        if let Ok(id) = TableId::of(position) {
            self.registry().report_damage(id, error);
        }
    }

    /// The tables of the cache that are open, or have just been built.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn ready(&self) -> Vec<TableId> {
        self.registry().ready()
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        self.registry().take_notices()
    }

    /// For a library, which has no client to tell.
    pub fn log_notices(&self) {
        for notice in self.take_notices() {
            match notice {
                Notice::Info(text) => log::info!("{text}"),
                Notice::Fault(text) => log::warn!("{text}"),
            }
        }
    }

    /// For the end of input: finishes and saves what is being built, so that the next run has it.
    pub fn finish(&self, tell: &mut dyn FnMut(&str)) {
        self.set_urgent(true);
        let (host, jobs) = (self.host(), std::mem::take(&mut self.registry().jobs));
        for (id, job) in jobs.iter().filter(|(_, job)| job.is_running()) {
            tell(&format!("finishing the table of {id} for next time"));
            while job.is_running() {
                host.sleep(POLL);
            }
        }
        for notice in self.take_notices() {
            if let Notice::Fault(fault) = notice {
                tell(&fault);
            }
        }
    }

    /// For `quit`: stops building, and waits only for a write that has begun.
    pub fn abandon(&self) {
        let (host, jobs) = (self.host(), std::mem::take(&mut self.registry().jobs));
        let started = host.now();
        jobs.values().for_each(|job| job.workers.cancel());
        while jobs.values().any(Job::is_running) && host.since(started) < GRACE {
            host.sleep(POLL);
        }
    }

    fn host(&self) -> Arc<dyn Host> {
        Arc::clone(&self.registry().cache.host)
    }

    fn registry(&self) -> MutexGuard<'_, Registry> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}
