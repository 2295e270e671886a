//! Rules as a type, so that one generator serves the games that are compiled in and those that are
//! read at run time.

use std::fmt::{self, Debug};

use super::{Classes, Rules, Tables, Variant};
use crate::types::{Bitboard, Bits, Piece, PieceKind};

/// A fixed array of `T`s.
pub trait Array<T>: Copy + Debug + Eq + Send + Sync + AsRef<[T]> + AsMut<[T]> {
    fn filled(value: T) -> Self;
}

impl<T: Copy + Debug + Eq + Send + Sync, const N: usize> Array<T> for [T; N] {
    fn filled(value: T) -> Self {
        [value; N]
    }
}

/// The way to a game's rules. For a compiled game it is empty and leads to constants, so every
/// branch on a rule folds away. For any other it is a pointer.
pub trait Ruleset: Copy + Debug + Eq + Send + Sync + 'static {
    type Bits: Bits;
    /// A slot for each square.
    type Cells: Array<Option<Piece>>;
    /// A slot for each class.
    type Sets: Array<Bitboard<Self::Bits>>;
    /// A slot for each unpromoted kind.
    type Hand: Array<u8>;

    /// The game, if it is compiled in.
    const COMPILED: Option<Variant>;

    fn variant(self) -> Variant;
    fn rules(self) -> &'static Rules;
    fn classes(self) -> &'static Classes;
    fn tables(self) -> &'static Tables<Self::Bits>;
}

/// A [`Ruleset`] that its type alone tells.
pub trait Compiled: Ruleset + Default {}

impl<R: Ruleset + Default> Compiled for R {}

/// A set of squares in the game `R`.
pub type Squares<R> = Bitboard<<R as Ruleset>::Bits>;

/// The unpromoted kinds of a compiled game are in the slots up to the king's.
pub const COMPILED_SLOTS: usize = PieceKind::KING.slot() + 1;

/// Compiles the game of `$rules` as a type that is named as its [`Variant`].
macro_rules! compile {
    ($Game:ident, $rules:ident, $bits:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $Game;

        const _: () = {
            use $crate::types::{Bitboard, Piece};
            use $crate::variant::{COMPILED_SLOTS, Classes, Ruleset, Tables, Variant};

            const CLASSES: Classes = Classes::of(&$rules).expect("the game has few classes");
            assert!(CLASSES.is_plain && CLASSES.piece_span <= 4 * COMPILED_SLOTS);

            impl Ruleset for $Game {
                type Bits = $bits;
                type Cells = [Option<Piece>; $rules.geometry.area()];
                type Sets = [Bitboard<$bits>; CLASSES.count];
                type Hand = [u8; COMPILED_SLOTS];

                const COMPILED: Option<Variant> = Some(Variant::$Game);

                #[inline(always)]
                fn variant(self) -> Variant {
                    Variant::$Game
                }

                #[inline(always)]
                fn rules(self) -> &'static Rules {
                    &$rules
                }

                #[inline(always)]
                fn classes(self) -> &'static Classes {
                    &CLASSES
                }

                #[inline(always)]
                fn tables(self) -> &'static Tables<$bits> {
                    static TABLES: Tables<$bits> = Tables::<$bits>::new(&$rules);
                    &TABLES
                }
            }
        };
    };
}
pub(super) use compile;

/// The rules of a game that was read at run time, and their classes.
pub struct Prepared {
    pub variant: Variant,
    pub rules: Rules,
    pub classes: Classes,
}

/// Any game whose board has at most `SQUARES` squares. Other games may share its tables.
#[derive(Clone, Copy)]
pub struct Runtime<B: 'static, const SQUARES: usize>(pub &'static Prepared, pub &'static Tables<B>);

pub type Narrow = Runtime<u64, 64>;
pub type Wide = Runtime<u128, 81>;

impl<B: Bits, const SQUARES: usize> Ruleset for Runtime<B, SQUARES> {
    type Bits = B;
    type Cells = [Option<Piece>; SQUARES];
    type Sets = [Bitboard<B>; Classes::MAX];
    type Hand = [u8; PieceKind::SLOTS];

    const COMPILED: Option<Variant> = None;

    #[inline(always)]
    fn variant(self) -> Variant {
        self.0.variant
    }

    #[inline(always)]
    fn rules(self) -> &'static Rules {
        &self.0.rules
    }

    #[inline(always)]
    fn classes(self) -> &'static Classes {
        &self.0.classes
    }

    #[inline(always)]
    fn tables(self) -> &'static Tables<B> {
        self.1
    }
}

impl<B, const SQUARES: usize> PartialEq for Runtime<B, SQUARES> {
    fn eq(&self, other: &Self) -> bool {
        self.0.variant == other.0.variant
    }
}

impl<B, const SQUARES: usize> Eq for Runtime<B, SQUARES> {}

impl<B, const SQUARES: usize> Debug for Runtime<B, SQUARES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.variant.fmt(f)
    }
}
