//! Finds puzzles along games that are played for the purpose.

mod by_search;
mod by_table;

use fastrand::Rng;

pub use by_table::TableComposer;

use super::{Puzzle, Tutor};
use crate::position::Game;
use crate::variant::Variant;

/// After so many puzzles the wins get a move longer.
const PUZZLES_PER_STAGE: u32 = 3;

impl Tutor {
    /// A puzzle for one who has `solved` so many, or else an easier one.
    pub fn compose(&mut self, variant: Variant, solved: u32, seed: u64) -> Option<Puzzle> {
        let moves = (1 + solved / PUZZLES_PER_STAGE).min(longest_win(variant)) as u16;
        let (start, plies) = (Game::new(variant), 2 * moves - 1);
        let probe = |position: &_| self.probe(position).ok_or(());
        TableComposer::new(&start, plies, seed).find(&probe).ok().flatten().or_else(|| {
            let mut random = Rng::with_seed(seed);
            let mut lengths = (1..=plies).rev().step_by(2);
            lengths.find_map(|plies| by_search::find(&mut self.engine, &start, plies, &mut random))
        })
    }
}

/// In the winner's moves: as far as a short search can prove that there is no quicker win.
fn longest_win(variant: Variant) -> u32 {
    match variant.rules().geometry.area() {
        ..=12 => 7,
        13..=30 => 4,
        _ => 3,
    }
}
