//! What a table and a census say of a game.

use std::cmp::Reverse;

use serde::Serialize;

use super::arrangements::Arrangements;
use super::{Part, Value};
use crate::play::words::describe_move;
use crate::position::Game;
use crate::solver::Census;
use crate::tablebase::{Table, TableError};
use crate::tutor;
use crate::types::{Color, Score};

/// A drawn line has no end, so it is cut here.
const DRAWN_PLIES: u16 = 12;

#[derive(Serialize)]
pub struct Solution {
    pub(super) winner: Option<Color>,
    #[serde(flatten)]
    pub(super) value: Value,
    /// Empty for a win without a distance, where no move is the quickest.
    pub(super) line: Vec<String>,
    pub(super) moves: Vec<FirstMove>,
    pub(super) positions: Part<Positions>,
    pub(super) arrangements: Part<Arrangements>,
}

#[derive(Serialize)]
pub struct FirstMove {
    pub r#move: String,
    #[serde(skip)]
    pub description: String,
    #[serde(flatten)]
    pub value: Value,
}

impl Solution {
    pub fn new(
        start: &Game,
        table: &Table,
        positions: Part<Positions>,
    ) -> Result<Self, TableError> {
        let position = start.position();
        let value = Value(table.value(position)?);
        let plies = if value.0 == Score::Draw { DRAWN_PLIES } else { value.0.plies().unwrap_or(0) };
        let line = tutor::line(*position, plies, |position| table.moves(position))?;
        let mut moves = table.moves(position)?;
        moves.sort_by_cached_key(|&(mv, score)| (Reverse(score), start.format_move(mv)));
        let moves = moves.into_iter().map(|(mv, score)| FirstMove {
            r#move: start.format_move(mv),
            description: describe_move(position, mv),
            value: Value(score),
        });
        Ok(Self {
            winner: value.winner(start.turn()),
            value,
            line: line.into_iter().map(|mv| start.format_move(mv)).collect(),
            moves: moves.collect(),
            positions,
            arrangements: Arrangements::of(&start.setup(), table)?,
        })
    }
}

/// The results are for the player to move, in those positions in which play goes on.
#[derive(Serialize)]
pub struct Positions {
    pub(super) reachable: u64,
    pub(super) won: u64,
    pub(super) drawn: u64,
    pub(super) lost: u64,
    pub(super) longest_win: Option<u16>,
    pub(super) values: Vec<ValueCount>,
}

#[derive(Serialize)]
pub struct ValueCount {
    #[serde(flatten)]
    pub value: Value,
    pub count: u64,
}

impl From<Census> for Positions {
    fn from(census: Census) -> Self {
        let (open, values) = (census.open(), census.values.iter().rev());
        Self {
            reachable: census.reachable,
            won: open.won,
            drawn: open.drawn,
            lost: open.lost,
            longest_win: Some(open.longest_win).filter(|&plies| plies > 0),
            values: values.map(|(&it, &count)| ValueCount { value: Value(it), count }).collect(),
        }
    }
}
