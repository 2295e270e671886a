//! The value of any position, from the stored losses and one ply of search.

use smallvec::SmallVec;

use super::lanes::NOT_LOST;
use super::spot::Spot;
use super::{Table, TableError, TableId};
use crate::position::{Board, Position, with_table_board};
use crate::types::{Color, Move, MoveList, Score};
use crate::variant::Ruleset;

/// More moves than most positions of a small game have.
type Few<T> = SmallVec<[T; 64]>;

/// The value of a position that is decided, or in which the king can be captured.
#[inline]
pub fn immediate_score<R: Ruleset>(board: &Board<R>) -> Option<Score> {
    let can_capture = || !board.rules().has_check_rule() && board.can_capture_king();
    board.decided_score().or_else(|| can_capture().then_some(Score::Win(1)))
}

impl Table {
    /// The exact value for the player to move, whatever led to the position.
    pub fn value(&self, position: &Position) -> Result<Score, TableError> {
        self.expect_position(position)?;
        with_table_board!(position, |board| self.score(&without_past(*board)))
    }

    /// Each legal move, with its value for the player who makes it.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Score)>, TableError> {
        self.expect_position(position)?;
        with_table_board!(position, |board| self.rate_moves(&without_past(*board)))
    }

    /// Orders the positions that are lost without a distance. Whoever always moves to the lowest
    /// rank collects the win; other winning moves may go round in circles that do not.
    pub fn rank(&self, position: &Position) -> Result<u16, TableError> {
        self.expect_position(position)?;
        let spot = with_table_board!(position, |board| self.locate(board));
        spot.map_or(Ok(NOT_LOST), |spot| self.part(position.turn()).entry(&self.source, spot))
    }

    fn expect_position(&self, position: &Position) -> Result<(), TableError> {
        self.expect(TableId::of(position)?)
    }

    /// Each step is taken for all moves before the next, so that its waits for memory overlap.
    fn rate_moves<R: Ruleset>(&self, board: &Board<R>) -> Result<Vec<(Move, Score)>, TableError> {
        let mut moves = MoveList::new();
        board.generate_legal(&mut moves);
        let (mut rated, mut open) = (Vec::with_capacity(moves.len()), Few::new());
        for (number, &mv) in moves.iter().enumerate() {
            let next = after(board, mv);
            let score = match immediate_score(&next).ok_or_else(|| self.locate(&next)) {
                Ok(score) => score,
                Err(None) => self.score(&next)?,
                Err(Some(spot)) => {
                    open.push((number, spot));
                    Score::Draw
                }
            };
            rated.push((mv, score));
        }
        let mut replies = Vec::with_capacity(open.capacity());
        for &(number, spot) in &open {
            let (mv, score) = &mut rated[number];
            *score =
                self.score_so_far(&after(board, *mv), spot, |reply| replies.push((number, reply)))?;
        }
        for (number, reply) in replies {
            self.improve(&mut rated[number].1, board.turn(), reply)?;
        }
        rated.iter_mut().for_each(|(_, score)| *score = score.before_move());
        Ok(rated)
    }

    fn score<R: Ruleset>(&self, board: &Board<R>) -> Result<Score, TableError> {
        if let Some(score) = immediate_score(board) {
            return Ok(score);
        }
        let Some(spot) = self.locate(board) else {
            let scores = self.rate_moves(board)?.into_iter().map(|(_, score)| score);
            return Ok(scores.max().expect("a position without moves is decided"));
        };
        let mut spots = Few::new();
        let mut score = self.score_so_far(board, spot, |spot| spots.push(spot))?;
        spots.iter().try_for_each(|&spot| self.improve(&mut score, !board.turn(), spot))?;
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
        if let Some(loss) = self.loss(board.turn(), spot)? {
            return Ok(loss);
        }
        let mut moves = MoveList::new();
        match R::COMPILED {
            // Only a move to a lost position wins, and one that leaves the lion attacked is no such.
            Some(_) => board.generate(&board.threats(), &mut moves),
            None => board.generate_legal(&mut moves),
        }
        for &mv in moves.iter() {
            let next = after(board, mv);
            match immediate_score(&next) {
                Some(Score::Loss(_)) => return Ok(Score::Win(1)),
                Some(_) => {}
                None => may_win(self.locate(&next).expect("play stays within the table")),
            }
        }
        Ok(Score::Draw)
    }

    /// Takes account of a move to `spot`, where `opponent` is to move.
    #[inline]
    fn improve(&self, score: &mut Score, opponent: Color, spot: Spot) -> Result<(), TableError> {
        let fastest = self.distances(opponent).losses.iter().find(|&&plies| plies > 0);
        if fastest.is_none_or(|&plies| *score < Score::Win(plies + 1))
            && let Some(loss) = self.loss(opponent, spot)?
        {
            *score = loss.before_move().max(*score);
        }
        Ok(())
    }

    #[inline]
    fn loss(&self, mover: Color, spot: Spot) -> Result<Option<Score>, TableError> {
        let part = self.part(mover);
        Ok(part.distances.loss(part.entry(&self.source, spot)?))
    }

    /// A position can be set up that has no spot, for no game would have gone on so far: a king
    /// may stand where it wins, or in a check that was not counted.
    #[inline(always)]
    fn locate<R: Ruleset>(&self, board: &Board<R>) -> Option<Spot> {
        let part = self.part(board.turn());
        let is_past_the_end = board.checks_left().is_some() && board.in_check();
        let spot = Spot::of(&part.layout, board).filter(|_| !is_past_the_end)?;
        part.prefetch(spot);
        Some(spot)
    }
}

#[inline(always)]
pub fn after<R: Ruleset>(board: &Board<R>, mv: Move) -> Board<R> {
    without_past(board.after(mv))
}

#[inline(always)]
fn without_past<R: Ruleset>(mut board: Board<R>) -> Board<R> {
    board.reset_quiet_plies();
    board
}
