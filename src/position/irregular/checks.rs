//! The moves that give check, each of them proved by making it.

use crate::position::{Board, MoveSink, Threats};
use crate::types::{Bitboard, Move, Piece, Square};
use crate::variant::{Ruleset, Squares};

/// Passes on the moves that give check.
struct ProvenChecks<'a, R: Ruleset> {
    board: &'a Board<R>,
    king: Square,
    /// A move that touches none of these checks by its own piece and its own moves, or not at all.
    critical: Squares<R>,
    sink: &'a mut dyn MoveSink<R::Bits>,
}

impl<R: Ruleset> ProvenChecks<'_, R> {
    /// Those of `targets` on which `landed` gives check after `move_to`.
    fn checks(
        &self,
        landed: Piece,
        targets: Squares<R>,
        move_to: &dyn Fn(Square) -> Move,
    ) -> Squares<R> {
        let direct = self.board.tables().patterns.origins(landed, self.king);
        let is_critical = |from| self.critical.contains(from);
        let may_check = |&to: &Square| {
            (direct | self.critical).contains(to) || move_to(to).origin().is_some_and(is_critical)
        };
        targets.filter(may_check).filter(|&to| self.board.after(move_to(to)).in_check()).collect()
    }
}

impl<R: Ruleset> MoveSink<R::Bits> for ProvenChecks<'_, R> {
    fn steps(&mut self, piece: Piece, from: Square, plain: Squares<R>, turning: Squares<R>) {
        let plain = self.checks(piece, plain, &|to| Move::step(from, to, false));
        let turned = piece.turned_if(true);
        let turning = self.checks(turned, turning, &|to| Move::turn(piece, from, to));
        self.sink.steps(piece, from, plain, turning);
    }

    fn drops(&mut self, piece: Piece, targets: Squares<R>) {
        let targets = self.checks(piece, targets, &|to| Move::drop(piece.kind(), to));
        self.sink.drops(piece, targets);
    }
}

impl<R: Ruleset> Board<R> {
    /// Hands `sink` the checks by the pieces on `origins` and by drops on `posts`.
    #[inline(never)]
    pub(in crate::position) fn generate_irregular_checks(
        &self,
        threats: &Threats<R>,
        origins: Squares<R>,
        posts: Squares<R>,
        sink: &mut dyn MoveSink<R::Bits>,
    ) {
        let (us, own) = (self.turn(), self.side(self.turn()));
        let Some(king) = self.king(!us) else { return };
        let mut critical = self.critical_squares(!us);
        if self.rules().borrows_moves {
            // A piece may arrive in front of a lender, or lend its moves to the one in front.
            let aimed = self.tables().patterns.origins_of_any(us, king);
            critical |= (aimed & self.advance(us, own) | self.advance(!us, aimed & own)) & !own;
        }
        let mut checks = ProvenChecks { board: self, king, critical, sink };
        self.generate_irregular_steps(threats, origins, !Bitboard::EMPTY, &mut checks);
        self.generate_drops(threats, posts, &mut checks);
    }
}
