//! What a quiet position is worth, in hundredths of a pawn.

mod large;
mod small;

use std::marker::PhantomData;

use crate::position::{Board, Threats};
use crate::types::{Color, Move, Piece, PieceKind, Square};
use crate::variant::Rules;

/// The part of the value that is a sum over pieces, for the first player. A search carries it
/// from move to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally(i32);

/// The evaluation of the game `R`.
pub struct Evaluator<R> {
    on_board: [[i16; Piece::SLOTS]; Square::SLOTS],
    in_hand: [i16; Piece::SLOTS],
    rules: PhantomData<R>,
}

impl<R: Rules> Evaluator<R> {
    pub fn new() -> Self {
        let (mut on_board, mut in_hand) = ([[0; Piece::SLOTS]; Square::SLOTS], [0; Piece::SLOTS]);
        for (color, sign) in [(Color::First, 1), (Color::Second, -1)] {
            for kind in PieceKind::all().filter(|&kind| R::SPEC.has(kind)) {
                let piece = Piece::new(color, kind);
                let held = if R::SPEC.has_try() { small::in_hand } else { large::in_hand };
                let placed = if R::SPEC.has_try() { small::on_board } else { large::on_board };
                in_hand[piece.index()] = sign * held(kind.base());
                for square in R::SPEC.geometry.squares() {
                    on_board[square.index()][piece.index()] = sign * placed(R::SPEC, piece, square);
                }
            }
        }
        Self { on_board, in_hand, rules: PhantomData }
    }

    pub fn tally(&self, board: &Board<R>) -> Tally {
        let placed = board.pieces_on(board.occupied()).map(|(at, piece)| self.placed(piece, at));
        let held = Color::ALL.into_iter().flat_map(|color| {
            let worth = move |(kind, count)| self.held(Piece::new(color, kind)) * i32::from(count);
            board.hand(color).iter().map(worth)
        });
        Tally(placed.chain(held).sum())
    }

    /// The tally after `mv`, given the one of `board`.
    #[inline(always)]
    pub fn tally_after(&self, Tally(before): Tally, board: &Board<R>, mv: Move) -> Tally {
        let (piece, to) = (board.mover(mv), mv.to());
        let left = mv.origin().map_or(self.held(piece), |from| self.placed(piece, from));
        let captured = board.piece_at(to).map_or(0, |victim| {
            self.held(Piece::new(piece.color(), victim.kind())) - self.placed(victim, to)
        });
        Tally(before - left + self.placed(piece.promoted_if(mv.promotes()), to) + captured)
    }

    /// The value for the mover.
    #[inline(always)]
    pub fn evaluate(&self, board: &Board<R>, Tally(tally): Tally, threats: &Threats<R>) -> i32 {
        let pieces = if board.turn() == Color::First { tally } else { -tally };
        let dynamics = if R::SPEC.has_try() { small::dynamics } else { large::dynamics };
        pieces + dynamics(board, threats)
    }

    #[inline(always)]
    fn placed(&self, piece: Piece, square: Square) -> i32 {
        self.on_board[square.index()][piece.index()].into()
    }

    #[inline(always)]
    fn held(&self, piece: Piece) -> i32 {
        self.in_hand[piece.index()].into()
    }
}

/// What capturing a piece gains: the opponent loses it, and the captor holds its base.
#[inline(always)]
pub fn capture_gain<R: Rules>(kind: PieceKind) -> i32 {
    let worth = if R::SPEC.has_try() { &small::WORTH } else { &large::WORTH };
    i32::from(worth[kind as usize] + worth[kind.base() as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{testing, with_board};

    fn assert_tallies_agree<R: Rules>(board: &Board<R>) {
        let evaluator = Evaluator::new();
        let before = evaluator.tally(board);
        for mv in board.legal_moves() {
            assert_eq!(evaluator.tally_after(before, board, mv), evaluator.tally(&board.after(mv)));
        }
    }

    #[test]
    fn the_carried_tally_equals_a_fresh_one() {
        for position in testing::random_positions(300) {
            with_board!(&position, |board| assert_tallies_agree(board));
        }
    }
}
