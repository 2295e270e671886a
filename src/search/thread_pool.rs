//! Lazy SMP: every thread searches the same root, and they help each other through the
//! transposition table.

use super::deepening::Role;
use super::task::SharedState;
use super::worker::{ThreadData, Worker};
use super::{Report, Task, TranspositionTable};
use crate::eval::Evaluated;
use crate::host::Work;
use crate::position::{Board, with_hot_board};

/// The search threads, each with the histories that it keeps from one search to the next.
///
/// The first is the caller's. The host lends the others for one search at a time.
#[derive(Default)]
pub struct ThreadPool {
    threads: Vec<ThreadData>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        let mut pool = Self::default();
        pool.resize(threads);
        pool
    }

    pub fn is_empty(&self) -> bool {
        self.threads.is_empty()
    }

    pub fn resize(&mut self, threads: usize) {
        self.threads.resize_with(threads, ThreadData::default);
    }

    /// Clears in place: the allocator would keep what one search's thread frees from the next.
    pub fn clear(&mut self) {
        self.threads.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches on every thread. Reports each iteration but the last, which it returns.
    pub fn search(
        &mut self,
        task: &Task,
        table: &TranspositionTable,
        on_report: &mut dyn FnMut(Report),
    ) -> Report {
        let (main, others) = self.threads.split_first_mut().expect("there is at least one thread");
        let shared = &SharedState::new(task, table, !others.is_empty());
        table.start_search();

        let others = others.iter_mut().take_while(|_| !shared.must_halt());
        let mut helpers =
            others.map(|data| Box::new(move || drop(run(shared, data, Role::Helper))) as Work);
        let mut report = Report::default();
        task.timer.host().scope(&mut helpers, &mut || {
            let _guard = StopHelpers(shared);
            report = run(shared, main, Role::Leader(on_report));
        });
        report
    }
}

fn run(shared: &SharedState, data: &mut ThreadData, mut role: Role) -> Report {
    let position = shared.task.game.position();
    with_hot_board!(position, |board| deepen(board, shared, data, &mut role))
        .or_else(|| position.with_universal_board(|board| deepen(board, shared, data, &mut role)))
        .expect("the universal ruleset searches anything")
}

pub(super) fn deepen<R: Evaluated>(
    board: &Board<R>,
    shared: &SharedState,
    data: &mut ThreadData,
    role: &mut Role,
) -> Option<Report> {
    Some(Worker::new(board.ruleset(), shared, data)?.deepen(board, role))
}

/// Ends the helpers' search when the leader's ends, even by a panic.
struct StopHelpers<'a>(&'a SharedState<'a>);

impl Drop for StopHelpers<'_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}
