//! The jobs that an engine can start.

use std::sync::Arc;
use std::time::Duration;

use super::analysis::Analysis;
use super::job::{Answer, Job, Outlet, Update};
use super::tables::TableState;
use super::think::{SearchRequest, Searcher};
use super::{Engine, bench};
use crate::position::Position;
use crate::search::mate::MateAnswer;
use crate::search::{Limits, Report};

impl Engine {
    pub(crate) fn start_search(&self, mut request: SearchRequest) -> Job {
        self.bound_if_in_place(&mut request);
        let fallback = Analysis::unsearched(&request.game, &request.limits.search_moves);
        self.snapshot().start(Answer::Move(fallback), move |engine, outlet| {
            Answer::Move(Searcher::new(engine, outlet, &request).decide())
        })
    }

    pub(crate) fn start_mate_search(&self, mut request: SearchRequest) -> Job {
        self.bound_if_in_place(&mut request);
        self.for_mates().start(Answer::Mate(MateAnswer::Unknown), move |engine, outlet| {
            Answer::Mate(Searcher::new(engine, outlet, &request).find_mate())
        })
    }

    /// Gives the table for `position` some time to be solved. `None` if there is nothing to wait for.
    pub(crate) fn start_preparing(&self, position: Position, patience: Duration) -> Option<Job> {
        let state = self.uses_table(position.variant()).then(|| self.tables.request(&position));
        let Some(TableState::Building { .. }) = state else { return None };
        Some(self.snapshot().start(Answer::Ready, move |engine, outlet| {
            engine.await_table(&position, patience, outlet);
            Answer::Ready
        }))
    }

    pub(crate) fn start_perft(&self, position: Position, depth: u32) -> Job {
        self.snapshot().start(Answer::Perft(None), move |engine, outlet| {
            let is_stopped = || {
                engine.host.yield_now();
                outlet.signals.is_stopped()
            };
            let Some(below) = depth.checked_sub(1) else { return Answer::Perft(Some(1)) };
            let counts = position.legal_moves().into_iter().map(|mv| {
                let leaves = position.after(mv).perft(below, &is_stopped)?;
                outlet.send(Update::Leaves(mv, leaves));
                Some(leaves)
            });
            Answer::Perft(counts.sum())
        })
    }

    pub(crate) fn start_bench(&self) -> Job {
        self.snapshot().start(Answer::Bench(Report::default()), |engine, outlet| {
            Answer::Bench(bench::run(engine.host(), outlet))
        })
    }

    fn start(
        self,
        fallback: Answer,
        work: impl FnOnce(&Self, &Outlet) -> Answer + Send + 'static,
    ) -> Job {
        let host = Arc::clone(&self.host);
        Job::spawn(&*host, fallback, Box::new(move |outlet| work(&self, outlet)))
    }

    /// Neither a stop nor a ponder hit can reach a job that runs in place, so it must end by itself.
    fn bound_if_in_place(&self, request: &mut SearchRequest) {
        if !self.host().has_threads() {
            request.limits = std::mem::take(&mut request.limits).bounded();
            if request.is_ponder {
                request.limits.nodes.get_or_insert(Limits::DEFAULT_NODES);
            }
        }
    }
}
