//! Each game's rules as data, and the attack tables that follow from them.
//!
//! [`Rules`] say everything about a game. The five that are tuned are constants, and are compiled
//! in. Every other is [`Defined`] in the text of a `variants.ini`. A [`Ruleset`] leads to either.

mod betza;
mod classes;
mod defined;
pub mod definition;
mod description;
pub mod dobutsu;
mod goro_goro;
mod letters;
mod movement;
pub mod placement;
mod rules;
mod ruleset;
pub mod shogi;
mod source;
mod tables;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use thiserror::Error;

pub use classes::{ClassSet, Classes, Slides};
pub use defined::{AnyRuntime, Defined};
pub use dobutsu::{Dobutsu, TwelveJanggi};
pub use goro_goro::{GoroGoro, GoroGoroPlus};
pub use letters::{Letters, Symbol};
pub use movement::{Direction, Movement, Offset};
pub use rules::{
    Drops, GameNames, Goal, PieceNames, PieceRules, Pieces, Promotion, Repetition, Rules, Start,
    TryRule, Verdict,
};
use ruleset::compile;
pub use ruleset::{Array, COMPILED_SLOTS, Compiled, Narrow, Ruleset, Squares, Wide};
pub use shogi::Shogi;
pub use source::Source;
pub use tables::Tables;

use crate::types::PieceKind;

/// One of the games that Raion plays. Each has a name, which is the way to those that are not
/// listed here.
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
    /// Any other game: a built-in one, or one of a user's [`Variants`](crate::Variants).
    Defined(Defined),
}

impl Variant {
    pub(crate) const COMPILED: [Self; 5] =
        [Self::Dobutsu, Self::TwelveJanggi, Self::GoroGoro, Self::GoroGoroPlus, Self::Shogi];

    /// Every game that needs no file.
    ///
    /// ```
    /// assert!(raion::Variant::built_in().any(|game| game.to_string() == "gorogoroplus"));
    /// ```
    pub fn built_in() -> impl Iterator<Item = Self> + Clone {
        static OTHERS: LazyLock<Vec<Variant>> = LazyLock::new(definition::built_in);
        // Most runs never look past the compiled ones.
        Self::COMPILED.into_iter().chain([()].into_iter().flat_map(|()| OTHERS.iter().copied()))
    }

    /// The files and the ranks of the board.
    ///
    /// ```
    /// assert_eq!(raion::Variant::GoroGoro.size(), (5, 6));
    /// ```
    pub fn size(self) -> (u8, u8) {
        (self.rules().geometry.files, self.rules().geometry.ranks)
    }

    /// What the players of this game call a kind of piece, if the game has it.
    ///
    /// ```
    /// use raion::{PieceKind, Variant};
    ///
    /// assert_eq!(Variant::GoroGoro.piece_name(PieceKind::KING), Some("lion"));
    /// ```
    pub fn piece_name(self, kind: PieceKind) -> Option<&'static str> {
        self.rules().pieces.get(kind).map(|piece| piece.names.english)
    }

    /// How SFEN writes the first player's piece of a kind, if the game has it.
    ///
    /// ```
    /// use raion::{PieceKind, Variant};
    ///
    /// assert_eq!(Variant::Dobutsu.piece_letter(PieceKind::KING).as_deref(), Some("L"));
    /// ```
    pub fn piece_letter(self, kind: PieceKind) -> Option<String> {
        self.rules().has(kind).then(|| Letters::Own.of_kind(self.rules(), kind).to_string())
    }

    pub(crate) const fn rules(self) -> &'static Rules {
        match self {
            Self::Dobutsu => &dobutsu::DOBUTSU,
            Self::TwelveJanggi => &dobutsu::TWELVE_JANGGI,
            Self::GoroGoro => &goro_goro::GORO_GORO,
            Self::GoroGoroPlus => &goro_goro::GORO_GORO_PLUS,
            Self::Shogi => &shogi::SHOGI,
            Self::Defined(defined) => defined.rules(),
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        self.rules().names.id
    }

    /// The game whose moves, table and network serve this one: itself, unless it differs from a
    /// compiled game only in how it starts.
    pub(crate) fn played_as(self) -> Self {
        if let Self::Defined(defined) = self { defined.twin().unwrap_or(self) } else { self }
    }

    /// The sections that define it, unless it is compiled in.
    pub(crate) fn definition(self) -> Option<&'static str> {
        if let Self::Defined(defined) = self { Some(defined.text()) } else { None }
    }

    /// The same for a user's game alone: a built-in one is known by its name.
    pub(crate) fn users_definition(self) -> Option<&'static str> {
        self.definition().filter(|_| !self.is_built_in())
    }

    /// What its definition meant in version 1 of the rules, if that is another game.
    pub(crate) fn in_version_1(self) -> Option<Self> {
        let Self::Defined(defined) = self else { return None };
        defined.in_version_1(definition::stored::in_version_1)
    }

    /// Whether it needs no file.
    pub(crate) fn is_built_in(self) -> bool {
        Self::built_in().any(|game| game == self)
    }

    /// Whether the solver can make a table of all its positions.
    pub(crate) fn is_solved(self) -> bool {
        matches!(self.played_as(), Self::Dobutsu | Self::TwelveJanggi)
    }

    /// A number that tells it from other games, and is the same in every run.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Defined(defined) => defined.checksum(),
            _ => Self::COMPILED.iter().take_while(|&&other| other != self).count() as u32,
        }
    }

    pub(crate) fn is_named(self, name: &str) -> bool {
        let GameNames { id, aliases, .. } = self.rules().names;
        aliases.iter().chain([&id]).any(|known| known.eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a built-in [`Variant`]'s.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("the variants are {}", Variant::built_in().map(Variant::name).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownVariant;

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        Self::built_in().find(|variant| variant.is_named(name)).ok_or(UnknownVariant)
    }
}
