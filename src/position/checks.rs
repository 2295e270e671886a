//! Moves that give check, and mates in one, in the games that are won by checkmate.

use super::{Board, MoveSink, Threats};
use crate::types::PieceKind::{Bishop, Dragon, Gold, Horse, King, Knight, Lance, Rook, Silver};
use crate::types::{Bitboard, Move, MoveList, Piece, Square};
use crate::variant::{Direction, Rules, Squares};

/// Passes on the moves that give check.
struct ChecksOnly<'a, R: Rules, S> {
    king: Square,
    diagonals: Squares<R>,
    orthogonals: Squares<R>,
    /// The pieces that give check by leaving their line.
    shields: Squares<R>,
    sink: &'a mut S,
}

impl<R: Rules, S> ChecksOnly<'_, R, S> {
    /// The squares from which `piece` attacks the king.
    #[inline(always)]
    fn posts(&self, piece: Piece) -> Squares<R> {
        let (tables, them) = (R::tables(), !piece.color());
        let steps = tables.steps(Piece::new(them, piece.kind()), self.king);
        match piece.kind() {
            Lance => self.orthogonals & tables.ray(self.king, Direction::forward(them)),
            Bishop | Horse => steps | self.diagonals,
            Rook | Dragon => steps | self.orthogonals,
            _ => steps,
        }
    }
}

impl<R: Rules, S: MoveSink<R::Bits>> MoveSink<R::Bits> for ChecksOnly<'_, R, S> {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, plain: Squares<R>, promoting: Squares<R>) {
        let uncovering = if self.shields.contains(from) {
            !R::tables().ray_through(self.king, from)
        } else {
            Bitboard::EMPTY
        };
        let plain = plain & (uncovering | self.posts(piece));
        let promoting = promoting & (uncovering | self.posts(piece.promoted_if(true)));
        self.sink.steps(piece, from, plain, promoting);
    }

    #[inline(always)]
    fn drops(&mut self, piece: Piece, targets: Squares<R>) {
        self.sink.drops(piece, targets & self.posts(piece));
    }
}

/// How closely the waiting player's king is surrounded.
struct Siege<R: Rules> {
    king: Square,
    /// The squares to which the king could step now.
    flights: Squares<R>,
}

impl<R: Rules> Siege<R> {
    /// Whether `piece` on `post` attacks the king and all of its flights.
    #[inline(always)]
    fn is_closed_by(&self, piece: Piece, post: Square) -> bool {
        let needed = (self.flights | Bitboard::of(self.king)) & !Bitboard::of(post);
        (needed & !Board::<R>::attacks(piece, post, Bitboard::EMPTY)).is_empty()
    }
}

