//! Helper threads that outlive their work, so that the next move need not start them again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{STACK_BYTES, Work};

/// A rayon pool has a fixed size, and queues what it has no thread for. But helpers must all run at
/// once, for any number of engines, so each borrows a pool of one thread.
static IDLE: Mutex<Vec<ThreadPool>> = Mutex::new(Vec::new());

/// As [`Host::scope`](super::Host::scope). A helper's panic becomes the caller's.
pub fn scope<'a>(helpers: &mut dyn Iterator<Item = Work<'a>>, lead: &mut dyn FnMut()) {
    let Some((work, thread)) = helpers.next().and_then(|work| Some((work, borrow_thread()?)))
    else {
        return lead();
    };
    thread.in_place_scope(|pool| {
        pool.spawn(|_| work());
        scope(helpers, lead);
        wait_for(&thread);
    });
    idle().push(thread);
}

/// For the child of a `fork`, which has the pools but not their threads.
#[cfg(feature = "python")]
pub fn forget_idle_threads() {
    idle().drain(..).for_each(std::mem::forget);
}

fn borrow_thread() -> Option<ThreadPool> {
    let start = || {
        let builder = ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES);
        let started = builder.thread_name(|_| "helper".into()).build();
        started.inspect_err(|error| log::warn!("working with fewer threads: {error}")).ok()
    };
    let reused = idle().pop();
    reused.or_else(start)
}

/// Blocks until `thread` has done what it was given. While rayon's own wait lasts, a caller that is
/// a rayon worker runs other jobs, which could be more searches, or need a lock that it holds.
fn wait_for(thread: &ThreadPool) {
    let (done, wait) = crossbeam_channel::bounded::<()>(0);
    thread.spawn(move || drop(done));
    let _ = wait.recv();
}

fn idle() -> MutexGuard<'static, Vec<ThreadPool>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::thread;
    use std::time::Duration;

    use super::*;

    #[test]
    fn helpers_work_at_once_and_their_threads_serve_again() {
        let (barrier, threads) = (Barrier::new(4), Mutex::new(HashSet::new()));
        let meet = || {
            threads.lock().unwrap().insert(thread::current().id());
            barrier.wait();
        };
        for _ in 0..100 {
            scope(&mut (0..3).map(|_| Box::new(meet) as Work), &mut || _ = barrier.wait());
        }
        assert!((3..150).contains(&threads.into_inner().unwrap().len()));
    }

    #[test]
    fn several_callers_each_get_all_their_helpers() {
        let barrier = Barrier::new(3 * 20);
        let leaders = Mutex::new(0);
        let meet = || {
            let is_leader = barrier.wait().is_leader();
            *leaders.lock().unwrap() += usize::from(is_leader);
        };
        thread::scope(|callers| {
            for _ in 0..3 {
                callers.spawn(|| scope(&mut (0..20).map(|_| Box::new(meet) as Work), &mut || ()));
            }
        });
        assert_eq!(leaders.into_inner().unwrap(), 1);
    }

    #[test]
    fn a_rayon_worker_runs_no_other_job_while_it_waits() {
        let (callers, lock) = (ThreadPoolBuilder::new().num_threads(1).build(), Mutex::new(()));
        let search = || {
            let _held = lock.try_lock().expect("the other search is not under way");
            let helper = || thread::sleep(Duration::from_millis(5));
            scope(&mut std::iter::once(Box::new(helper) as Work), &mut || ());
        };
        callers.unwrap().join(search, search);
    }

    #[test]
    fn a_panic_reaches_the_caller_once_every_helper_is_done() {
        for is_the_leads in [false, true] {
            let is_done = AtomicBool::new(false);
            let slow = || {
                thread::sleep(Duration::from_millis(20));
                is_done.store(true, Relaxed);
            };
            let helpers: [Work; 2] = [Box::new(|| assert!(is_the_leads)), Box::new(slow)];
            let run = || scope(&mut helpers.into_iter(), &mut || assert!(!is_the_leads));
            assert!(catch_unwind(AssertUnwindSafe(run)).is_err() && is_done.load(Relaxed));
        }
    }
}
