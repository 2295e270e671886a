//! The threads that work on one job, and the handle by which others steer them.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

/// Runs tasks in parallel. Any thread may resize it, cancel it or ask for its progress.
#[derive(Debug)]
pub struct Workers {
    threads: AtomicUsize,
    is_cancelled: AtomicBool,
    percent: AtomicU8,
}

impl Workers {
    pub fn new(threads: usize) -> Workers {
        Workers { threads: threads.into(), is_cancelled: false.into(), percent: 0.into() }
    }

    pub fn all_cores() -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }

    /// Takes effect within a ply of the solver.
    pub fn resize(&self, threads: usize) {
        self.threads.store(threads, Relaxed);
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
    pub(super) fn report(&self, percent: usize) {
        self.percent.fetch_max(percent.min(99) as u8, Relaxed);
    }

    /// The results in the order of the tasks, or `None` if the work was cancelled.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Option<Vec<R>> {
        let tasks: Vec<_> = tasks.into_iter().enumerate().collect();
        let threads = self.threads.load(Relaxed).min(tasks.len());
        let queue = Mutex::new(tasks.into_iter());
        let next_task = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let serve = |rank: usize| {
            let mut results = Vec::new();
            while (rank == 0 || rank < self.threads.load(Relaxed)) && !self.is_cancelled() {
                let Some((number, task)) = next_task() else { break };
                results.push((number, work(task)));
            }
            results
        };
        let mut results = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let hire = |rank| thread::Builder::new().spawn_scoped(scope, move || serve(rank)).ok();
            let helpers: Vec<_> = (1..threads).filter_map(hire).collect();
            let mut results = serve(0);
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            results
        });
        results.sort_by_key(|&(number, _)| number);
        (!self.is_cancelled()).then(|| results.into_iter().map(|(_, result)| result).collect())
    }
}
