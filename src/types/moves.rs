use std::fmt;
use std::num::NonZeroU16;

use smallvec::SmallVec;

use super::{Piece, PieceKind, Square};

/// The 593 moves of shogi's richest position need no heap. A user's game may have more.
pub type MoveList = SmallVec<[Move; 600]>;

/// A move or a drop. It means something only in the [`Game`](crate::Game) that it came from.
// Bits 0-6: destination. Bits 7-13: origin, or the kind dropped. Bits 14-15: the tag.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// A [`Move`], unpacked for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `turns` says that the piece is turned over: promoted, or in some games demoted.
    Step { from: Square, to: Square, turns: bool },
    /// `kind` is the face that is up.
    Drop { kind: PieceKind, to: Square },
}

impl Move {
    const DEMOTION: u16 = 0;
    const PLAIN: u16 = 1;
    const PROMOTION: u16 = 2;
    const DROP: u16 = 3;

    #[inline]
    const fn pack(tag: u16, source: usize, to: Square) -> Self {
        let bits = tag << 14 | (source as u16) << 7 | to.index() as u16;
        Self(NonZeroU16::new(bits).expect("a demotion leaves its square"))
    }

    #[inline]
    pub(crate) const fn step(from: Square, to: Square, promotes: bool) -> Self {
        Self::pack(if promotes { Self::PROMOTION } else { Self::PLAIN }, from.index(), to)
    }

    /// The step that turns `piece` over, whichever face is up. `to` is not `from`.
    #[inline]
    pub(crate) const fn turn(piece: Piece, from: Square, to: Square) -> Self {
        let tag = if piece.kind().is_promoted() { Self::DEMOTION } else { Self::PROMOTION };
        Self::pack(tag, from.index(), to)
    }

    #[inline]
    pub(crate) const fn drop(kind: PieceKind, to: Square) -> Self {
        Self::pack(Self::DROP, kind.index(), to)
    }

    #[inline(always)]
    pub(crate) const fn action(self) -> Action {
        let (source, to) = ((self.0.get() >> 7) as usize % Square::SLOTS, self.to());
        if self.is_drop() {
            Action::Drop { kind: PieceKind::from_index(source), to }
        } else {
            Action::Step { from: Square::new(source), to, turns: self.turns() }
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

    /// Whether a piece comes from the hand.
    #[inline]
    pub const fn is_drop(self) -> bool {
        self.0.get() >> 14 == Self::DROP
    }

    /// Whether an unpromoted piece is turned over.
    #[inline]
    pub const fn promotes(self) -> bool {
        self.0.get() >> 14 == Self::PROMOTION
    }

    /// Whether a promoted piece is turned back, as in Kyoto shogi.
    #[inline]
    pub const fn demotes(self) -> bool {
        self.0.get() >> 14 == Self::DEMOTION
    }

    /// Whether it promotes or demotes.
    #[inline]
    pub(crate) const fn turns(self) -> bool {
        self.0.get() >> 14 & 1 == 0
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
