//! What each move of a game was worth, and which moves changed its result.

mod json;
mod judge;
mod page;
mod text;

use std::fmt;

use super::{Adviser, PlayError};
use crate::notation::record::Record;
use crate::position::Position;
use crate::types::{Move, Score};

/// An estimate from which a player counts as winning, and below whose negative as losing.
const DECISIVE_CENTIPAWNS: i32 = 400;

/// What an estimate must fall by to be marked, so that a wobble around the threshold is not.
const MISTAKE_CENTIPAWNS: i32 = 300;

pub struct Review<'a> {
    record: &'a Record,
    /// The nodes searched for each move; `None` if the values are the table's.
    nodes: Option<u64>,
    plies: Vec<Ply>,
}

/// One move of the game. Values are for the player who makes it.
struct Ply {
    before: Position,
    played: Choice,
    /// The played move, unless another is better.
    best: Choice,
}

#[derive(Clone, Copy)]
struct Choice {
    mv: Move,
    value: Score,
}

/// The result that a value points to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Losing,
    Level,
    Winning,
}

impl<'a> Review<'a> {
    pub const DEFAULT_NODES: u64 = 300_000;

    /// Values each move by the table, or else by a search of `nodes`.
    pub fn new(adviser: &mut Adviser, record: &'a Record, nodes: u64) -> Result<Self, PlayError> {
        let is_exact = adviser.prepare_table(record.game.start());
        let plies = judge::plies(adviser, &record.game, nodes)?;
        Ok(Self { record, nodes: (!is_exact).then_some(nodes), plies })
    }

    /// The number of the move, from 1, after which the loser never had better than a loss.
    fn losing_move(&self) -> Option<usize> {
        let loser = !self.record.verdict?.winner?;
        let last = self.plies.iter().rposition(Ply::changes_result)?;
        let ply = &self.plies[last];
        let loses =
            ply.before.turn() == loser && Prospect::of(ply.played.value) == Prospect::Losing;
        loses.then_some(last + 1)
    }

    fn result(&self) -> String {
        self.record.verdict.map_or("unfinished".into(), |verdict| verdict.to_string())
    }

    fn method(&self) -> String {
        match self.nodes {
            None => "Values are exact: +5 wins in 5 plies, and -4 loses in 4.".into(),
            Some(nodes) => format!(
                "Values are from a search of {nodes} nodes a move: 100cp is a pawn; +5 mates in 5 plies."
            ),
        }
    }

    fn summary(&self) -> String {
        let marked = (1..).zip(&self.plies).filter(|(_, ply)| ply.changes_result());
        let numbers: Vec<_> = marked.map(|(number, _): (usize, _)| number.to_string()).collect();
        let changes = match &numbers[..] {
            [] => "No move changed the result.".into(),
            [number] => format!("Move {number} changed the result."),
            _ => format!("Moves {} changed the result.", numbers.join(", ")),
        };
        match self.losing_move() {
            Some(number) => format!("{changes} The game was lost at move {number}."),
            None => changes,
        }
    }
}

impl Ply {
    fn changes_result(&self) -> bool {
        let is_a_wobble = match (self.best.value, self.played.value) {
            (Score::Estimate(best), Score::Estimate(played)) => best - played < MISTAKE_CENTIPAWNS,
            _ => false,
        };
        Prospect::of(self.played.value) < Prospect::of(self.best.value) && !is_a_wobble
    }

    /// Such as "from winning to losing", for a move that changed the result.
    fn change(&self) -> Option<String> {
        let (before, after) = (Prospect::of(self.best.value), Prospect::of(self.played.value));
        self.changes_result().then(|| format!("from {before} to {after}"))
    }
}

impl Prospect {
    fn of(value: Score) -> Self {
        if value >= Score::Estimate(DECISIVE_CENTIPAWNS) {
            Self::Winning
        } else if value <= Score::Estimate(-DECISIVE_CENTIPAWNS) {
            Self::Losing
        } else {
            Self::Level
        }
    }
}

impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Losing => "losing",
            Self::Level => "level",
            Self::Winning => "winning",
        })
    }
}
