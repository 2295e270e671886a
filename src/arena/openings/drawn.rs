//! Openings for 3x4: drawn positions in which both players must find their moves.
//!
//! The measure is a guesser who sees every quick loss, and picks at random among the other moves.

use fastrand::Rng;

use super::pick;
use crate::position::{Game, Position};
use crate::tablebase::{Table, TableError};
use crate::types::{ByColor, Move, Score};

/// A result further off than this many plies is hidden from the guesser.
const HORIZON: u16 = 20;

/// The guesser is tried on a few drawing lines of a few moves.
const LINES: u32 = 3;
const LINE_PLIES: u32 = 12;

/// A position is hard if, on either side, the guesser's chance to have held shrinks at least by
/// this factor with each move.
const HOLDING_CHANCE: f64 = 2.0 / 3.0;

/// Wanders from `start` by guesses, and stops at a hard draw that is far enough along.
pub fn propose(
    start: &Game,
    table: &Table,
    rng: &mut Rng,
    failures: u32,
) -> Result<Option<Game>, TableError> {
    let (shortest, mut game) = (rng.u32(4..=40) + failures / 10, start.clone());
    let limit = HOLDING_CHANCE + f64::from(failures / 20) / 100.0;
    for ply in 1..=shortest + 40 {
        let Some((mv, value)) = guess(game.position(), table, rng)? else { break };
        if game.try_play(mv).is_err() {
            break;
        }
        if ply >= shortest && value == Score::Draw && is_hard(game.position(), table, rng, limit)? {
            return Ok(Some(game));
        }
    }
    Ok(None)
}

/// A random move whose result is hidden, and its value.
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

/// The first move is free of the limit, since it is often a plain recapture.
fn is_hard(start: &Position, table: &Table, rng: &mut Rng, limit: f64) -> Result<bool, TableError> {
    for _ in 0..LINES {
        let (mut position, mut chances) = (*start, ByColor([1.0; 2]));
        let mut ceilings = ByColor([1.0; 2]);
        for _ in 0..LINE_PLIES {
            let (turn, mut moves) = (position.turn(), table.moves(&position)?);
            let guesses = moves.iter().filter(|&&(_, value)| is_hidden(value)).count();
            moves.retain(|&(_, value)| value == Score::Draw);
            let Some((mv, _)) = pick(&moves, rng) else { return Ok(false) };
            chances[turn] *= moves.len() as f64 / guesses as f64;
            if chances[turn] > ceilings[turn] {
                return Ok(false);
            }
            ceilings[turn] *= limit;
            position = position.after(mv);
        }
    }
    Ok(true)
}
