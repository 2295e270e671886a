use std::time::Duration;

use crate::types::Move;

/// When a search ends: at the first limit that it reaches. Zero never means unlimited.
///
/// The default is no limit. A search that has a [`StopHandle`](crate::StopHandle) then runs until
/// it is stopped, and one that nobody can stop ends after [`Limits::DEFAULT_NODES`].
///
/// ```
/// use std::time::Duration;
///
/// let mut limits = raion::Limits::default();
/// limits.depth = Some(12);
/// limits.move_time = Some(Duration::from_millis(100));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The moves that the search may make.
    pub nodes: Option<u64>,
    /// The time to spend on this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, from which the search takes what it sees fit.
    pub clock: Option<Clock>,
    /// The only moves to consider; all of them if empty.
    pub search_moves: Vec<Move>,
}

impl Limits {
    /// Where a search ends that has no limit, and that nobody can stop.
    pub const DEFAULT_NODES: u64 = 1_000_000;

    /// These limits, with one on nodes if nothing else would end a search.
    pub(crate) fn bounded(mut self) -> Self {
        if !self.is_bounded() {
            self.nodes = Some(Self::DEFAULT_NODES);
        }
        self
    }

    pub(crate) fn is_bounded(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.is_timed()
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }
}

/// One player's clock. A move may take `remaining` plus `byoyomi`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The main time that is left.
    pub remaining: Duration,
    /// What each later move adds to the main time.
    pub increment: Duration,
    /// What each move may take once the main time is spent.
    pub byoyomi: Duration,
    /// The moves to make before the main time is refilled.
    pub moves_to_go: Option<u32>,
}
