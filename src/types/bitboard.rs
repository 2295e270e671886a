use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::Square;

/// An unsigned integer with a bit for each square of some board.
pub trait Bits:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + 'static
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    /// The lowest of `bits`.
    fn truncated(bits: u128) -> Self;
    fn low_bits(self) -> usize;
    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn leading_zeros(self) -> u32;
    fn wrapping_sub(self, other: Self) -> Self;

    /// For a distance that is not a constant.
    #[inline]
    fn shifted_up(self, by: u32) -> Self {
        self << by
    }

    /// For a distance that is not a constant.
    #[inline]
    fn shifted_down(self, by: u32) -> Self {
        self >> by
    }

    #[inline]
    fn has_bit(self, index: u32) -> bool {
        self & Self::ONE << index != Self::ZERO
    }
}

macro_rules! impl_bits {
    ($($int:ty { $($extra:item)* })*) => {$(
        impl Bits for $int {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn truncated(bits: u128) -> Self {
                bits as Self
            }

            #[inline]
            fn low_bits(self) -> usize {
                self as usize
            }

            #[inline]
            fn count_ones(self) -> u32 {
                <$int>::count_ones(self)
            }

            #[inline]
            fn trailing_zeros(self) -> u32 {
                <$int>::trailing_zeros(self)
            }

            #[inline]
            fn leading_zeros(self) -> u32 {
                <$int>::leading_zeros(self)
            }

            #[inline]
            fn wrapping_sub(self, other: Self) -> Self {
                <$int>::wrapping_sub(self, other)
            }

            $($extra)*
        }
    )*};
}

impl_bits! {
    u16 {}
    u32 {}
    u64 {}
    u128 {
        #[inline(always)]
        fn has_bit(self, index: u32) -> bool {
            let word = std::hint::select_unpredictable(index < 64, self as u64, (self >> 64) as u64);
            word.wrapping_shr(index) & 1 != 0
        }

        // For WebAssembly the compiler makes each such shift a call, which spills every register.
        #[cfg(target_family = "wasm")]
        #[inline(always)]
        fn shifted_up(self, by: u32) -> Self {
            let (low, high) = ((self as u64).wrapping_shl(by), ((self >> 64) as u64).wrapping_shl(by));
            let carry = (self as u64 >> 1).wrapping_shr(!by);
            let (low, high) = if by < 64 { (low, high | carry) } else { (0, low) };
            Self::from(low) | Self::from(high) << 64
        }

        #[cfg(target_family = "wasm")]
        #[inline(always)]
        fn shifted_down(self, by: u32) -> Self {
            let (low, high) = ((self as u64).wrapping_shr(by), ((self >> 64) as u64).wrapping_shr(by));
            let carry = (((self >> 64) as u64) << 1).wrapping_shl(!by);
            let (low, high) = if by < 64 { (low | carry, high) } else { (high, 0) };
            Self::from(low) | Self::from(high) << 64
        }
    }
}

/// A set of squares. Iterating takes them out, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard<B>(pub B);

impl<B: Bits> Bitboard<B> {
    pub const EMPTY: Self = Self(B::ZERO);

    #[inline]
    pub fn of(square: Square) -> Self {
        Self(B::ONE.shifted_up(square.index() as u32))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == B::ZERO
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.0.has_bit(square.index() as u32)
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    #[inline]
    pub fn first(self) -> Option<Square> {
        (!self.is_empty()).then(|| Square::new(self.0.trailing_zeros() as usize))
    }

    /// The highest square, or square zero if there is none.
    #[inline]
    pub fn last_or_zero(self) -> Square {
        Square::new((B::ONE.leading_zeros() - (self.0 | B::ONE).leading_zeros()) as usize)
    }

    /// The set if `condition` holds, or else nothing.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::EMPTY)
    }

    /// Every square up to and including the lowest of this set: all squares if it is empty.
    #[inline]
    pub fn up_to_first(self) -> Self {
        Self(self.0 ^ self.0.wrapping_sub(B::ONE))
    }

    /// Every square from the highest of this set upward: all squares if it is empty.
    #[inline]
    pub fn down_to_last(self) -> Self {
        Self(!(!B::ZERO >> 1).shifted_down((self.0 | B::ONE).leading_zeros()))
    }

    #[inline]
    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(B::ONE))
    }
}

impl<B: Bits> Iterator for Bitboard<B> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        *self = self.without_first();
        Some(square)
    }
}

impl<B: Bits> FromIterator<Square> for Bitboard<B> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |all, square| all | Self::of(square))
    }
}

impl<B: Bits> Not for Bitboard<B> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! impl_set_operator {
    ($Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident) => {
        impl<B: Bits> $Op for Bitboard<B> {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }

        impl<B: Bits> $OpAssign for Bitboard<B> {
            #[inline]
            fn $op_assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

impl_set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
impl_set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
impl_set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
