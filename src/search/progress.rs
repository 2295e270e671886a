//! The deepest iteration that any thread has completed, so that no other has to complete it too.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::root::RootMove;

#[derive(Clone, Default)]
pub struct Iteration {
    pub depth: u32,
    pub selective_depth: usize,
    /// Best first.
    pub moves: Vec<RootMove>,
}

#[derive(Default)]
pub struct Progress {
    deepest: Mutex<Iteration>,
    /// Its depth again, to be polled without the lock.
    depth: AtomicU32,
}

impl Progress {
    pub fn has_reached(&self, depth: u32) -> bool {
        self.depth.load(Relaxed) >= depth
    }

    pub fn publish(&self, iteration: Iteration) {
        let mut deepest = self.deepest.lock().unwrap_or_else(PoisonError::into_inner);
        if iteration.depth > deepest.depth {
            self.depth.store(iteration.depth, Relaxed);
            *deepest = iteration;
        }
    }

    /// The deepest iteration, if it is of `depth` or more.
    pub fn at_least(&self, depth: u32) -> Option<Iteration> {
        let deepest = self.deepest.lock().unwrap_or_else(PoisonError::into_inner);
        (deepest.depth >= depth).then(|| deepest.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_deeper_iteration_replaces_the_first() {
        let progress = Progress::default();
        for (depth, selective_depth) in [(3, 7), (5, 11), (5, 12), (4, 13)] {
            progress.publish(Iteration { depth, selective_depth, moves: Vec::new() });
        }
        let found = progress.at_least(4).unwrap();
        assert_eq!((found.depth, found.selective_depth), (5, 11));
        assert!(progress.has_reached(5));
        assert!(!progress.has_reached(6) && progress.at_least(6).is_none());
    }
}
