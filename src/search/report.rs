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
