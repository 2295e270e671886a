//! Rules as a type, so that one generator and one search serve every game.

use std::fmt::Debug;

use super::{Classes, Rules, Tables, Variant};
use crate::machine;
use crate::types::{Bitboard, Bits, Piece};

/// A fixed array of `T`s.
pub trait Array<T>: Copy + Debug + Eq + Send + Sync + AsRef<[T]> + AsMut<[T]> {
    fn filled(value: T) -> Self;
}

impl<T: Copy + Debug + Eq + Send + Sync, const N: usize> Array<T> for [T; N] {
    fn filled(value: T) -> Self {
        [value; N]
    }
}

/// How a board is stored.
pub trait Shape: Copy + Debug + Eq + Send + Sync {
    type Bits: Bits;
    /// A slot for each square.
    type Cells: Array<Option<Piece>>;
    /// A slot for each class.
    type Sets: Array<Bitboard<Self::Bits>>;
    /// A slot for each unpromoted kind.
    type Hand: Array<u8>;
}

/// The way to a game's rules. For a compiled game it is empty and leads to constants, so every
/// branch on a rule folds away. For any other it is a pointer. Both play alike.
pub trait Ruleset: Shape {
    /// The game, if its rules are constants. Ask only to find a quicker way to the same result.
    const COMPILED: Option<Variant>;

    /// Whether it can stand in for any other ruleset. The others need code only for their own
    /// games, and for the processors that are common.
    const IS_UNIVERSAL: bool = false;

    /// The one of [`Variant::NAMED`] that the game is, or is a twin of.
    fn twin(&self) -> Option<Variant>;
    fn rules(&self) -> &Rules;
    fn classes(&self) -> &Classes;
    fn tables(&self) -> &Tables<Self::Bits>;

    /// Whether this processor can run its [`Ruleset::hot`] code.
    fn is_supported() -> bool {
        Self::IS_UNIVERSAL || is_tiny::<Self>() || machine::has_common_instructions()
    }

    /// Runs a part of the search that much time goes to, with the best instructions for it.
    #[inline(always)]
    fn hot<T>(work: impl FnOnce() -> T) -> T {
        if const { is_tiny::<Self>() } { work() } else { Self::with_best_instructions(work) }
    }

    /// As [`Ruleset::hot`], but on the smallest boards too.
    #[inline(always)]
    fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
        if const { Self::IS_UNIVERSAL } {
            machine::with_bit_instructions(work)
        } else {
            machine::with_common_instructions(work)
        }
    }
}

/// On such a board, choosing instructions at run time costs more than it saves.
const fn is_tiny<R: Shape>() -> bool {
    size_of::<R::Bits>() <= size_of::<u16>()
}

/// A set of squares in the game `R`.
pub type Squares<R> = Bitboard<<R as Shape>::Bits>;
