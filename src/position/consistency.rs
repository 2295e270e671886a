//! A check that a board's parts agree, for tests.

use super::Board;
use crate::types::{Color, Piece, PieceKind};
use crate::variant::Ruleset;

impl<R: Ruleset> Board<R> {
    /// Panics unless the bitboards and the key are those that its squares and hands give, and it
    /// has only pieces of its game, within their supply.
    #[track_caller]
    pub fn assert_consistent(&self) {
        assert_eq!(*self, self.rebuilt(self.ruleset()), "a bitboard or the key is stale");
        let (rules, pieces) = (self.rules(), self.cells().iter().flatten());
        assert!(self.cells()[rules.geometry.area()..].iter().all(Option::is_none), "{self:?}");
        assert!(pieces.clone().all(|piece| rules.has(piece.kind())), "{self:?}");
        for kind in (0..PieceKind::SLOTS).map(PieceKind::in_slot) {
            let placed = pieces.clone().filter(|piece: &&Piece| piece.kind().base() == kind);
            let held: u8 = Color::ALL.map(|color| self.hand(color).count(kind)).iter().sum();
            assert!(placed.count() + usize::from(held) <= rules.supply(kind).into(), "{self:?}");
        }
    }
}
