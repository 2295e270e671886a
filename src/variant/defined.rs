//! A game's definition, and the handles to it.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{GivenValues, Names, PieceValues, Rules, Source};
use crate::types::Color;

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

/// Everything that is known of one game.
#[derive(Debug)]
pub struct Definition {
    pub names: Names,
    pub start: Start,
    pub rules: Rules,
    pub(super) given_values: GivenValues,
    pub(super) values: OnceLock<PieceValues>,
    /// The one of [`Variant::NAMED`] that it is, but for its names, its letters and its start.
    pub twin: Option<Variant>,
}

/// The start position. The texts are as in SFEN.
#[derive(Debug)]
pub struct Start {
    pub board: String,
    pub hands: String,
    pub turn: Color,
}

impl Definition {
    /// Estimated at first use: every run lists the games, and few play more than one.
    pub fn piece_values(&self) -> &PieceValues {
        self.values.get_or_init(|| PieceValues::new(&self.rules, &self.given_values))
    }
}

impl AsRef<Self> for Definition {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// A handle to a game that has no name in [`Variant`]. Its definition, a few kilobytes, lasts as
/// long as the program, and reading the same one again costs no more memory.
#[derive(Clone, Copy)]
pub struct Defined(&'static Kept);

struct Kept {
    source: Arc<Source>,
    definition: Definition,
    text: OnceLock<String>,
    in_version_1: OnceLock<Option<Defined>>,
}

fn known() -> MutexGuard<'static, HashMap<Arc<Source>, Defined>> {
    static KNOWN: LazyLock<Mutex<HashMap<Arc<Source>, Defined>>> = LazyLock::new(Mutex::default);
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Defined {
    /// The game of `source`, if it has been kept.
    pub(super) fn find(source: &Source) -> Option<Self> {
        known().get(source).copied()
    }

    pub(super) fn keep(source: Arc<Source>, definition: Definition) -> Self {
        *known().entry(Arc::clone(&source)).or_insert_with(|| Self::leak(source, definition))
    }

    fn leak(source: Arc<Source>, definition: Definition) -> Self {
        let (text, in_version_1) = (OnceLock::new(), OnceLock::new());
        Self(Box::leak(Box::new(Kept { source, definition, text, in_version_1 })))
    }

    pub(super) const fn definition(self) -> &'static Definition {
        &self.0.definition
    }

    /// The sections of a `variants.ini` that define it, without the built-in ones among its parents.
    pub(super) fn text(self) -> &'static str {
        self.0.text.get_or_init(|| self.0.source.to_string())
    }

    /// What `read` makes of its text, which is asked only once.
    pub(super) fn in_version_1(
        self,
        read: impl FnOnce(&str) -> Option<(Arc<Source>, Definition)>,
    ) -> Option<Self> {
        let read = || read(self.text()).map(|(source, definition)| Self::leak(source, definition));
        *self.0.in_version_1.get_or_init(read)
    }

    pub(super) fn checksum(self) -> u32 {
        self.0.source.checksum
    }
}

impl PartialEq for Defined {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0.source == other.0.source
    }
}

impl Eq for Defined {}

impl Hash for Defined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.checksum().hash(state);
    }
}

impl fmt::Debug for Defined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.definition.names.id)
    }
}
