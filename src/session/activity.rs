//! A running job, and when the client may have its answer.

use std::time::Duration;

use super::{Event, Notation};
use crate::engine::{Answer, Job};
use crate::search::Clock;
use crate::types::{ByColor, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waits for the table, before `IsReady` is answered.
    Preparing,
    /// Ends by itself.
    Bounded,
    /// May never end, but answers if it does.
    Unbounded,
    /// Answers only after a stop.
    Infinite,
    /// Answers only after a stop, or after a ponder hit that leaves it bounded.
    Pondering {
        has_limit: bool,
    },
    Stopping,
}

impl Phase {
    /// Whether it may take the client's word to end it.
    pub fn is_open_ended(self) -> bool {
        self.withholds_answer() || self == Self::Unbounded
    }

    fn withholds_answer(self) -> bool {
        matches!(self, Self::Infinite | Self::Pondering { .. })
    }
}

pub struct Activity {
    pub job: Job,
    pub phase: Phase,
    /// The job's answer, from when it is ready until it may be given.
    pub held: Option<Answer>,
    /// Whose clock a ponder hit starts.
    pub turn: Color,
    pub notation: Notation,
}

impl Activity {
    pub fn stop(&mut self) {
        self.job.signals.stop();
        self.phase = Phase::Stopping;
    }

    pub fn ponder_hit(&mut self, now: Duration, clocks: Option<ByColor<Clock>>) {
        if let Phase::Pondering { has_limit } = self.phase {
            self.job.signals.ponder_hit(now, clocks.map(|clocks| clocks[self.turn]));
            self.phase =
                if has_limit || clocks.is_some() { Phase::Bounded } else { Phase::Infinite };
        }
    }

    pub fn may_answer(&self) -> bool {
        self.held.is_some() && !self.phase.withholds_answer()
    }

    pub fn into_answer(self) -> Option<Event> {
        let notation = self.notation;
        Some(match self.held? {
            Answer::Move(analysis) => Event::Decided {
                decision: analysis.decision,
                ponder: analysis.ponder_move(),
                notation,
            },
            Answer::Mate(answer) => Event::Mate(answer, notation),
            Answer::Perft(Some(leaves)) => Event::PerftDone(leaves),
            Answer::Perft(None) => Event::Note("perft was stopped".into()),
            Answer::Bench(total) => Event::BenchDone(total),
            Answer::Ready => Event::Ready,
        })
    }
}
