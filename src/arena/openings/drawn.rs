//! Openings for 3x4: drawn positions in which both players must find their moves.
//!
//! The measure is a guesser who sees every quick loss, and picks at random among the other moves.

use fastrand::Rng;

use super::pick;
use crate::position::{Game, Position};
use crate::tablebase::{Table, TableError};
use crate::types::{ByColor, Move, Score};

/// A result further off than this many plies is hidden from the guesser.
const HORIZON: u16 = 16;

/// The guesser is tried on a few drawing lines of a few moves.
const LINES: u32 = 3;
const LINE_PLIES: u32 = 12;

/// A position is hard if the guesser holds neither side more often than this.
const HOLDING_CHANCE: f64 = 0.1;

/// Wanders from `start` through undecided-looking positions, and judges the first draw far enough
/// along.
pub fn propose(
    start: &Game,
    table: &Table,
    rng: &mut Rng,
    failures: u32,
) -> Result<Option<Game>, TableError> {
    let (shortest, mut game) = (rng.u32(4..=40) + failures / 10, start.clone());
    for ply in 1..=shortest + 20 {
        let Some((mv, value)) = guess(game.position(), table, rng)? else { break };
        if game.try_play(mv).is_err() {
            break;
        }
        if ply >= shortest && value == Score::Draw {
            let limit = HOLDING_CHANCE + f64::from(failures) / 2000.0;
            return Ok(is_hard(*game.position(), table, rng, limit)?.then_some(game));
        }
    }
    Ok(None)
}

/// A random move whose result is hidden, and the value that it leaves.
fn guess(
    position: &Position,
    table: &Table,
    rng: &mut Rng,
) -> Result<Option<(Move, Score)>, TableError> {
    let mut moves = position.legal_moves();
    while let Some(mv) = pick(&moves, rng) {
        let value = table.value(&position.after(mv))?.before_move();
        if is_hidden(value) {
            return Ok(Some((mv, value)));
        }
        moves.retain(|other| *other != mv);
    }
    Ok(None)
}

fn is_hidden(value: Score) -> bool {
    !matches!(value, Score::Win(plies) | Score::Loss(plies) if plies <= HORIZON)
}

fn is_hard(
    position: Position,
    table: &Table,
    rng: &mut Rng,
    limit: f64,
) -> Result<bool, TableError> {
    for _ in 0..LINES {
        if holding_chances(position, table, rng)?.0.iter().any(|&chance| chance > limit) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How likely the guesser is to keep the draw for each side, along one random drawing line.
fn holding_chances(
    mut position: Position,
    table: &Table,
    rng: &mut Rng,
) -> Result<ByColor<f64>, TableError> {
    let mut chances = ByColor([1.0; 2]);
    for _ in 0..LINE_PLIES {
        let moves = table.moves(&position)?;
        let guesses = moves.iter().filter(|&&(_, value)| is_hidden(value)).count();
        let drawing: Vec<Move> =
            moves.iter().filter(|&&(_, value)| value == Score::Draw).map(|&(mv, _)| mv).collect();
        let Some(mv) = pick(&drawing, rng) else { break };
        chances[position.turn()] *= drawing.len() as f64 / guesses as f64;
        position = position.after(mv);
    }
    Ok(chances)
}
