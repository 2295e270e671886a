//! A puzzle, to and from a board.

use serde::{Deserialize, Serialize};

use super::game::GameJson;
use super::variant::Answer;
use crate::notation::{MoveText, Variants};
use crate::tutor::Puzzle;

/// The player to move in `game` wins by force.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Puzzle"))]
pub struct PuzzleJson {
    game: GameJson,
    /// In USI, with the longest defence. Its first move is the hint, and half its length, rounded
    /// up, the task.
    solution: Vec<String>,
}

impl PuzzleJson {
    pub fn of(Puzzle { game, solution }: &Puzzle) -> Self {
        let solution = solution.iter().map(|&mv| game.format_move(mv)).collect();
        Self { game: GameJson::of(game), solution }
    }

    pub fn resolve(self, loaded: &Variants) -> Answer<Puzzle> {
        let game = self.game.resolve(loaded)?;
        let (mut position, mut solution) = (*game.position(), Vec::new());
        for text in self.solution {
            let mv = MoveText::parse(&text)?.resolve(&position)?;
            position = position.after(mv);
            solution.push(mv);
        }
        Ok(Puzzle { game, solution })
    }
}
