//! Playing for the opponent's mistake.
//!
//! The opponent is taken to like moves that look good, and to notice a forced result the more
//! surely the nearer it is. That gives each reply a probability, and a few moves of expectimax over
//! the table's values give each of our moves its prospects: the points that we may hope for.

use std::collections::HashMap;

use super::history::{History, Path};
use super::oracle::{Oracle, distance};
use super::shallow_search::ShallowSearch;
use crate::position::Position;
use crate::tablebase::TableError;
use crate::types::{Move, Score};

const PROBES: u64 = 600;
const MOST_TURNS: u32 = 6;

/// How far the opponent's shallow search looks.
const SHALLOW_PLIES: i8 = 3;
/// A move that looks better by so many hundredths of a pawn is e times as likely.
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
        Search { oracle, history, path: Path::new(history), probe_limit, odds: HashMap::new() };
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
    path: Path<'a>,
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
        let for_us = |value: Score| if is_ours { value } else { value.before_move() };
        if let Some(result) = self.path.repetition(position) {
            return Ok(points(for_us(result)));
        }
        if position.lacks_progress() && position.decided_score() == Some(Score::Draw) {
            return Ok(REPETITION);
        }
        let value = for_us(self.oracle.value(position)?);
        let is_settled = value > Score::Draw || position.decided_score().is_some();
        // A position that comes round again offers no new chance to go wrong.
        let cycle = self.path.cycle(position);
        if let Some(result) = cycle.filter(|_| value == Score::Draw) {
            return Ok(points(for_us(result)).min(REPETITION));
        }
        let mut prospects = if is_settled
            || cycle.is_some()
            || turns == 0
            || likelihood < NEGLIGIBLE
            || self.is_exhausted()
        {
            at_a_glance(value)
        } else {
            self.path.push(position);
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
        let odds = weigh(&mut self.oracle.shallow, position, &ranked);
        self.odds.insert(position.key(), odds.clone());
        Ok(odds)
    }

    fn is_exhausted(&self) -> bool {
        self.oracle.probes() > self.probe_limit
    }
}

fn weigh(
    shallow: &mut ShallowSearch,
    position: &Position,
    ranked: &[(Move, Score)],
) -> Vec<(Move, f64)> {
    let weight = |&(mv, score): &(Move, Score)| {
        let hiddenness = distance(score).map_or(1.0, hiddenness);
        let sight = if score > Score::Draw { 1.0 / hiddenness } else { hiddenness };
        let looks = f64::from(shallow.rate(position, mv, SHALLOW_PLIES));
        (mv, sight * libm::exp(looks / TEMPERATURE))
    };
    let weights: Vec<_> = ranked.iter().map(weight).collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(mv, weight)| (mv, weight / total)).collect()
}

/// Our prospects in a position of this value for us.
fn at_a_glance(value: Score) -> f64 {
    match distance(value) {
        Some(_) if value > Score::Draw => 1.0,
        Some(plies) => DISTANT_LOSS * hiddenness(plies),
        None => LIVE_DRAW,
    }
}

/// Our points for a game that a repetition has ended.
fn points(result: Score) -> f64 {
    REPETITION * f64::from(1 + result.cmp(&Score::Draw) as i8)
}

/// The chance that the opponent overlooks a result that is `plies` away.
fn hiddenness(plies: u16) -> f64 {
    let odds = (f64::from(plies.max(1)) / HORIZON).powi(4);
    odds / (1.0 + odds)
}
