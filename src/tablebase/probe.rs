//! The value of any position, from the stored losses and one ply of search.

use arrayvec::ArrayVec;

use super::model::NOT_LOST;
use super::spot::Spot;
use super::{Table, TableError, TableId};
use crate::position::{AnyBoard, Board, Position};
use crate::types::{Move, MoveList, Score};
use crate::variant::Ruleset;

/// More than any 3x4 position has.
const MAX_MOVES: usize = 64;

/// The value of a position that is decided, or in which the lion can be captured. Every other
/// position has a spot in its table.
#[inline]
pub fn immediate_score<R: Ruleset>(board: &Board<R>) -> Option<Score> {
    let can_capture = || !board.checkers(!board.turn()).is_empty();
    board.decided_score().or_else(|| can_capture().then_some(Score::Win(1)))
}

impl Table {
    /// The exact value for the player to move, whatever led to the position.
    pub fn value(&self, position: &Position) -> Result<Score, TableError> {
        self.expect(TableId::of(position)?)?;
        match position.board() {
            AnyBoard::Dobutsu(board) => self.score(board),
            AnyBoard::TwelveJanggi(board) => self.score(board),
            _ => Err(TableError::Unsolved(position.variant())),
        }
    }

    /// Each legal move, with its value for the player who makes it.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Score)>, TableError> {
        self.expect(TableId::of(position)?)?;
        match position.board() {
            AnyBoard::Dobutsu(board) => self.rate_moves(board),
            AnyBoard::TwelveJanggi(board) => self.rate_moves(board),
            _ => Err(TableError::Unsolved(position.variant())),
        }
    }

    /// Each step is taken for all moves before the next, so that its waits for memory overlap.
    fn rate_moves<R: Ruleset>(&self, board: &Board<R>) -> Result<Vec<(Move, Score)>, TableError> {
        let mut moves = MoveList::new();
        board.generate_legal(&mut moves);
        let mut rated = Vec::with_capacity(moves.len());
        let mut open = ArrayVec::<(usize, Spot), MAX_MOVES>::new();
        for (number, &mv) in moves.iter().enumerate() {
            let next = board.after(mv);
            let score = immediate_score(&next).unwrap_or_else(|| {
                open.push((number, self.locate(&next)));
                Score::Draw
            });
            rated.push((mv, score));
        }
        let mut replies = Vec::with_capacity(MAX_MOVES);
        for &(number, spot) in &open {
            let (mv, score) = &mut rated[number];
            *score =
                self.score_so_far(&board.after(*mv), spot, |reply| replies.push((number, reply)))?;
        }
        for (number, reply) in replies {
            self.improve(&mut rated[number].1, reply)?;
        }
        rated.iter_mut().for_each(|(_, score)| *score = score.before_move());
        Ok(rated)
    }

    fn score<R: Ruleset>(&self, board: &Board<R>) -> Result<Score, TableError> {
        if let Some(score) = immediate_score(board) {
            return Ok(score);
        }
        let mut spots = ArrayVec::<Spot, MAX_MOVES>::new();
        let mut score = self.score_so_far(board, self.locate(board), |spot| spots.push(spot))?;
        spots.iter().try_for_each(|&spot| self.improve(&mut score, spot))?;
        Ok(score)
    }

    /// A loss, a win in one, or else a draw that the spots given to `may_win` can improve.
    #[inline]
    fn score_so_far<R: Ruleset>(
        &self,
        board: &Board<R>,
        spot: Spot,
        mut may_win: impl FnMut(Spot),
    ) -> Result<Score, TableError> {
        match self.entry(spot)? {
            NOT_LOST => {}
            entry => return Ok(loss(entry)),
        }
        // Only a move to a lost position wins, and one that leaves the lion attacked is no such.
        let mut moves = MoveList::new();
        board.generate(&board.threats(), &mut moves);
        for &mv in moves.iter() {
            let next = board.after(mv);
            match immediate_score(&next) {
                Some(Score::Loss(_)) => return Ok(Score::Win(1)),
                Some(_) => {}
                None => may_win(self.locate(&next)),
            }
        }
        Ok(Score::Draw)
    }

    /// Takes account of a move to `spot`. No entry gives a faster win than in three plies.
    #[inline]
    fn improve(&self, score: &mut Score, spot: Spot) -> Result<(), TableError> {
        if !matches!(score, Score::Win(..=3)) {
            match self.entry(spot)? {
                NOT_LOST => {}
                entry => *score = loss(entry).before_move().max(*score),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn locate<R: Ruleset>(&self, board: &Board<R>) -> Spot {
        let spot = Spot::of(self.layout(), board).expect("the lions are apart and on their way");
        self.prefetch(spot);
        spot
    }
}

fn loss(entry: u8) -> Score {
    Score::Loss(2 * u16::from(entry))
}
