use std::time::Duration;

use crate::types::{Move, Score};

/// A move, the best play after it, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The value of the first move for the player who makes it.
    pub score: Score,
    /// Legal moves, from the position that was asked about.
    pub moves: Vec<Move>,
}

/// The progress of a search, as [`Engine::search_with`](crate::Engine::search_with) tells it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last iteration that was completed, in plies.
    pub depth: u32,
    /// The most plies that any line was followed.
    pub selective_depth: u32,
    /// Best first.
    pub lines: Vec<Line>,
    /// The moves that the search has made, on all threads.
    pub nodes: u64,
    /// The time since the search was asked for.
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_full: u32,
    /// The probes of a table.
    pub table_hits: u64,
}

impl Report {
    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }
}
