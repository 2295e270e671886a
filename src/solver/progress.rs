//! How far an analysis has come.

use super::retrograde::SPARSE_RATIO;
use super::space::Space;
use crate::types::Score;

/// About how many dense rounds a game is worth.
const EXPECTED_ROUNDS: f64 = 36.0;

#[derive(Default)]
pub struct Progress {
    rounds: f64,
}

impl Progress {
    /// Tells the workers of a ply that has found a `loss` in so many blocks.
    pub fn advance(&mut self, space: &Space, loss: Score, blocks: usize) {
        log::debug!("{blocks} blocks have a value of {loss}");
        let share = blocks as f64 / space.layout.block_count() as f64;
        self.rounds += (share * SPARSE_RATIO as f64).min(1.0);
        let percent = 100.0 * self.rounds / EXPECTED_ROUNDS.max(self.rounds + 2.0);
        space.workers.report(percent as usize);
    }
}
