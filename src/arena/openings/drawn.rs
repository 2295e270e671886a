//! Openings for a solved game: drawn positions in which both players must find their moves.
//!
//! The measure is a guesser who sees every quick loss, and picks at random among the other moves.

use fastrand::Rng;

use super::pick::pick;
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
    // From a user's start that is soon decided, only blunders lead to a draw.
    let horizon = if is_beyond(HORIZON, table.value(start.position())?) { HORIZON } else { 2 };
    for ply in 1..=shortest + 40 {
        let Some((mv, value)) = guess(game.position(), table, horizon, rng)? else { break };
        if game.try_play(mv).is_err() || game.position().lacks_progress() {
            break;
        }
        if ply >= shortest && value == Score::Draw && is_hard(game.position(), table, rng, limit)? {
            return Ok(Some(game));
        }
    }
    Ok(None)
}

/// A random move whose result is beyond the `horizon`, and its value.
fn guess(
    position: &Position,
    table: &Table,
    horizon: u16,
    rng: &mut Rng,
) -> Result<Option<(Move, Score)>, TableError> {
    let mut moves = position.legal_moves();
    while let Some(mv) = pick(&moves, rng) {
        let value = table.value(&position.after(mv))?.before_move();
        if is_beyond(horizon, value) {
            return Ok(Some((mv, value)));
        }
        moves.retain(|other| *other != mv);
    }
    Ok(None)
}

fn is_beyond(horizon: u16, value: Score) -> bool {
    !matches!(value, Score::Win(plies) | Score::Loss(plies) if plies <= horizon)
}

/// The first move is free of the limit, since it is often a plain recapture.
fn is_hard(start: &Position, table: &Table, rng: &mut Rng, limit: f64) -> Result<bool, TableError> {
    for _ in 0..LINES {
        let (mut position, mut chances) = (*start, ByColor([1.0; 2]));
        let mut ceilings = ByColor([1.0; 2]);
        for _ in 0..LINE_PLIES {
            let (turn, mut moves) = (position.turn(), table.moves(&position)?);
            let guesses = moves.iter().filter(|&&(_, value)| is_beyond(HORIZON, value)).count();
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
