//! Each game's rules as data, and the attack tables that follow from them.
//!
//! Every game is read from the text of a `variants.ini` into a [`Definition`]: its [`Rules`], its
//! [`Names`] and its start. A board reaches the rules through a [`Ruleset`].

mod betza;
mod classes;
mod compiled;
mod defined;
pub mod definition;
mod description;
mod digest;
mod letters;
mod movement;
mod names;
mod patterns;
mod piece_moves;
mod piece_values;
pub mod placement;
mod rules;
mod ruleset;
mod runtime;
pub mod slots;
mod source;
mod symmetry;
mod tables;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use thiserror::Error;

pub use classes::{ClassSet, Classes, Slides};
use compiled::constants;
pub use compiled::{Dobutsu, GoroGoro, GoroGoroPlus, Shogi, TwelveJanggi};
pub use defined::{Defined, Definition, Start, Variant};
use definition::built_in;
pub use letters::{Letters, Symbol};
pub use movement::{Direction, Movement, Offset};
pub use names::{Name, Names, PieceNames, PieceTable};
pub use patterns::{Pattern, Patterns};
pub use piece_moves::{Modality, PieceMoves};
use piece_values::GivenValues;
pub use piece_values::PieceValues;
pub use rules::{
    Drops, Extinction, Goal, PieceRules, Pieces, Promotion, Repetition, Rules, TryRule, Wdl,
};
pub use ruleset::{Array, Ruleset, Shape, Squares};
pub use runtime::{AnyShape, NarrowShape, Prepared, Runtime, Universal, UniversalShape, WideShape};
pub use source::Source;
pub use symmetry::Symmetry;
pub use tables::Tables;

use crate::types::PieceKind;

impl Variant {
    /// The games that have a name in this type, in the order of games.ini.
    pub(crate) const NAMED: [Self; 5] =
        [Self::Dobutsu, Self::TwelveJanggi, Self::GoroGoro, Self::GoroGoroPlus, Self::Shogi];

    /// Every game that needs no file.
    ///
    /// ```
    /// assert!(raion::Variant::built_in().any(|game| game.to_string() == "gorogoroplus"));
    /// ```
    pub fn built_in() -> impl Iterator<Item = Self> + Clone {
        static OTHERS: LazyLock<Vec<Variant>> = LazyLock::new(built_in::others);
        // Most runs never look past the named ones.
        Self::NAMED.into_iter().chain([()].into_iter().flat_map(|()| OTHERS.iter().copied()))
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
        self.names().get(kind).map(|piece| &*piece.english)
    }

    /// How SFEN writes the first player's piece of a kind, if the game has it.
    ///
    /// ```
    /// use raion::{PieceKind, Variant};
    ///
    /// assert_eq!(Variant::Dobutsu.piece_letter(PieceKind::KING).as_deref(), Some("L"));
    /// ```
    pub fn piece_letter(self, kind: PieceKind) -> Option<String> {
        self.rules().has(kind).then(|| Letters::Own.of_kind(self.names(), kind).to_string())
    }

    pub(crate) const fn rules(self) -> &'static Rules {
        match self {
            Self::Dobutsu => &constants::DOBUTSU,
            Self::TwelveJanggi => &constants::TWELVEJANGGI,
            Self::GoroGoro => &constants::GOROGORO,
            Self::GoroGoroPlus => &constants::GOROGOROPLUS,
            Self::Shogi => &constants::SHOGI,
            Self::Defined(defined) => &defined.definition().rules,
        }
    }

    pub(crate) fn names(self) -> &'static Names {
        &self.as_definition().names
    }

    pub(crate) fn name(self) -> &'static str {
        &self.names().id
    }

    pub(crate) fn piece_values(self) -> &'static PieceValues {
        self.as_definition().piece_values()
    }

    fn as_definition(self) -> &'static Definition {
        static NAMED: LazyLock<Vec<Definition>> = LazyLock::new(built_in::named);
        if let Self::Defined(it) = self { it.definition() } else { &NAMED[self.number() as usize] }
    }

    /// The one of [`Variant::NAMED`] that this is, but for its names, its letters and its start.
    pub(crate) fn twin(self) -> Option<Self> {
        if let Self::Defined(defined) = self { defined.definition().twin } else { Some(self) }
    }

    /// The game whose moves, table, network and margins serve this one: its twin, or else itself.
    pub(crate) fn played_as(self) -> Self {
        self.twin().unwrap_or(self)
    }

    /// The sections that define it, unless it is one of [`Variant::NAMED`].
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
        defined.in_version_1(definition::stored::in_version_1).map(Self::Defined)
    }

    /// Whether it needs no file.
    pub(crate) fn is_built_in(self) -> bool {
        Self::built_in().any(|game| game == self)
    }

    /// Whether it is Dōbutsu shōgi or Twelve Janggi, by whatever name and from whatever start.
    pub(crate) fn is_classic_3x4(self) -> bool {
        matches!(self.played_as(), Self::Dobutsu | Self::TwelveJanggi)
    }

    /// A number that tells it from other games, and is the same in every run.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Defined(defined) => defined.checksum(),
            _ => Self::NAMED.iter().take_while(|&&other| other != self).count() as u32,
        }
    }

    pub(crate) fn is_named(self, name: &str) -> bool {
        let Names { id, aliases, .. } = self.names();
        aliases.iter().chain([id]).any(|known| known.eq_ignore_ascii_case(name))
    }
}

impl AsRef<Definition> for Variant {
    fn as_ref(&self) -> &Definition {
        self.as_definition()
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
