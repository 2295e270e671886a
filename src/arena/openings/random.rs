//! Openings for a game that has no fair ones: short random lines.

use fastrand::Rng;

use super::pick::pick;
use crate::position::Game;

/// The line gets shorter with the failures, for a game that seldom lasts so long.
pub fn propose(start: &Game, rng: &mut Rng, failures: u32) -> Option<Game> {
    play(start, rng.u32(6..=8).saturating_sub(failures / 500).max(1), rng)
}

/// `None` if the game ends on the way.
pub fn play(start: &Game, plies: u32, rng: &mut Rng) -> Option<Game> {
    let mut game = start.clone();
    for _ in 0..plies {
        game.try_play(pick(&game.position().legal_moves(), rng)?).ok()?;
        if game.outcome().is_some() {
            return None;
        }
    }
    Some(game)
}
