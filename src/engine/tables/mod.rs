//! The life cycle of the tables: each is opened or solved when it is first needed.

mod cache;
mod job;
mod library;
mod state;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use crate::host::{self, Host};
use crate::position::Position;
use crate::tablebase::{Table, TableError, TableId};
pub use cache::Cache;
use job::Job;
pub use library::Tablebase;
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
    pub fn delegate_solving(&self, delegate: cache::Delegate) {
        self.registry().cache.delegate = Some(delegate);
    }

    /// A bad file is refused, and the old source stays.
    pub fn set_source(&self, source: TableSource) -> Result<(), TableError> {
        let file = match &source {
            TableSource::File(path) => Some(Arc::new(Table::open(&*self.host(), path)?)),
            TableSource::Auto | TableSource::Off => None,
        };
        self.install(file, source == TableSource::Off);
        Ok(())
    }

    /// `file` serves the positions that it holds.
    fn install(&self, file: Option<Arc<Table>>, is_off: bool) {
        let mut registry = self.registry();
        registry.is_off = is_off;
        if is_off || file.is_some() {
            registry.jobs.clear();
            registry.settled.clear();
        }
        registry.file = file;
    }

    /// The table for a position, which is opened or starts being built if need be. Work for any
    /// other game is given up.
    pub fn request(&self, position: &Position) -> TableState {
        let mut registry = self.registry();
        registry.jobs.retain(|id, _| id.variant == position.variant().played_as());
        match TableId::of(position) {
            Ok(id) if !registry.is_off => registry.request(id),
            _ => TableState::Unavailable,
        }
    }

    /// Waits for the table of a position, with all cores at work.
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
        mut is_patient: impl FnMut(u8) -> bool,
    ) -> Option<Arc<Table>> {
        let mut was_urgent = None;
        let table = loop {
            match self.request(position) {
                TableState::Ready(table) => break Some(table),
                TableState::Building { percent } if is_patient(percent) => {}
                TableState::Building { .. } | TableState::Unavailable => break None,
            }
            was_urgent.get_or_insert(self.registry().set_urgent(true));
            let id = TableId::of(position).ok();
            let deferred = id.and_then(|id| self.registry().jobs.get_mut(&id)?.deferred.take());
            deferred.map_or_else(|| self.host().sleep(POLL), |work| work());
        };
        was_urgent.inspect(|&urgent| self.set_urgent(urgent));
        table
    }

    /// Puts a question to the table of a position, and once more to a new one if that is damaged.
    pub fn ask<T>(
        &self,
        position: &Position,
        mut progress: impl FnMut(u8),
        question: impl Fn(&Table) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        TableId::of(position)?;
        let mut table = || self.wait(position, &mut progress).ok_or(TableError::Unfinished);
        question(&*table()?).or_else(|error| {
            self.report_damage(position, &error);
            question(&*table()?)
        })
    }

    /// The solver takes all cores while the client waits for it, and otherwise one.
    pub fn set_urgent(&self, urgent: bool) {
        self.registry().set_urgent(urgent);
    }

    /// A probe has failed. Its table is dropped, and that of the cache opened or rebuilt.
    pub fn report_damage(&self, position: &Position, error: &TableError) {
        let Ok(id) = TableId::of(position) else { return };
        let mut registry = self.registry();
        let file = registry.file.take_if(|file| file.id() == id);
        // Several threads may meet the same damage.
        if registry.settled.remove(&id).is_some() || file.is_some() {
            registry.notify(Notice::Fault(error.to_string()));
            registry.start(id);
        }
    }

    /// The tables of the cache that are open, or have just been built.
    #[cfg(feature = "web")]
    pub fn ready(&self) -> Vec<TableId> {
        let mut registry = self.registry();
        let mut known: Vec<_> =
            registry.jobs.keys().chain(registry.settled.keys()).copied().collect();
        known.retain(|&id| matches!(registry.request(id), TableState::Ready(_)));
        known
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        self.registry().notices.1.try_iter().collect()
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

struct Registry {
    cache: Cache,
    is_off: bool,
    /// The table that the option names.
    file: Option<Arc<Table>>,
    is_urgent: bool,
    jobs: HashMap<TableId, Job>,
    /// What is ready, or could not be built.
    settled: HashMap<TableId, TableState>,
    notices: (Sender<Notice>, Receiver<Notice>),
}

impl Registry {
    fn new(cache: Cache) -> Registry {
        Registry {
            cache,
            is_off: false,
            file: None,
            is_urgent: false,
            jobs: HashMap::new(),
            settled: HashMap::new(),
            notices: crossbeam_channel::unbounded(),
        }
    }

    fn request(&mut self, id: TableId) -> TableState {
        if let Some(file) = self.file.as_ref().filter(|file| file.id() == id) {
            return TableState::Ready(Arc::clone(file));
        }
        if let Some(state) = self.settled.get(&id) {
            return state.clone();
        }
        let state = match self.jobs.get(&id) {
            Some(job) => job.poll(),
            None => self.open_or_start(id),
        };
        match state {
            TableState::Building { .. } => return state,
            TableState::Ready(_) => {}
            TableState::Unavailable => {
                self.notify(Notice::Fault(TableError::Unfinished.to_string()))
            }
        }
        self.jobs.remove(&id);
        self.settled.insert(id, state.clone());
        state
    }

    fn open_or_start(&mut self, id: TableId) -> TableState {
        // Nobody expects a file to hold the handicap games, but the wrong game is a mistake.
        let other_game = self.file.as_ref().filter(|file| file.id().variant != id.variant);
        if let Some(Err(error)) = other_game.map(|file| file.expect(id)) {
            self.notify(Notice::Fault(format!("{error}; using the cache instead")));
        }
        match self.cache.open(id) {
            Ok(Some(table)) => return TableState::Ready(Arc::new(table)),
            Ok(None) => self.notify(Notice::Info(format!("solving {id}"))),
            Err(error) => self.notify(Notice::Fault(format!("{error}; solving {id} again"))),
        }
        self.start(id);
        TableState::Building { percent: 0 }
    }

    fn start(&mut self, id: TableId) {
        self.jobs
            .insert(id, Job::start(id, self.cache.clone(), self.threads(), self.notices.0.clone()));
    }

    /// Returns the old setting.
    fn set_urgent(&mut self, urgent: bool) -> bool {
        let was_urgent = std::mem::replace(&mut self.is_urgent, urgent);
        if urgent != was_urgent {
            self.jobs.values().for_each(|job| job.workers.resize(self.threads()));
        }
        was_urgent
    }

    fn threads(&self) -> Option<usize> {
        (!self.is_urgent).then_some(1)
    }

    fn notify(&self, notice: Notice) {
        let _ = self.notices.0.send(notice);
    }
}
