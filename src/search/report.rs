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

/// The state of a search, as a client is told of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub depth: u32,
    pub selective_depth: u32,
    /// Best first.
    pub lines: Vec<Line>,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_full: u32,
    pub table_hits: u64,
}

impl Report {
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }
}
