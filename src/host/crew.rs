//! Helper threads that outlive their work, so that the next move need not start them again.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, mem, thread};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::{STACK_BYTES, Work};

/// A thread that has had no work for so long ends.
const PATIENCE: Duration = Duration::from_secs(600);

/// It holds nothing, so an errand can be sent only to a thread that is waiting for one.
static IDLE: LazyLock<(Sender<Errand>, Receiver<Errand>)> = LazyLock::new(|| bounded(0));

struct Errand {
    /// Comes first, and so is dropped first.
    work: Work<'static>,
    outcome: Sender<thread::Result<()>>,
}

/// As [`Host::scope`](super::Host::scope). A helper's panic becomes the caller's.
pub fn scope<'a>(helpers: &mut dyn Iterator<Item = Work<'a>>, lead: &mut dyn FnMut()) {
    let (outcome, outcomes) = unbounded();
    let led = catch_unwind(AssertUnwindSafe(move || {
        for work in helpers {
            // SAFETY: `outcomes` is read to its end below, even after a panic. That end comes when
            // every errand has dropped its sender, and by then each has dropped its work.
            let work = unsafe { mem::transmute::<Work<'a>, Work<'static>>(work) };
            if let Err(error) = start(Errand { work, outcome: outcome.clone() }) {
                log::warn!("working with fewer threads: {error}");
                break;
            }
        }
        lead();
    }));
    let helped: Vec<_> = outcomes.iter().collect();
    if let Some(panic) = [led].into_iter().chain(helped).find_map(Result::err) {
        resume_unwind(panic);
    }
}

fn start(errand: Errand) -> io::Result<()> {
    let Err(refused) = IDLE.0.try_send(errand) else { return Ok(()) };
    let serve = || {
        let later = std::iter::from_fn(|| IDLE.1.recv_timeout(PATIENCE).ok());
        for Errand { work, outcome } in [refused.into_inner()].into_iter().chain(later) {
            drop(outcome.send(catch_unwind(AssertUnwindSafe(work))));
        }
    };
    thread::Builder::new().name("helper".into()).stack_size(STACK_BYTES).spawn(serve).map(drop)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::sync::{Barrier, Mutex};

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
