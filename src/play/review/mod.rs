//! What each move of a game was worth, which moves were mistakes, and what punishes them.

mod annotated;
mod exact;
mod json;
mod page;
mod searched;
mod text;

use std::num::NonZero;
use std::thread;

pub use text::Emphasis;

use super::words::caveat;
use super::{Adviser, PlayError};
use crate::notation::record::Record;
use crate::position::{Ending, Game};
use crate::tutor::{Judgement, mark};
use crate::types::Score;

/// How much of a refutation the table and the page show. The JSON has all of it.
const SHOWN_PLIES: usize = 9;

pub struct Review<'a> {
    record: &'a Record,
    /// The nodes searched for each move; `None` if the values are the table's.
    nodes: Option<u64>,
    plies: Vec<Judgement>,
}

/// The work that goes into a game without a table.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For each move.
    pub nodes: u64,
    /// They change the time, and never the result.
    pub threads: usize,
}

impl Default for Effort {
    fn default() -> Self {
        Self { nodes: 80_000, threads: thread::available_parallelism().map_or(1, NonZero::get) }
    }
}

impl<'a> Review<'a> {
    /// Values each move by the table, or else by search.
    pub fn new(
        adviser: &mut Adviser,
        record: &'a Record,
        effort: Effort,
    ) -> Result<Self, PlayError> {
        let game = under_its_referee(&record.game);
        let (nodes, plies) = if adviser.prepare_table(game.start()) {
            (None, exact::plies(adviser, &game)?)
        } else {
            (Some(effort.nodes), searched::plies(&game, effort, adviser)?)
        };
        Ok(Self { record, nodes, plies })
    }

    /// The number of the move, from 1, after which the loser never had better than a loss.
    fn losing_move(&self) -> Option<usize> {
        let loser = !self.record.winner()?;
        let last = self.plies.iter().rposition(Judgement::changes_result)?;
        let ply = &self.plies[last];
        (ply.before.turn() == loser && mark::is_losing(ply.played.value)).then_some(last + 1)
    }

    fn result(&self) -> String {
        self.record.verdict().map_or("unfinished".into(), |verdict| verdict.to_string())
    }

    fn method(&self) -> String {
        match self.nodes {
            None => {
                let exact = "Values are exact: +5 wins in 5 plies, and -4 loses in 4.";
                let mut values = self.plies.iter().flat_map(|ply| [ply.played, ply.best]);
                let endless = values
                    .any(|it| matches!(it.value, Score::ENDLESS_WIN | Score::ENDLESS_LOSS))
                    .then_some("+? wins and -? loses by a perpetual check or a repetition.");
                let caveat = caveat(self.record.game.variant());
                let sentences = [Some(exact), endless, caveat.as_deref()];
                sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
            }
            Some(nodes) => format!(
                "Values are from a search of {nodes} nodes a move: 100cp is a pawn; +5 mates in 5 plies."
            ),
        }
    }

    fn summary(&self) -> String {
        if self.plies.is_empty() {
            return "The game has no moves.".into();
        }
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

impl Judgement {
    /// Such as "from winning to losing" or "from 55% to 20%", for a marked move.
    fn change(&self) -> Option<String> {
        self.mark().map(|_| mark::describe_change(self.best.value, self.played.value))
    }
}

/// Some referees wait for more repetitions. A game that went on was not yet drawn.
fn under_its_referee(game: &Game) -> Game {
    let mut replay = game.restarted();
    for &mv in game.moves() {
        let ending = replay.outcome().map(|outcome| outcome.ending);
        if matches!(ending, Some(Ending::Repetition | Ending::PerpetualCheck)) {
            replay
                .set_repetitions(Some(replay.repetitions().saturating_add(1).min(u8::MAX.into())));
        }
        replay.try_play(mv).expect("the move has been played before");
    }
    replay
}

/// The game as it stood after so many `plies`.
fn rewound(game: &Game, plies: usize) -> Game {
    let mut replay = game.restarted();
    replay.set_repetitions(Some(game.repetitions()));
    for &mv in &game.moves()[..plies] {
        replay.try_play(mv).expect("the move has been played before");
    }
    replay
}
