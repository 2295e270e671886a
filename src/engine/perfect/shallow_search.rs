//! How good a move looks to a player without the table: a few plies of greed.

use std::ops::Range;

use crate::eval::Evaluator;
use crate::eval::linear::{Linear, PieceSquareSum};
use crate::position::Board;
use crate::tablebase::immediate_score;
use crate::types::{Move, MoveList, Score};
use crate::variant::Ruleset;

/// More than all the pieces are worth.
const DECISIVE: i32 = 5000;

/// The worth of `mv` in hundredths of a chick, for a player who looks `plies` ahead and then
/// follows the captures. At zero plies there is no thought of a reply.
pub fn rate<R: Ruleset>(board: &Board<R>, mv: Move, plies: i8) -> i32 {
    let next = board.after(mv);
    let sum = Linear::state(&next);
    if plies == 0 {
        return -Linear.evaluate(&next, sum, &next.threats());
    }
    -search(&next, sum, plies - 1, -DECISIVE..DECISIVE)
}

fn search<R: Ruleset>(board: &Board<R>, sum: PieceSquareSum, plies: i8, window: Range<i32>) -> i32 {
    /// Captured pieces go to a hand, so the captures soon run out; this only bounds the work.
    const CAPTURE_PLIES: i8 = 4;
    if let Some(score) = immediate_score(board) {
        return if score > Score::Draw { DECISIVE } else { -DECISIVE };
    }
    let threats = board.threats();
    let is_quiet = plies <= 0 && !threats.in_check() || plies <= -CAPTURE_PLIES;
    let mut best = window.start;
    if is_quiet {
        best = best.max(Linear.evaluate(board, sum, &threats));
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
        let sum = Linear::after(sum, board, mv);
        best = best.max(-search(&board.after(mv), sum, plies - 1, -window.end..-best));
        if best >= window.end {
            break;
        }
    }
    best
}
