use std::fmt;
use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use super::{PieceKind, Square};

/// Room for the 593 moves of shogi's richest position.
pub type MoveList = ArrayVec<Move, 600>;

/// A move or a drop. It means something only in the [`Game`](crate::Game) that it came from.
// Bits 0-6: destination. Bits 7-13: origin, or the kind dropped. Bits 14-15: the tag.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// A [`Move`], unpacked for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step { from: Square, to: Square, promotes: bool },
    Drop { kind: PieceKind, to: Square },
}

impl Move {
    const PLAIN: u16 = 1;
    const PROMOTION: u16 = 2;
    const DROP: u16 = 3;

    #[inline]
    const fn pack(tag: u16, source: usize, to: Square) -> Self {
        let bits = tag << 14 | (source as u16) << 7 | to.index() as u16;
        Self(NonZeroU16::new(bits).expect("no tag is zero"))
    }

    #[inline]
    pub(crate) const fn step(from: Square, to: Square, promotes: bool) -> Self {
        Self::pack(if promotes { Self::PROMOTION } else { Self::PLAIN }, from.index(), to)
    }

    #[inline]
    pub(crate) const fn drop(kind: PieceKind, to: Square) -> Self {
        Self::pack(Self::DROP, kind as usize, to)
    }

    #[inline(always)]
    pub(crate) const fn action(self) -> Action {
        let (source, to) = ((self.0.get() >> 7) as usize % Square::SLOTS, self.to());
        if self.is_drop() {
            Action::Drop { kind: PieceKind::from_index(source as u8).base(), to }
        } else {
            Action::Step { from: Square::new(source), to, promotes: self.promotes() }
        }
    }

    /// `None` for a drop.
    #[inline]
    pub(crate) const fn origin(self) -> Option<Square> {
        if let Action::Step { from, .. } = self.action() { Some(from) } else { None }
    }

    #[inline]
    pub(crate) const fn to(self) -> Square {
        Square::new(self.0.get() as usize % Square::SLOTS)
    }

    #[inline]
    pub(crate) const fn is_drop(self) -> bool {
        self.0.get() >> 14 == Self::DROP
    }

    #[inline]
    pub(crate) const fn promotes(self) -> bool {
        self.0.get() >> 14 == Self::PROMOTION
    }

    /// The move as a number for a hash table; never zero.
    #[inline]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.action().fmt(f)
    }
}
