//! Finds puzzles along games that are played for the purpose.

mod by_search;
mod by_table;

use std::collections::HashSet;

use fastrand::Rng;

pub use by_table::TableComposer;

use super::{Puzzle, Tutor};
use crate::position::Game;
use crate::variant::Variant;

/// After so many puzzles the wins get a move longer.
const PUZZLES_PER_STAGE: u32 = 3;

/// How many moves a puzzle takes for one who has `solved` so many.
pub fn puzzle_moves(solved: u32) -> u16 {
    u16::try_from(1 + solved / PUZZLES_PER_STAGE).unwrap_or(u16::MAX)
}

impl Tutor {
    /// A win in so many `moves`, or else an easier one, from a position that has not been `seen`.
    pub fn compose(
        &mut self,
        variant: Variant,
        moves: u16,
        seed: u64,
        seen: &[Game],
    ) -> Option<Puzzle> {
        let (start, plies) = (Game::new(variant), 2 * moves.clamp(1, longest_win(variant)) - 1);
        let seen: HashSet<_> = seen.iter().map(|game| game.position().key()).collect();
        let probe = |position: &_| self.probe(position).ok_or(());
        let mut composer = TableComposer::new(&start, plies, seed).avoiding(seen.clone());
        composer.find(&probe).ok().flatten().or_else(|| {
            let (engine, mut random) = (&mut self.engine, Rng::with_seed(seed));
            let mut lengths = (1..=plies).rev().step_by(2);
            lengths.find_map(|plies| by_search::find(engine, &start, plies, &seen, &mut random))
        })
    }
}

/// In the winner's moves: as far as a short search can prove that there is no quicker win.
fn longest_win(variant: Variant) -> u16 {
    match variant.rules().geometry.area() {
        ..=12 => 7,
        13..=30 => 4,
        _ => 3,
    }
}
