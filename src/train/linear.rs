//! Fits the linear evaluation of 3x4 to the table's values.

use std::collections::HashSet;

use fastrand::Rng;

use super::regression::{Sample, descend, gradient};
use super::self_play::Player;
use crate::engine::tables::Tablebase;
use crate::eval::Networks;
use crate::eval::linear::{WEIGHTS, terms};
use crate::position::{Game, with_table_board};
use crate::tablebase::TableError;
use crate::types::Score;
use crate::variant::Variant;

const NODES: u64 = 100;
/// One move in so many is random, so that the games reach bad positions too.
const RANDOM_MOVE_EVERY: u8 = 4;

/// On 3x4 a lead is so much more decisive than on the networks' scale. This keeps the weights on the
/// scale that the search's margins assume.
const SHARPNESS: f32 = 2.25;

/// The built-in weights, fitted anew to so many quiet positions from shallow self-play.
pub fn fit_linear(table: &Tablebase, positions: usize) -> Result<[i32; terms::COUNT], TableError> {
    let (samples, mut weights) = (samples(table, positions)?, WEIGHTS);
    descend(&mut weights, &|weights| gradient(&samples, weights).into());
    Ok(weights)
}

fn samples(table: &Tablebase, count: usize) -> Result<Vec<Sample<{ terms::COUNT }>>, TableError> {
    let (networks, mut rng) = (Networks::default(), Rng::with_seed(1));
    let (mut player, mut game) = (Player::new(&networks), Game::new(Variant::Dobutsu));
    let (mut samples, mut seen) = (Vec::new(), HashSet::new());
    while samples.len() < count {
        let (position, moves) = (*game.position(), game.legal_moves());
        let best = player.search(&game, &moves, NODES);
        let is_quiet = !position.in_check() && position.piece_at(best.moves[0].to()).is_none();
        // What so short a search can prove needs no evaluation.
        let is_open = matches!(best.score, Score::Estimate(_));
        if is_quiet && is_open && seen.insert(position.key()) {
            let target = 0.5 + 0.5 * f32::from(table.value(&game)?.cmp(&Score::Draw) as i8);
            let amounts = with_table_board!(position, |board| terms::amounts(board));
            samples.push((amounts.map(|amount| SHARPNESS * amount as f32), target));
        }
        let random = rng.choice(moves).filter(|_| rng.u8(..RANDOM_MOVE_EVERY) == 0);
        game.try_play(random.unwrap_or(best.moves[0])).expect("a legal move can be played");
        if !is_open || game.outcome().is_some() {
            game = Game::new(Variant::Dobutsu);
        }
    }
    Ok(samples)
}
