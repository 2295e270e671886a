//! Letting a drawn game end.
//!
//! The drawn positions are so many that two players who never err can wander among them for
//! thousands of plies. So once a game has been drawn for long enough, Raion heads for a repetition.

use std::cmp::Reverse;

use super::history::History;
use super::oracle::Oracle;
use crate::position::{Game, Position};
use crate::tablebase::TableError;
use crate::types::{Move, Score};

/// The plies for which the opponent is given the chance to go wrong.
pub const PATIENCE: usize = 200;
/// The shortest way round: each player makes a move and takes it back.
const CYCLE_PLIES: u32 = 4;
const PROBES: u64 = 600;

/// Whether the last [`PATIENCE`] plies have all left the game drawn.
pub fn is_stale(oracle: &mut Oracle, game: &Game) -> Result<bool, TableError> {
    /// Whoever has a win wins, unless they err, so a sample of the positions tells as much as all.
    const STRIDE: usize = 5;
    let Some(first) = game.moves().len().checked_sub(PATIENCE) else { return Ok(false) };
    let positions = game
        .moves()
        .iter()
        .scan(*game.start(), |position, &mv| Some(std::mem::replace(position, position.after(mv))));
    for position in positions.skip(first).step_by(STRIDE) {
        if oracle.value(&position)? != Score::Draw {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Which of `moves`, all of them draws, comes soonest to a position that has occurred, if both
/// players hold the draw and are willing. A move without a check is part of no perpetual check.
pub fn nearest(
    oracle: &mut Oracle,
    history: &History,
    root: &Position,
    moves: &[Move],
) -> Result<usize, TableError> {
    let probe_limit = oracle.probes() + PROBES;
    let mut search = Search { oracle, history, probe_limit };
    for plies in 0..CYCLE_PLIES {
        let mut returns = Vec::new();
        for (index, &mv) in moves.iter().enumerate() {
            let next = root.after(mv);
            if !history.is_risky_check(&next) {
                returns.extend(search.best_return(&next, plies)?.map(|to| (to, Reverse(index))));
            }
        }
        if let Some((_, Reverse(index))) = returns.into_iter().max() {
            return Ok(index);
        }
    }
    Ok(0)
}

struct Search<'a, 'b> {
    oracle: &'a mut Oracle<'b>,
    history: &'a History,
    probe_limit: u64,
}

impl Search<'_, '_> {
    /// The best of the game's positions that drawing moves reach in `plies`: one that ends the
    /// game, or else the latest, since that makes the shortest cycle.
    fn best_return(
        &mut self,
        position: &Position,
        plies: u32,
    ) -> Result<Option<(bool, usize)>, TableError> {
        if plies == 0 {
            let Some(ply) = self.history.last_visit(position) else { return Ok(None) };
            let is_spent = self.history.is_spent(position);
            let holds = is_spent || self.oracle.value(position)? == Score::Draw;
            return Ok(holds.then_some((is_spent, ply)));
        }
        if self.oracle.probes() > self.probe_limit || self.oracle.value(position)? != Score::Draw {
            return Ok(None);
        }
        let mut best = None;
        for mv in position.legal_moves() {
            best = best.max(self.best_return(&position.after(mv), plies - 1)?);
        }
        Ok(best)
    }
}
