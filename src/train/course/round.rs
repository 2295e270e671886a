use serde::{Deserialize, Serialize};

/// What came of a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    /// The names of its files of games.
    pub files: Vec<String>,
    pub games: u64,
    pub nodes: u64,
    /// Those of this round and earlier ones that were fitted.
    pub positions: u64,
    /// That of the best fit from nothing.
    pub decay: f32,
    /// Whether the network that was tested is the course's first one, fitted further.
    pub is_refined: bool,
    pub width: usize,
    pub loss: f64,
    /// How many pairs against the best so far earned 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    pub is_kept: bool,
    /// What the fits and the test took.
    pub closing_seconds: f32,
}
