//! Playing for the opponent's mistake.
//!
//! The opponent is taken to like moves that look good, and to notice a forced result the more
//! surely the nearer it is. That gives each reply a probability, and a few moves of expectimax over
//! the table's values give each of our moves its prospects: the points that we may hope for.

use std::collections::HashMap;

use super::history::History;
use super::oracle::Oracle;
use super::shallow_search;
use crate::position::{Board, Position, with_table_board};
use crate::tablebase::TableError;
use crate::types::{Move, Score};
use crate::variant::Ruleset;

const PROBES: u64 = 600;
const MOST_TURNS: u32 = 6;

/// How far the opponent's shallow search looks.
const SHALLOW_PLIES: i8 = 3;
/// A move that looks better by so many hundredths of a chick is e times as likely.
const TEMPERATURE: f64 = 150.0;
/// The distance in plies at which the opponent overlooks half of all forced results.
const HORIZON: f64 = 32.0;
/// Lines that are less likely than this are not followed.
const NEGLIGIBLE: f64 = 0.08;

const REPETITION: f64 = 0.5;
/// A draw with play left in it is worth more than half a point against an opponent who errs.
const LIVE_DRAW: f64 = 0.65;
/// A loss that is far beyond the opponent's horizon.
const DISTANT_LOSS: f64 = 0.45;

/// The prospects of each of `moves`, from 0 to 1.
pub fn prospects(
    oracle: &mut Oracle,
    history: &History,
    root: &Position,
    moves: &[Move],
) -> Result<Vec<f64>, TableError> {
    let probe_limit = oracle.probes() + PROBES;
    let mut search =
        Search { oracle, history, path: Vec::new(), probe_limit, odds: HashMap::new() };
    let mut prospects = Vec::new();
    for turns in 0..=MOST_TURNS {
        let rate = |&mv: &Move| search.enter(&root.after(mv), false, turns, 1.0);
        let deeper = moves.iter().map(rate).collect::<Result<_, _>>()?;
        // Prospects grow with the depth, so an unfinished round cannot be compared.
        if turns > 0 && search.is_exhausted() {
            break;
        }
        prospects = deeper;
    }
    Ok(prospects)
}

struct Search<'a, 'b> {
    oracle: &'a mut Oracle<'b>,
    history: &'a History,
    path: Vec<u64>,
    probe_limit: u64,
    odds: HashMap<u64, Vec<(Move, f64)>>,
}

impl Search<'_, '_> {
    /// Our prospects in a position that arises with `likelihood`, looking `turns` replies ahead.
    fn enter(
        &mut self,
        position: &Position,
        is_ours: bool,
        turns: u32,
        likelihood: f64,
    ) -> Result<f64, TableError> {
        if self.history.is_spent(position) {
            return Ok(REPETITION);
        }
        let value = self.oracle.value(position)?;
        let value = if is_ours { value } else { value.before_move() };
        let is_settled = value > Score::Draw || position.decided_score().is_some();
        // A position that comes round again offers no new chance to go wrong.
        let is_circle = self.path.contains(&position.key());
        if is_circle && value == Score::Draw {
            return Ok(REPETITION);
        }
        let mut prospects = if is_settled
            || is_circle
            || turns == 0
            || likelihood < NEGLIGIBLE
            || self.is_exhausted()
        {
            at_a_glance(value)
        } else {
            self.path.push(position.key());
            let prospects = if is_ours {
                self.our_turn(position, value, turns, likelihood)
            } else {
                self.their_turn(position, turns, likelihood)
            };
            self.path.pop();
            prospects?
        };
        // Where the opponent has been before, the same reply is likely, and a repetition nearer.
        if !is_settled && self.history.count(position) > 0 {
            prospects += (REPETITION - prospects) * if value == Score::Draw { 0.5 } else { 0.1 };
        }
        Ok(prospects)
    }

    fn our_turn(
        &mut self,
        position: &Position,
        value: Score,
        turns: u32,
        likelihood: f64,
    ) -> Result<f64, TableError> {
        /// Of the ways to lose, only the slowest few are worth the probes.
        const WIDTH: usize = 3;
        let mut best = 0.0_f64;
        for (mv, score) in self.oracle.ranked(position)?.into_iter().take(WIDTH) {
            if at_a_glance(score) >= at_a_glance(value) * 0.8 {
                best = best.max(self.enter(&position.after(mv), false, turns, likelihood)?);
            }
        }
        Ok(best)
    }

    fn their_turn(
        &mut self,
        position: &Position,
        turns: u32,
        likelihood: f64,
    ) -> Result<f64, TableError> {
        let mut expected = 0.0;
        for (mv, odds) in self.odds(position)? {
            expected +=
                odds * self.enter(&position.after(mv), true, turns - 1, likelihood * odds)?;
        }
        Ok(expected)
    }

    /// The opponent's moves, each with its probability.
    fn odds(&mut self, position: &Position) -> Result<Vec<(Move, f64)>, TableError> {
        if let Some(odds) = self.odds.get(&position.key()) {
            return Ok(odds.clone());
        }
        let ranked = self.oracle.ranked(position)?;
        let odds = with_table_board!(position, |board| weigh(board, &ranked));
        self.odds.insert(position.key(), odds.clone());
        Ok(odds)
    }

    fn is_exhausted(&self) -> bool {
        self.oracle.probes() > self.probe_limit
    }
}

fn weigh<R: Ruleset>(board: &Board<R>, ranked: &[(Move, Score)]) -> Vec<(Move, f64)> {
    let weight = |&(mv, score): &(Move, Score)| {
        let sight = match score {
            Score::Win(plies) => 1.0 / hiddenness(plies),
            Score::Loss(plies) => hiddenness(plies),
            Score::Draw | Score::Estimate(_) => 1.0,
        };
        (
            mv,
            sight
                * libm::exp(
                    f64::from(shallow_search::rate(board, mv, SHALLOW_PLIES)) / TEMPERATURE,
                ),
        )
    };
    let weights: Vec<_> = ranked.iter().map(weight).collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(mv, weight)| (mv, weight / total)).collect()
}

/// Our prospects in a position of this value for us.
fn at_a_glance(value: Score) -> f64 {
    match value {
        Score::Win(_) => 1.0,
        Score::Loss(plies) => DISTANT_LOSS * hiddenness(plies),
        Score::Draw | Score::Estimate(_) => LIVE_DRAW,
    }
}

/// The chance that the opponent overlooks a result that is `plies` away.
fn hiddenness(plies: u16) -> f64 {
    let odds = (f64::from(plies.max(1)) / HORIZON).powi(4);
    odds / (1.0 + odds)
}
