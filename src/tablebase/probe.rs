//! The value of any position, from the stored losses and one ply of search.

use super::model::NOT_LOST;
use super::spot::Spot;
use super::{Table, TableError, TableId};
use crate::position::{Board, Position};
use crate::types::{Move, Score};
use crate::variant::Rules;

/// The value of a position that is decided, or in which the lion can be captured. Every other
/// position has a spot in its table.
#[inline]
pub fn immediate_score<R: Rules>(board: &Board<R>) -> Option<Score> {
    let can_capture = || !board.checkers(!board.turn()).is_empty();
    board.decided_score().or_else(|| can_capture().then_some(Score::Win(1)))
}

impl Table {
    /// The exact value for the player to move, whatever led to the position.
    pub fn value(&self, position: &Position) -> Result<Score, TableError> {
        self.expect(TableId::of(position)?)?;
        match position {
            Position::Dobutsu(board) => self.score(board),
            Position::TwelveJanggi(board) => self.score(board),
            _ => Err(TableError::Unsolved(position.variant())),
        }
    }

    /// Each legal move, with its value for the player who makes it.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Score)>, TableError> {
        self.expect(TableId::of(position)?)?;
        let rate = |&mv: &Move| Ok((mv, self.value(&position.after(mv))?.before_move()));
        position.legal_moves().iter().map(rate).collect()
    }

    fn score<R: Rules>(&self, board: &Board<R>) -> Result<Score, TableError> {
        if let Some(score) = self.known_score(board)? {
            return Ok(score);
        }
        // The position is not lost, so only a move to a lost one can make it more than a draw.
        let mut best = Score::Draw;
        for &mv in board.legal_moves().iter() {
            if let Some(score) = self.known_score(&board.after(mv))? {
                best = best.max(score.before_move());
            }
            if best == Score::Win(1) {
                break;
            }
        }
        Ok(best)
    }

    /// The value, if it takes no search: that includes every loss.
    fn known_score<R: Rules>(&self, board: &Board<R>) -> Result<Option<Score>, TableError> {
        if let Some(score) = immediate_score(board) {
            return Ok(Some(score));
        }
        let spot = Spot::of(self.layout(), board).expect("the lions are apart and on their way");
        let moves = self.entry(spot)?;
        Ok((moves != NOT_LOST).then_some(Score::Loss(2 * u16::from(moves))))
    }
}
