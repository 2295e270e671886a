use std::fmt;

use thiserror::Error;

use crate::types::{Excerpt, printable};
use crate::variant::betza::BetzaError;

/// Why a `variants.ini`, or one game in it, was refused. The message names the section, the line,
/// the key and the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct DefinitionError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    game: Option<String>,
    place: Place,
    cause: Cause,
}

/// Where in a file something is said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: Option<u32>,
    pub key: Option<String>,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Cause {
    #[error("the file is larger than 1 MiB")]
    TooLarge,
    #[error("there are more than {0} {1}")]
    TooMany(usize, &'static str),
    #[error("expected [name], [name:parent] or key = value, found {0}")]
    Syntax(Excerpt),
    #[error("a game's name is up to 40 letters, digits and marks among -_.+, and is not auto")]
    BadName,
    #[error("its parent {0} is neither built in nor in the file")]
    NoParent(Excerpt),
    #[error("it is its own parent, by way of {0}")]
    Cycle(String),
    #[error("line {0} has defined a game of that name already")]
    DefinedTwice(u32),
    #[error("a built-in game has that name and other rules, so give this one another")]
    BuiltIn,
    #[error("there is no such key")]
    UnknownKey,
    #[error("expected {expected}, found {found}")]
    BadValue { expected: &'static str, found: Excerpt },
    #[error("Raion has no {0}")]
    Unsupported(&'static str),
    #[error("Raion has no such rule")]
    UnsupportedKey,
    #[error(transparent)]
    Betza(#[from] BetzaError),
    #[error("the piece {0} has no moves")]
    NoMoves(char),
    #[error("no piece has the letter {0}")]
    UnknownLetter(char),
    #[error("two pieces have the letter {0}")]
    SharedLetter(char),
    #[error("{0} promotes to the {1}, which the game no longer has")]
    LostPromotion(char, String),
    #[error("the start has no king: it needs a king, or one piece a side whose extinction loses")]
    NoKing,
    #[error("the game has no start position")]
    NoStart,
    /// The start position is unreadable, or breaks the game's rules.
    #[error("{0}")]
    Start(String),
}

impl Place {
    pub fn fault(&self, cause: impl Into<Cause>) -> DefinitionError {
        DefinitionError(Box::new(Fault { game: None, place: self.clone(), cause: cause.into() }))
    }
}

impl DefinitionError {
    pub(crate) fn in_game(mut self, name: &str) -> Self {
        self.0.game = Some(name.into());
        self
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { game, place, cause } = &*self.0;
        let shown = |text: &str| format!("{:.48}", printable(text));
        let parts = [
            game.as_deref().map(|name| format!("[{}]", shown(name))),
            place.line.map(|line| format!("line {line}")),
            place.key.as_deref().map(shown),
        ];
        match parts.into_iter().flatten().collect::<Vec<_>>().join(", ") {
            place if place.is_empty() => write!(f, "{cause}"),
            place => write!(f, "{place}: {cause}"),
        }
    }
}
