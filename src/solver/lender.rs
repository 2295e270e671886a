//! What a move asks of the piece behind the one that makes it, where pieces borrow moves.

use crate::tablebase::guard::Occupant;
use crate::tablebase::reach::{Kinds, only};
use crate::types::{Color, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lender {
    pub slot: u8,
    /// The mover's kinds that lend the move.
    pub kinds: Kinds,
    /// Whether it may be the opponent's instead, which lends nothing.
    pub may_be_enemy: bool,
}

impl Lender {
    pub fn may_be(self, piece: Piece, mover: Color) -> bool {
        if piece.color() == mover {
            self.kinds & only(piece.kind()) != 0
        } else {
            self.may_be_enemy
        }
    }

    /// The pieces in its slot that rule the move out.
    pub fn misfits(self, mover: Color) -> [Occupant; 2] {
        let enemies = if self.may_be_enemy { 0 } else { Kinds::MAX };
        [(mover, !self.kinds), (!mover, enemies)].map(|(color, kinds)| Occupant {
            slot: self.slot,
            color,
            kinds,
        })
    }
}
