//! The moves that keep the king safe, where no line of pin says which those are.

use crate::position::{Board, MoveSink, Threats};
use crate::types::{Bitboard, Piece, PieceKind, Square};
use crate::variant::{Modality, Ruleset, Squares};

impl<R: Ruleset> Board<R> {
    /// As [`Board::generate_steps`].
    #[inline(always)]
    pub(in crate::position) fn generate_irregular_steps(
        &self,
        threats: &Threats<R>,
        origins: Squares<R>,
        targets: Squares<R>,
        sink: &mut impl MoveSink<R::Bits>,
    ) {
        let own = self.side(self.turn());
        for from in origins & own {
            let piece = self.occupant(from);
            let reach = self.destinations(piece, from, targets & !own);
            let safe = if piece.kind() == PieceKind::KING {
                reach & !threats.attacked
            } else {
                self.safe_among(reach, Bitboard::of(from), threats)
            };
            self.emit(piece, from, safe, sink);
        }
    }

    /// Those of `targets` that `piece` can move to or capture on, whatever becomes of its king.
    #[inline(always)]
    pub(in crate::position) fn destinations(
        &self,
        piece: Piece,
        from: Square,
        targets: Squares<R>,
    ) -> Squares<R> {
        let (role, occupied) = (self.role(piece, from), self.occupied());
        let follow = |modality, targets: Squares<R>| {
            if targets.is_empty() {
                targets
            } else {
                targets & self.follow_pattern(role, from, modality, occupied)
            }
        };
        let reach = if self.classes().only_leaps(role) {
            targets & self.tables().steps(role, from)
        } else if self.classes().is_divergent(role) {
            follow(Modality::Capture, targets & occupied)
                | follow(Modality::Quiet, targets & !occupied)
        } else {
            follow(Modality::Capture, targets)
        };
        reach & self.tables().patterns.region(piece)
    }

    /// Those of `targets` to which a piece other than the king can go from `origin`, which is empty
    /// for a drop.
    #[inline(always)]
    pub(in crate::position) fn safe_among(
        &self,
        targets: Squares<R>,
        origin: Squares<R>,
        threats: &Threats<R>,
    ) -> Squares<R> {
        let critical = threats.critical;
        let doubtful = if origin.intersects(critical) { targets } else { targets & critical };
        let mut safe = (targets ^ doubtful).only_if(!threats.in_check());
        for to in doubtful {
            safe |= Bitboard::of(to).only_if(self.keeps_king_safe(origin, to));
        }
        safe
    }

    #[inline(never)]
    fn keeps_king_safe(&self, origin: Squares<R>, to: Square) -> bool {
        let (us, arrival) = (self.turn(), Bitboard::of(to));
        let Some(king) = self.king(us) else { return true };
        let (enemies, occupied) = (self.side(!us) & !arrival, self.occupied() ^ origin | arrival);
        let mut attackers = self.attackers_among(enemies, !us, king, occupied);
        attackers.all(|from| !self.capture_squares(self.occupant(from), from).contains(king))
    }
}
