//! What one engine knows of its tables: which are open, which are being solved, which it lacks.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::cache::Cache;
use super::job::Job;
use super::{Notice, TableState, is_solved_at_first_use};
use crate::solver::Cost;
use crate::tablebase::{Table, TableError, TableId};
use crate::variant::Variant;

/// Each open table holds a file, and a program may go through thousands of games.
const MOST_OPEN: usize = 64;

/// How often the cache is searched for a missing table, which `raion solve` may make meanwhile.
const SEARCH_INTERVAL: Duration = Duration::from_secs(5);

/// Which tables may be solved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Those of a game that takes a few seconds.
    Quick,
    /// Any that fits in memory.
    Any,
}

pub struct Registry {
    pub cache: Cache,
    pub is_off: bool,
    /// The table that the option names.
    file: Option<Arc<Table>>,
    is_urgent: bool,
    pub jobs: HashMap<TableId, Job>,
    /// Each with what it was opened for, and the one that was used last in front.
    open: VecDeque<(TableId, Arc<Table>)>,
    /// When the cache is next searched for each table that it lacked.
    next_search: HashMap<TableId, Duration>,
    /// These are not tried again unasked.
    failed: HashSet<TableId>,
    is_quick: HashMap<Variant, bool>,
    /// The games for which `raion solve` has been considered.
    advised: HashSet<Variant>,
    notices: (Sender<Notice>, Receiver<Notice>),
}

impl Registry {
    pub fn new(cache: Cache) -> Registry {
        Registry {
            cache,
            is_off: false,
            file: None,
            is_urgent: false,
            jobs: HashMap::new(),
            open: VecDeque::new(),
            next_search: HashMap::new(),
            failed: HashSet::new(),
            is_quick: HashMap::new(),
            advised: HashSet::new(),
            notices: crossbeam_channel::unbounded(),
        }
    }

    /// `file` serves the positions that it holds.
    pub fn install(&mut self, file: Option<Arc<Table>>, is_off: bool) {
        if is_off || file.is_some() {
            self.jobs.clear();
            self.open.clear();
            self.next_search.clear();
            self.failed.clear();
        }
        (self.file, self.is_off) = (file, is_off);
    }

    /// A failure is a notice, and is told once.
    pub fn request_quick(&mut self, id: TableId) -> TableState {
        self.request(id, Effort::Quick).unwrap_or_else(|error| {
            self.notify(Notice::Fault(error.to_string()));
            self.failed.insert(id);
            TableState::Unavailable
        })
    }

    pub fn request(&mut self, id: TableId, effort: Effort) -> Result<TableState, TableError> {
        if self.is_off {
            return Ok(TableState::Unavailable);
        } else if let Some(table) = self.find_open(id) {
            return Ok(TableState::Ready(table));
        } else if let Some(job) = self.jobs.get(&id) {
            let Some(result) = job.poll() else {
                return Ok(TableState::Building { percent: job.workers.percent() });
            };
            self.jobs.remove(&id);
            return result.map(|table| TableState::Ready(self.keep(id, table)));
        }
        let damage = match self.search_cache(id) {
            Ok(Some(table)) => return Ok(TableState::Ready(table)),
            other => other.err(),
        };
        let fits =
            (effort == Effort::Any || self.solves_unasked(id)).then(|| self.cache.check_memory(id));
        if let Some(Ok(())) = fits {
            self.notify(match damage {
                Some(error) => Notice::Fault(format!("{error}; solving {id} again")),
                None => Notice::Info(format!("solving {id}")),
            });
            self.start(id);
            return Ok(TableState::Building { percent: 0 });
        }
        damage.inspect(|error| self.notify(Notice::Fault(error.to_string())));
        fits.transpose()?;
        self.advise(id.variant);
        Ok(TableState::Unavailable)
    }

    /// Whether [`Registry::request_quick`] has the table, or will have.
    pub fn has_table(&mut self, id: TableId) -> bool {
        if self.is_off {
            return false;
        }
        self.find_open(id).is_some()
            || self.jobs.contains_key(&id)
            || self.solves_unasked(id) && self.cache.check_memory(id).is_ok()
            || self.search_cache(id).is_ok_and(|table| table.is_some())
    }

