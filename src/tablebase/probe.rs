//! The value of any position, from the stored losses and one ply of search.

use arrayvec::ArrayVec;

use super::model::NOT_LOST;
use super::spot::Spot;
use super::{Table, TableError, TableId};
use crate::position::{Board, Position};
use crate::types::{Move, MoveList, Score};
use crate::variant::Rules;

/// More than any 3x4 position has.
const MAX_MOVES: usize = 64;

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
        match position {
            Position::Dobutsu(board) => self.rate_moves(board),
            Position::TwelveJanggi(board) => self.rate_moves(board),
            _ => Err(TableError::Unsolved(position.variant())),
        }
    }

    fn rate_moves<R: Rules>(&self, board: &Board<R>) -> Result<Vec<(Move, Score)>, TableError> {
        let moves = board.legal_moves();
        let mut rated = Vec::with_capacity(moves.len());
        for &mv in moves.iter() {
            rated.push((mv, self.score(&board.after(mv))?.before_move()));
        }
        Ok(rated)
    }

    fn score<R: Rules>(&self, board: &Board<R>) -> Result<Score, TableError> {
        if let Some(score) = immediate_score(board) {
            return Ok(score);
        }
        match self.entry(self.spot(board))? {
            NOT_LOST => {}
            moves => return Ok(loss(moves)),
        }
        // Only a move to a lost position wins, and one that leaves the lion attacked is no such.
        let mut moves = MoveList::new();
        board.generate(&board.threats(), &mut moves);
        let mut spots = ArrayVec::<Spot, MAX_MOVES>::new();
        for &mv in moves.iter() {
            let next = board.after(mv);
            match immediate_score(&next) {
                Some(Score::Loss(_)) => return Ok(Score::Win(1)),
                Some(_) => {}
                None => spots.push(self.spot(&next)),
            }
        }
        // With nothing else between them, the processor waits for these entries all at once.
        let mut fastest = u8::MAX;
        for spot in spots {
            fastest = fastest.min(self.entry(spot)?.wrapping_sub(1));
            if fastest == 0 {
                break;
            }
        }
        Ok(match fastest.wrapping_add(1) {
            NOT_LOST => Score::Draw,
            moves => loss(moves).before_move(),
        })
    }

    #[inline]
    fn spot<R: Rules>(&self, board: &Board<R>) -> Spot {
        Spot::of(self.layout(), board).expect("the lions are apart and on their way")
    }
}

fn loss(entry: u8) -> Score {
    Score::Loss(2 * u16::from(entry))
}
