//! The table as one choice of a move sees it.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::shallow_search;
use crate::position::{Position, with_table_board};
use crate::tablebase::{Table, TableError};
use crate::types::{Move, Score};

/// Probes a table, each position once.
pub struct Oracle<'a> {
    table: &'a Table,
    values: HashMap<u64, Score>,
}

impl<'a> Oracle<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, values: HashMap::new() }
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

    /// Each legal move with its value, the best first.
    pub fn ranked(&mut self, position: &Position) -> Result<Vec<(Move, Score)>, TableError> {
        let rate = |mv| Ok((mv, self.rate(position, mv)?));
        let mut moves =
            position.legal_moves().into_iter().map(rate).collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|&(_, score)| Reverse(score));
        Ok(moves)
    }

    /// A move that keeps the position's value, unless the game is decided.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let value = self.value(position)?;
        // The move that looks best mostly is, and a look costs less than a probe.
        let mut moves = position.legal_moves();
        with_table_board!(position, |board| {
            moves.sort_by_cached_key(|&mv| Reverse(shallow_search::rate(board, mv, 1)));
        });
        for mv in moves {
            if self.rate(position, mv)? == value {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
