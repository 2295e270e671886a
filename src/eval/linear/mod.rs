//! The evaluation of the two 3x4 games: piece-square tables, and a few terms of the lions' safety.

pub mod terms;

use self::terms::{BOARD, MOVER, TEMPO, WAITER};
use super::evaluator::Evaluator;
use crate::position::{Board, Threats};
use crate::types::{Color, Move, Piece, Square};
use crate::variant::Ruleset;

/// In hundredths of a pawn. `raion train weights --table` fits them to the table's values.
pub const WEIGHTS: [i32; terms::COUNT] = include!("weights.in");

pub struct Linear;

/// The part of the value that is a sum over pieces, for the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceSquareSum(i32);

impl Linear {
    /// For a search that carries no sum.
    #[cold]
    pub fn evaluate_afresh<R: Ruleset>(board: &Board<R>) -> i32 {
        terms::amounts(board).iter().zip(WEIGHTS).map(|(amount, weight)| amount * weight).sum()
    }
}

impl Evaluator for Linear {
    type State = PieceSquareSum;

    fn state<R: Ruleset>(board: &Board<R>) -> PieceSquareSum {
        let on_board = board.pieces_on(board.occupied()).map(|(at, piece)| placed(piece, at));
        let in_hand = Color::ALL.into_iter().flat_map(|color| {
            let worth = move |(kind, count)| held(Piece::new(color, kind)) * i32::from(count);
            board.hand(color).iter().map(worth)
        });
        PieceSquareSum(on_board.chain(in_hand).sum())
    }

    #[inline(always)]
    fn after<R: Ruleset>(sum: PieceSquareSum, board: &Board<R>, mv: Move) -> PieceSquareSum {
        let (piece, to) = (board.mover(mv), mv.to());
        let left = mv.origin().map_or(held(piece), |from| placed(piece, from));
        let captured = board.piece_at(to).map_or(0, |victim| {
            held(Piece::new(piece.color(), victim.kind())) - placed(victim, to)
        });
        PieceSquareSum(sum.0 - left + placed(piece.turned_if(mv.turns()), to) + captured)
    }

    #[inline(always)]
    fn evaluate<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        PieceSquareSum(sum): PieceSquareSum,
        threats: &Threats<R>,
    ) -> i32 {
        let pieces = if board.turn() == Color::First { sum } else { -sum };
        let [ours, theirs] = terms::safeties(board, threats.attacked);
        pieces + WEIGHTS[TEMPO] + weighed(ours, MOVER) - weighed(theirs, WAITER)
    }
}

#[inline(always)]
fn weighed([one, two, three]: [i32; 3], first: usize) -> i32 {
    one * WEIGHTS[first] + two * WEIGHTS[first + 1] + three * WEIGHTS[first + 2]
}

/// The first player's gain from each piece on each square, and in the last slot from one in hand.
static GAINS: [[i16; Piece::SLOTS]; Square::SLOTS] = {
    let (mut gains, mut index) = ([[0; Piece::SLOTS]; Square::SLOTS], 0);
    while index < Piece::SLOTS {
        let (piece, mut square) = (Piece::from_index(index as u8), 0);
        let sign = if matches!(piece.color(), Color::First) { 1 } else { -1 };
        while square < BOARD.area() {
            let term = terms::on_board(piece, Square::new(square));
            gains[square][index] = sign * WEIGHTS[term] as i16;
            square += 1;
        }
        if let Some(term) = terms::in_hand(piece.kind()) {
            gains[Square::SLOTS - 1][index] = sign * WEIGHTS[term] as i16;
        }
        index += 1;
    }
    gains
};

#[inline(always)]
fn placed(piece: Piece, square: Square) -> i32 {
    GAINS[square.index()][piece.index()].into()
}

#[inline(always)]
fn held(piece: Piece) -> i32 {
    GAINS[Square::SLOTS - 1][piece.index()].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{testing, with_table_board};
    use crate::variant::Variant;

    #[test]
    fn the_carried_sum_equals_a_fresh_one() {
        for position in testing::random_play(Variant::Dobutsu, 1).take(600) {
            with_table_board!(&position, |board| for mv in board.legal_moves() {
                let (sum, next) = (Linear::after(Linear::state(board), board, mv), board.after(mv));
                assert_eq!(sum, Linear::state(&next));
                let value = Linear.evaluate(&next, sum, &next.threats());
                assert_eq!(value, Linear::evaluate_afresh(&next));
            });
        }
    }
}
