//! Positions for tests, the same on every run.

use super::{Game, Position, with_board};
use crate::variant::Variant;

/// The positions of random games of `variant`, without end. Each is checked for consistency.
pub fn random_play(variant: Variant, seed: u64) -> impl Iterator<Item = Position> {
    const MAX_PLIES: usize = 300;
    let mut rng = fastrand::Rng::with_seed(seed);
    let start = *Game::new(variant).position();
    std::iter::repeat_with(move || {
        let next = |position: &Position| {
            with_board!(position, |board| board.assert_consistent());
            Some(position.after(rng.choice(position.legal_moves())?))
        };
        std::iter::successors(Some(start), next).take(MAX_PLIES).collect::<Vec<_>>()
    })
    .flatten()
}

/// `count` positions of each game.
pub fn random_positions(count: usize) -> impl Iterator<Item = Position> {
    Variant::built_in().flat_map(move |variant| random_play(variant, 1).take(count))
}
