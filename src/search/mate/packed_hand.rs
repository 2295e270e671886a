//! A hand packed for comparing: a mate still works with more in hand, and an escape with less.

use bytemuck::Zeroable;

use crate::position::Board;
use crate::types::{Color, PieceKind};
use crate::variant::Ruleset;

/// A count of each kind that a hand can hold, with a spare bit above each. It is always empty in a
/// game whose hands do not fit, and there no two positions are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct PackedHand(u32);

const KINDS: usize = 7;
const SPARE_BITS: u32 = 0x2088_8888;

/// Pawns are many, so they take the top.
const fn shift(kind: PieceKind) -> u32 {
    4 * (KINDS - 1 - kind.slot()) as u32
}

impl PackedHand {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn is_kept<R: Ruleset>(board: &Board<R>) -> bool {
        board.classes().has_small_hands
    }

    #[inline]
    pub fn of<R: Ruleset>(board: &Board<R>, color: Color) -> Self {
        if Self::is_kept(board) {
            Self::counting(|kind| board.held(color, kind))
        } else {
            Self::EMPTY
        }
    }

    /// One piece of `kind`.
    #[inline]
    pub fn one<R: Ruleset>(board: &Board<R>, kind: PieceKind) -> Self {
        if Self::is_kept(board) { Self(1 << shift(kind)) } else { Self::EMPTY }
    }

    #[inline(always)]
    fn counting(count: impl Fn(PieceKind) -> u8) -> Self {
        Self(
            (0..KINDS)
                .map(PieceKind::in_slot)
                .map(|kind| u32::from(count(kind)) << shift(kind))
                .sum(),
        )
    }

    /// Whether this has at least as many of every kind as `other`.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.kinds_covering(other) == SPARE_BITS
    }

    /// Without [`one`](Self::one) piece, if it has that.
    pub fn without(self, one: Self) -> Self {
        if self.covers(one) { Self(self.0 - one.0) } else { self }
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// The larger count of each kind.
    pub fn union(self, other: Self) -> Self {
        let ours = fields(self.kinds_covering(other));
        Self(self.0 & ours | other.0 & !ours)
    }

    /// The smaller count of each kind.
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 ^ other.0 ^ self.union(other).0)
    }

    /// Only the kinds of which `other` has none.
    pub fn missing_from(self, other: Self) -> Self {
        Self(self.0 & fields(Self::EMPTY.kinds_covering(other)))
    }

    /// Only the kinds of which `other` has some.
    pub fn found_in(self, other: Self) -> Self {
        Self(self.0 - self.missing_from(other).0)
    }

    /// The spare bit of each kind of which this has at least as many as `other`.
    #[inline]
    fn kinds_covering(self, other: Self) -> u32 {
        ((self.0 | SPARE_BITS) - other.0) & SPARE_BITS
    }
}

/// The bits of the counts that lie under `spare_bits`.
fn fields(spare_bits: u32) -> u32 {
    let pawns = spare_bits & 1 << 29;
    spare_bits - ((spare_bits ^ pawns) >> 3 | pawns >> 5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn hands_combine_kind_by_kind() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| {
                std::array::from_fn::<_, KINDS, _>(|slot| {
                    rng.u8(..=Variant::Shogi.rules().supply(PieceKind::in_slot(slot)))
                })
            });
            let combined = |rule: fn(u8, u8) -> u8| {
                PackedHand::counting(|kind| rule(a[kind.slot()], b[kind.slot()]))
            };
            let (left, right) = (combined(|a, _| a), combined(|_, b| b));
            assert_eq!(left.union(right), combined(u8::max));
            assert_eq!(left.intersection(right), combined(u8::min));
            assert_eq!(left.found_in(right), combined(|a, b| if b > 0 { a } else { 0 }));
            assert_eq!(left.covers(right), combined(u8::max) == left);
        }
    }
}
