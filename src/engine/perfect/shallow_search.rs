//! How good a move looks to a player without the table: a few plies of greed.

use std::cmp::Ordering;
use std::ops::Range;

use crate::eval::{AnyEvaluator, Evaluated, Evaluator, State};
use crate::position::{Board, Position, Threats, with_table_board};
use crate::tablebase::immediate_score;
use crate::types::{Move, MoveList, Score};
use crate::variant::Variant;

/// More than all the pieces are worth.
const DECISIVE: i32 = 5000;

/// It uses no network, so that a level is the same with any.
pub struct ShallowSearch(AnyEvaluator);

impl ShallowSearch {
    pub fn new(game: Variant) -> Self {
        Self(AnyEvaluator::new(game, None))
    }

    /// The worth of `mv` in hundredths of a pawn, for a player who looks `plies` ahead and then
    /// follows the captures. At zero plies there is no thought of a reply.
    pub fn rate(&mut self, position: &Position, mv: Move, plies: i8) -> i32 {
        with_table_board!(position, |board| -self.value(&board.after(mv), plies))
    }

    fn value<R: Evaluated>(&mut self, board: &Board<R>, plies: i8) -> i32 {
        let evaluator = R::downcast(&mut self.0).expect("the board is of the evaluator's game");
        let state = R::Evaluator::state(board);
        match plies {
            0 => evaluate(evaluator, board, state, &board.threats()),
            _ => search(evaluator, board, state, plies - 1, -DECISIVE..DECISIVE),
        }
    }
}

fn evaluate<R: Evaluated>(
    evaluator: &mut R::Evaluator,
    board: &Board<R>,
    state: State<R>,
    threats: &Threats<R>,
) -> i32 {
    evaluator.evaluate(board, state, threats).clamp(1 - DECISIVE, DECISIVE - 1)
}

fn search<R: Evaluated>(
    evaluator: &mut R::Evaluator,
    board: &Board<R>,
    state: State<R>,
    plies: i8,
    window: Range<i32>,
) -> i32 {
    /// Captured pieces leave the board, so the captures soon run out; this only bounds the work.
    const CAPTURE_PLIES: i8 = 4;
    if let Some(score) = immediate_score(board) {
        return match score.cmp(&Score::Draw) {
            Ordering::Greater => DECISIVE,
            Ordering::Equal => 0,
            Ordering::Less => -DECISIVE,
        };
    }
    let threats = board.threats();
    let is_quiet = plies <= 0 && !threats.in_check() || plies <= -CAPTURE_PLIES;
    let mut best = window.start;
    if is_quiet {
        best = best.max(evaluate(evaluator, board, state, &threats));
    }
    if best >= window.end || plies <= -CAPTURE_PLIES {
        return best;
    }
    let (mut moves, prey) = (MoveList::new(), board.side(!board.turn()));
    board.generate_steps(&threats, board.tables().board, prey, &mut moves);
    if !is_quiet {
        board.generate_steps(&threats, board.tables().board, board.vacant(), &mut moves);
        board.generate_drops(&threats, board.vacant(), &mut moves);
    }
    for &mv in &moves {
        let (next, state) = (board.after(mv), R::Evaluator::after(state, board, mv));
        best = best.max(-search(evaluator, &next, state, plies - 1, -window.end..-best));
        if best >= window.end {
            break;
        }
    }
    best
}
