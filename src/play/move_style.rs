//! The two notations in which moves are shown to a reader.

use crate::notation::record::{Point, Step, write_ki2};
use crate::notation::{Letters, MoveText};
use crate::position::Game;
use crate::types::Move;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveStyle {
    /// `7g7f`
    #[default]
    Usi,
    /// `▲７六歩`
    Japanese,
}

impl MoveStyle {
    /// A move in the current position of `game`.
    pub fn next(self, game: &Game, mv: Move) -> String {
        self.at(&Point::within(game, game.moves().len()), mv)
    }

    /// Moves that follow each other from `point`.
    pub fn line(self, mut point: Point, moves: &[Move]) -> Vec<String> {
        let write = |&mv| {
            let text = self.at(&point, mv);
            point = point.after(&Step::Move(mv));
            text
        };
        moves.iter().map(write).collect()
    }

    pub fn at(self, point: &Point, mv: Move) -> String {
        match self {
            Self::Usi => MoveText::new(mv, point.position.variant(), Letters::Own).to_string(),
            // The space after 同 only lines up a record's columns.
            Self::Japanese => {
                write_ki2(&Step::Move(mv), point).unwrap_or_default().replace('　', "")
            }
        }
    }
}
