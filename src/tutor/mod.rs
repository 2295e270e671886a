//! What a learner is told: what a move was worth, why it throws the game away, and puzzles.
//!
//! All of it is facts. The terminal and the browser each put them in their own words.

mod coach;
mod composer;
mod exact;
mod judgement;
pub mod mark;
mod puzzle;
mod searched;

pub use coach::{Harm, Lesson};
pub use composer::{TableComposer, puzzle_moves};
pub use exact::{Values, judge_by_table, line, ranked_moves};
pub use judgement::{Choice, Judgement, SECOND_LOOK};
pub use puzzle::Puzzle;
pub use searched::{best_line, engine_without_table};

use crate::engine::Engine;
use crate::engine::tables::{TableState, Tables};
use crate::position::{Game, Position};
use crate::search::Line;

/// The nodes of a look at one position: few enough that nobody waits for the coach.
const NODES: u64 = 40_000;

/// Asks the table where that is ready, and else searches. It never waits for a table.
pub struct Tutor {
    tables: Tables,
    engine: Engine,
    /// The last game that was searched, for the next move's judgement starts from it.
    searched: Option<(Game, Line)>,
}

impl Tutor {
    /// Shares the tables of `player`, and nothing that its play depends on.
    pub fn beside(player: &Engine) -> Self {
        let mut engine = engine_without_table(player.shared_host());
        // If even this is refused, the default is tried when it is needed.
        let _ = engine.set_option("USI_Hash", "2");
        Self { tables: player.tables().clone(), engine, searched: None }
    }

    /// The value of each move, if the table is ready. A damaged one is solved again.
    fn probe(&self, position: &Position) -> Option<Values> {
        let TableState::Ready(table) = self.tables.request(position) else { return None };
        table.moves(position).inspect_err(|error| self.tables.report_damage(position, error)).ok()
    }

    fn search(&mut self, game: &Game) -> Line {
        let known = self.searched.take().filter(|(searched, _)| searched == game);
        let (_, line) =
            self.searched.insert(known.unwrap_or_else(|| {
                (game.clone(), best_line(&mut self.engine, game.clone(), NODES))
            }));
        line.clone()
    }
}
