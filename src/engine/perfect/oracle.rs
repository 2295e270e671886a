//! The table as one choice of a move sees it.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::shallow_search::ShallowSearch;
use crate::position::Position;
use crate::tablebase::{Table, TableError};
use crate::types::{Move, Score};

/// A move's place among the others by the table alone. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating {
    pub value: Score,
    /// What decides between equal values where perpetual check loses.
    progress: Reverse<u16>,
}

/// Probes a table, each position once.
pub struct Oracle<'a> {
    table: &'a Table,
    values: HashMap<u64, Score>,
    pub shallow: ShallowSearch,
}

impl<'a> Oracle<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, values: HashMap::new(), shallow: ShallowSearch::new(table.id().variant) }
    }

    pub fn probes(&self) -> u64 {
        self.values.len() as u64
    }

    /// The value for the player to move, whatever led to the position.
    pub fn value(&mut self, position: &Position) -> Result<Score, TableError> {
        if let Some(&score) = self.values.get(&position.key()) {
            return Ok(score);
        }
        let score = self.table.value(position)?;
        self.values.insert(position.key(), score);
        Ok(score)
    }

    /// The value of `mv` for the player who makes it.
    pub fn rate(&mut self, position: &Position, mv: Move) -> Result<Score, TableError> {
        Ok(self.value(&position.after(mv))?.before_move())
    }

    /// A win without a distance goes by its rank, and a draw is safer without a check.
    pub fn rating(&mut self, position: &Position, mv: Move) -> Result<Rating, TableError> {
        let (value, rule) = (self.rate(position, mv)?, position.rules().repetition);
        let lag = match value {
            Score::ENDLESS_WIN => self.table.rank(&position.after(mv))?,
            Score::Draw if rule.punishes_perpetual_check => position.after(mv).in_check().into(),
            _ => 0,
        };
        Ok(Rating { value, progress: Reverse(lag) })
    }

    /// Each legal move with its value, the best first.
    pub fn ranked(&mut self, position: &Position) -> Result<Vec<(Move, Score)>, TableError> {
        let rate = |mv| Ok((mv, self.rating(position, mv)?));
        let mut moves =
            position.legal_moves().into_iter().map(rate).collect::<Result<Vec<_>, TableError>>()?;
        moves.sort_by_key(|&(_, rating)| Reverse(rating));
        Ok(moves.into_iter().map(|(mv, rating)| (mv, rating.value)).collect())
    }

    /// A move that keeps the position's value and collects a win, unless the game is decided.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let value = self.value(position)?;
        if value == Score::ENDLESS_WIN {
            return Ok(self.ranked(position)?.first().map(|&(mv, _)| mv));
        }
        // The move that looks best mostly is, and a look costs less than a probe.
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| Reverse(self.shallow.rate(position, mv, 1)));
        for mv in moves {
            if self.rate(position, mv)? == value {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

/// How many plies away a result seems to a player without the table. `None` for a draw.
pub fn distance(value: Score) -> Option<u16> {
    /// A result without a distance is as hard to see as a long one.
    const ENDLESS_PLIES: u16 = 60;
    match value {
        Score::Win(plies) | Score::Loss(plies) => Some(plies),
        Score::Estimate(_) => Some(ENDLESS_PLIES),
        Score::Draw => None,
    }
}
