//! The threads that work on one job, and the handle by which others steer them.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use crate::host::{Blob, Host, Work};
use crate::tablebase::TableError;

/// Copies bytes to memory that can be given back, for a solver whose own never shrinks.
pub type Stash = fn(&[u8]) -> Box<dyn Blob>;

/// Runs tasks in parallel. Any thread may resize it, cancel it or ask for its progress.
pub struct Workers {
    host: Arc<dyn Host>,
    pub stash: Option<Stash>,
    threads: AtomicUsize,
    is_cancelled: AtomicBool,
    stage: Mutex<Range<usize>>,
    percent: AtomicU8,
}

impl Workers {
    /// `None` means a thread for each core.
    pub fn new(host: Arc<dyn Host>, threads: Option<usize>) -> Workers {
        let threads = threads.or_else(|| host.cores()).unwrap_or(1).into();
        Workers {
            host,
            stash: None,
            threads,
            is_cancelled: false.into(),
            stage: Mutex::new(0..100),
            percent: 0.into(),
        }
    }

    /// Takes effect within a ply of the solver.
    pub fn resize(&self, threads: Option<usize>) {
        self.threads.store(threads.or_else(|| self.host.cores()).unwrap_or(1), Relaxed);
    }

    /// Ends the job after the tasks that are under way.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub fn percent(&self) -> u8 {
        self.percent.load(Relaxed)
    }

    pub fn free_memory(&self) -> Option<u64> {
        self.host.free_memory()
    }

    /// From now on, what is reported is the progress through this part of the whole.
    pub fn begin_stage(&self, percent: Range<usize>) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = percent;
        self.report(0);
    }

    /// Progress never goes back, and is complete only when the job is.
    pub fn report(&self, percent: usize) {
        let stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner).clone();
        self.percent.fetch_max((stage.start + stage.len() * percent / 100).min(99) as u8, Relaxed);
    }

    /// The results in the order of the tasks, unless the work is cancelled.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>, TableError> {
        let slots: Vec<_> = tasks.into_iter().map(|task| Mutex::new((Some(task), None))).collect();
        self.for_each(slots.len(), &|number| {
            let (task, result) = &mut *slots[number].lock().unwrap_or_else(PoisonError::into_inner);
            *result = task.take().map(&work);
        });
        let results = slots.into_iter().map(|slot| slot.into_inner().ok()?.1);
        results
            .collect::<Option<_>>()
            .filter(|_| !self.is_cancelled())
            .ok_or(TableError::Unfinished)
    }

    /// For the steps of a long task, between some of which a host of coroutines may do other work.
    #[inline(always)]
    pub(super) fn pause_at(&self, step: usize) {
        if step.is_multiple_of(64) {
            self.host.yield_now();
        }
    }

    /// Not generic, so that it is compiled once for all kinds of task.
    fn for_each(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let serve = &|rank: usize| {
            while (rank == 0 || rank < self.threads.load(Relaxed)) && !self.is_cancelled() {
                match next.fetch_add(1, Relaxed) {
                    number if number < count => work(number),
                    _ => break,
                }
                self.host.yield_now();
            }
        };
        // If the host refuses a thread, the others do its share.
        let ranks = 1..self.threads.load(Relaxed).min(count);
        let mut helpers = ranks.map(|rank| Box::new(move || serve(rank)) as Work);
        self.host.scope(&mut helpers, &mut || serve(0));
    }
}
