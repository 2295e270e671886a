//! The threads that work on one job, and the handle by which others steer them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use crate::host::{Host, Work};

/// Runs tasks in parallel. Any thread may resize it, cancel it or ask for its progress.
pub struct Workers {
    host: Arc<dyn Host>,
    threads: AtomicUsize,
    is_cancelled: AtomicBool,
    percent: AtomicU8,
}

impl Workers {
    /// `None` means a thread for each core.
    pub fn new(host: Arc<dyn Host>, threads: Option<usize>) -> Workers {
        let threads = threads.or_else(|| host.cores()).unwrap_or(1).into();
        Workers { host, threads, is_cancelled: false.into(), percent: 0.into() }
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

    /// Progress never goes back, and is complete only when the job is.
    pub fn report(&self, percent: usize) {
        self.percent.fetch_max(percent.min(99) as u8, Relaxed);
    }

    /// The results in the order of the tasks, or `None` if the work was cancelled.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Option<Vec<R>> {
        let slots: Vec<_> = tasks.into_iter().map(|task| Mutex::new((Some(task), None))).collect();
        self.for_each(slots.len(), &|number| {
            let (task, result) = &mut *slots[number].lock().unwrap_or_else(PoisonError::into_inner);
            *result = task.take().map(&work);
        });
        if self.is_cancelled() {
            return None;
        }
        slots.into_iter().map(|slot| slot.into_inner().ok()?.1).collect()
    }

    /// For the steps of a long task, between which a host of coroutines may do other work.
    pub(super) fn in_turn<T>(&self, steps: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        steps.inspect(|_| self.host.yield_now())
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