    /// Drops the table that a probe has found damaged, and starts on another if that is quick.
    pub fn report_damage(&mut self, id: TableId, error: &TableError) {
        if self.file.take_if(|file| file.id().covers(id)).is_none() {
            let count = self.open.len();
            self.open.retain(|(_, table)| !table.id().covers(id));
            // Several threads may meet the same damage.
            if self.open.len() == count {
                return;
            }
            // A large file is checked only in part when it is opened, and would pass again.
            self.next_search.insert(id, Duration::MAX);
        }
        self.notify(Notice::Fault(error.to_string()));
        if self.solves_unasked(id) {
            self.start(id);
        }
    }

    /// The tables of the cache that are open, or have just been built.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn ready(&mut self) -> Vec<TableId> {
        for id in self.jobs.keys().copied().collect::<Vec<_>>() {
            self.request_quick(id);
        }
        self.open.iter().map(|&(id, _)| id).collect()
    }

    /// Returns the old setting.
    pub fn set_urgent(&mut self, urgent: bool) -> bool {
        let was_urgent = std::mem::replace(&mut self.is_urgent, urgent);
        if urgent != was_urgent {
            self.jobs.values().for_each(|job| job.workers.resize(self.threads()));
        }
        was_urgent
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        self.notices.1.try_iter().collect()
    }

    fn find_open(&mut self, id: TableId) -> Option<Arc<Table>> {
        if let Some(file) = self.file.as_ref().filter(|file| file.id().covers(id)) {
            return Some(Arc::clone(file));
        }
        let serves = |(key, table): &(TableId, Arc<Table>)| {
            key.variant == id.variant && (*key == id || table.id().covers(id))
        };
        let entry = self.open.remove(self.open.iter().position(serves)?)?;
        self.open.push_front(entry);
        Some(Arc::clone(&self.open[0].1))
    }

    fn search_cache(&mut self, id: TableId) -> Result<Option<Arc<Table>>, TableError> {
        let now = self.cache.host.now();
        match self.next_search.get(&id) {
            Some(&next) if now < next => return Ok(None),
            Some(_) => {}
            None => self.warn_of_other_game(id),
        }
        let found = self.cache.open(id);
        // A bad file is told of once.
        let next = if found.is_ok() { now + SEARCH_INTERVAL } else { Duration::MAX };
        self.next_search.insert(id, next);
        Ok(found?.map(|table| self.keep(id, table)))
    }

    /// Nobody expects a file to hold the handicap games, but the wrong game is a mistake.
    fn warn_of_other_game(&mut self, id: TableId) {
        let other_game = self.file.as_ref().filter(|file| !file.id().is_of(id.variant));
        if let Some(Err(error)) = other_game.map(|file| file.expect(id))
            && self.solves_unasked(id)
        {
            self.notify(Notice::Fault(format!("{error}; using the cache instead")));
        }
    }

    fn keep(&mut self, id: TableId, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        self.next_search.remove(&id);
        self.open.truncate(MOST_OPEN - 1);
        self.open.push_front((id, Arc::clone(&table)));
        table
    }

    fn solves_unasked(&mut self, id: TableId) -> bool {
        let is_quick = || is_solved_at_first_use(id.variant);
        !self.failed.contains(&id) && *self.is_quick.entry(id.variant).or_insert_with(is_quick)
    }

    /// Tells of `raion solve` once, if that could solve the game here.
    fn advise(&mut self, variant: Variant) {
        if !self.advised.insert(variant) {
            return;
        }
        let Ok(whole) = TableId::of_game(variant) else { return };
        if whole.is_within_reach()
            && let Some(free) = self.cache.host.free_memory()
            && !Cost::is_quick(whole)
            && let cost = Cost::of(whole)
            && cost.check(Some(free)).is_ok()
        {
            self.notify(Notice::Info(format!(
                "{variant} is not solved yet; `raion solve` could give perfect play ({cost})"
            )));
        }
    }

    fn start(&mut self, id: TableId) {
        self.next_search.remove(&id);
        if self.cache.delegate.is_some() {
            // There an open table is held in memory, which the solver needs.
            self.open.retain(|(open, _)| open.variant == id.variant);
        }
        let job = Job::start(id, self.cache.clone(), self.threads(), self.notices.0.clone());
        self.jobs.insert(id, job);
    }

    fn threads(&self) -> Option<usize> {
        (!self.is_urgent).then_some(1)
    }

    fn notify(&self, notice: Notice) {
        let _ = self.notices.0.send(notice);
    }
}