impl<R: Rules> Board<R> {
    /// The moves that respect `threats` and give check.
    #[inline]
    pub fn checking_moves(&self, threats: &Threats<R>) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_checks(threats, &mut moves);
        moves
    }

    /// Hands `sink` the moves that respect `threats` and give check.
    #[inline(always)]
    pub fn generate_checks(&self, threats: &Threats<R>, sink: &mut impl MoveSink<R::Bits>) {
        let (tables, them) = (R::tables(), !self.turn());
        let Some(king) = self.king(them) else { return };
        let lines = |kind| Self::attacks(Piece::new(them, kind), king, self.occupied());
        let file = tables.slide(king, Direction::forward(them), self.occupied());
        let mut checks = ChecksOnly::<R, _> {
            king,
            diagonals: lines(Bishop),
            orthogonals: if R::SPEC.has(Rook) { lines(Rook) } else { file },
            shields: self.shields(them),
            sink,
        };
        self.generate(threats, &mut checks);
    }

    /// A move that mates at once, for a mover who is not in check.
    ///
    /// It looks only next to the king and a knight's jump away, so it misses mates from afar and
    /// most that need a line to be uncovered.
    #[inline]
    pub fn mate_in_one(&self, threats: &Threats<R>) -> Option<Move> {
        let (tables, us, them) = (R::tables(), self.turn(), !self.turn());
        let king = self.king(them).filter(|_| !R::SPEC.has_try())?;
        let ring = tables.steps(Piece::new(them, King), king);
        let attacked = self.attacked_by(us, self.occupied());
        let flights = ring & !self.side(them) & !attacked;

        // A knight takes no flight away, and a piece beside the king needs a guard.
        let jumps = tables.steps(Piece::new(them, Knight), king);
        let posts = ring & attacked | jumps.only_if(R::SPEC.has(Knight) && flights.is_empty());
        let posts = posts & !self.side(us);
        if posts.is_empty() {
            return None;
        }
        let guards = self.side(them) & !self.crown(them) & !self.shields(them);
        let posts = posts & !self.within_a_step(them, guards);
        let siege = Siege { king, flights };
        posts.into_iter().find_map(|post| {
            self.mating_drop(&siege, post).or_else(|| self.mating_step(&siege, post, threats))
        })
    }

    #[inline(always)]
    fn mating_drop(&self, siege: &Siege<R>, post: Square) -> Option<Move> {
        if self.occupied().contains(post) {
            return None;
        }
        let us = self.turn();
        // A drop that gives check is never on a dead end, and a pawn may not mate.
        [Gold, Rook, Silver, Bishop, Lance, Knight]
            .into_iter()
            .filter(|&kind| R::SPEC.has(kind) && self.hand(us).has(kind))
            .filter(|&kind| siege.is_closed_by(Piece::new(us, kind), post))
            .map(|kind| Move::drop(kind, post))
            .find(|&mv| self.leaves_no_move(mv))
    }

    #[inline(always)]
    fn mating_step(&self, siege: &Siege<R>, post: Square, threats: &Threats<R>) -> Option<Move> {
        let us = self.turn();
        let movers = self.attackers(post, us, self.occupied());
        let is_beside_king = R::tables().steps(Piece::new(us, King), post).contains(siege.king);
        for (from, piece) in self.pieces_on(movers & !self.crown(us)) {
            let zone = R::tables().promotion_zone(piece);
            let may_promote = zone.intersects(Bitboard::of(from) | Bitboard::of(post));
            let is_guarded = || {
                movers.has_several()
                    || self.attackers(post, us, self.occupied() ^ Bitboard::of(from)).has_several()
            };
            for promotes in [true, false] {
                let mv = Move::step(from, post, promotes);
                if (may_promote || !promotes)
                    && siege.is_closed_by(piece.promoted_if(promotes), post)
                    && (!is_beside_king || is_guarded())
                    && self.allows(mv, threats)
                    && self.leaves_no_move(mv)
                {
                    return Some(mv);
                }
            }
        }
        None
    }

    /// The last word on a likely mate, which may have opened or closed a line.
    #[inline(never)]
    fn leaves_no_move(&self, mv: Move) -> bool {
        let next = self.after(mv);
        !next.can_move(&next.threats())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_play;
    use crate::position::{Position, with_board};
    use crate::types::Action;
    use crate::variant::Variant;

    fn positions() -> impl Iterator<Item = Position> {
        let variants = [Variant::GoroGoro, Variant::GoroGoroPlus, Variant::Shogi];
        variants.into_iter().flat_map(|variant| random_play(variant, 1).take(30_000))
    }

    #[test]
    fn checking_moves_are_the_legal_moves_that_check() {
        for position in positions() {
            with_board!(&position, |board| {
                let mut expected = board.legal_moves();
                expected.retain(|mv| board.after(*mv).in_check());
                assert_eq!(board.checking_moves(&board.threats()), expected, "{board:?}");
            });
        }
    }

    /// Whether a mate owes nothing to a slider's long lines.
    fn is_plain<R: Rules>(board: &Board<R>, mv: Move) -> bool {
        let us = board.turn();
        let is_near = board.king_ring(!us).contains(mv.to());
        let uncovers = match mv.action() {
            Action::Step { from, .. } => {
                board.attackers(from, us, board.occupied()).intersects(board.sliders())
            }
            Action::Drop { .. } => false,
        };
        let is_jump = board.after(mv).piece_at(mv.to()).unwrap().kind() == Knight;
        let is_king = board.mover(mv).kind() == King;
        (is_near || is_jump) && !uncovers && !is_king
    }

    #[test]
    fn mate_in_one_is_never_wrong_and_finds_the_plain_mates() {
        let mut found = 0;
        for position in positions() {
            with_board!(&position, |board| if !board.in_check() {
                let mut mates = board.checking_moves(&board.threats());
                mates.retain(|mv| board.after(*mv).legal_moves().is_empty());
                match board.mate_in_one(&board.threats()) {
                    Some(mv) => assert!(mates.contains(&mv), "{mv:?} in {board:?}"),
                    None => assert!(!mates.iter().any(|&mv| is_plain(board, mv)), "{board:?}"),
                }
                found += usize::from(!mates.is_empty());
            });
        }
        assert!(found > 1000, "only {found} positions had a mate");
    }
}
