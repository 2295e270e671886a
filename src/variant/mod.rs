//! Each game's rules as constant data, and the attack tables that follow from them.

mod dobutsu;
mod goro_goro;
mod movement;
mod shogi;
mod spec;
mod tables;

use std::fmt::{self, Debug};
use std::str::FromStr;

use thiserror::Error;

pub use dobutsu::{Dobutsu, TwelveJanggi};
pub use goro_goro::{GoroGoro, GoroGoroPlus};
pub use movement::{Direction, Movement};
pub use shogi::Shogi;
pub use spec::{Drops, Goal, Spec};
pub use tables::Tables;

use crate::types::{Bitboard, Bits, Piece};

/// A game as a type. Code that is generic over it keeps no branch on the rules.
pub trait Rules: Copy + Debug + Eq + Send + Sync + 'static {
    type Bits: Bits;
    /// An array with a slot for each square.
    type Cells: Copy + Debug + Eq + Send + Sync + AsRef<[Option<Piece>]> + AsMut<[Option<Piece>]>;

    const VARIANT: Variant;
    const SPEC: &'static Spec = Self::VARIANT.spec();
    const EMPTY_CELLS: Self::Cells;

    fn tables() -> &'static Tables<Self::Bits>;
}

/// A set of squares in the game `R`.
pub type Squares<R> = Bitboard<<R as Rules>::Bits>;

/// Declares the type of the game that `$spec` describes, named as its [`Variant`].
macro_rules! define_rules {
    ($Game:ident, $spec:ident, $bits:ty) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $Game;

        impl $crate::variant::Rules for $Game {
            type Bits = $bits;
            type Cells = [Option<$crate::types::Piece>; $spec.geometry.area()];

            const VARIANT: $crate::variant::Variant = $crate::variant::Variant::$Game;
            const EMPTY_CELLS: Self::Cells = [None; $spec.geometry.area()];

            #[inline]
            fn tables() -> &'static $crate::variant::Tables<$bits> {
                static TABLES: $crate::variant::Tables<$bits> =
                    $crate::variant::Tables::<$bits>::new(&$spec);
                &TABLES
            }
        }
    };
}
use define_rules;

/// One of the games that Raion plays.
///
/// ```
/// use raion::Variant;
///
/// assert_eq!("bigforest".parse(), Ok(Variant::Shogi));
/// assert_eq!(Variant::GoroGoro.to_string(), "gorogoro");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Dōbutsu shōgi, 3x4.
    #[default]
    Dobutsu,
    /// Twelve Janggi: Dōbutsu shōgi without far-rank drops, and with a try that must last a turn.
    TwelveJanggi,
    /// Goro Goro Dōbutsu shōgi, 5x6.
    GoroGoro,
    /// Goro Goro with a knight and a lance in each hand.
    GoroGoroPlus,
    /// Dōbutsu shōgi in the Big Forest, which is standard shogi.
    Shogi,
}

impl Variant {
    pub(crate) const ALL: [Self; 5] =
        [Self::Dobutsu, Self::TwelveJanggi, Self::GoroGoro, Self::GoroGoroPlus, Self::Shogi];

    pub(crate) const fn spec(self) -> &'static Spec {
        match self {
            Self::Dobutsu => &dobutsu::DOBUTSU,
            Self::TwelveJanggi => &dobutsu::TWELVE_JANGGI,
            Self::GoroGoro => &goro_goro::GORO_GORO,
            Self::GoroGoroPlus => &goro_goro::GORO_GORO_PLUS,
            Self::Shogi => &shogi::SHOGI,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spec().name)
    }
}

/// A name that is not a [`Variant`]'s.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("the variants are {}", Variant::ALL.map(|variant| variant.spec().name).join(", "))]
#[non_exhaustive]
pub struct UnknownVariant;

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        let is_named = |variant: &Self| {
            let spec = variant.spec();
            spec.aliases.iter().chain([&spec.name]).any(|known| known.eq_ignore_ascii_case(name))
        };
        Self::ALL.into_iter().find(is_named).ok_or(UnknownVariant)
    }
}
