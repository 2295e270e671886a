use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::Material;
use super::rules::obstacle;
use crate::variant::{Rules, Variant};

/// The version of the format that is written.
pub const VERSION: u32 = 2;

/// Why a table cannot answer. A missing file and a damaged one are different errors.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// No machine can solve the game, for one of its rules or for its size.
    #[error("{0} has no table: {cause}", cause = why_unsolved(.0.rules()))]
    Unsolved(Variant),
    /// The game can be solved, but not from this position.
    #[error("no table holds a position that {0}")]
    NotCovered(&'static str),
    /// The solver would need more memory than this machine has, or more numbers than a table has.
    #[error("{game} has no table: {size}")]
    TooLarge {
        /// The game, and any pieces that it lacks.
        game: String,
        /// How large it is.
        size: String,
    },
    /// Other work on a game's positions would need more memory than this machine has.
    #[error("{0}")]
    NoRoom(String),
    /// The file is missing, or the system cannot read it.
    #[error("cannot read {path:?}: {source}")]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The file is something else.
    #[error("{0:?} is not a Raion table")]
    NotATable(PathBuf),
    /// Another release of Raion wrote the file.
    #[error("{0:?} has format version {1}, but this Raion reads up to version {VERSION}")]
    Version(PathBuf, u32),
    /// The file ends too soon.
    #[error("{0:?} is damaged: it is truncated")]
    Truncated(PathBuf),
    /// The file's bytes are not those that were written.
    #[error("{0:?} is damaged: it does not match its checksums")]
    Damaged(PathBuf),
    /// The file's definition does not give the rules that it was solved under.
    #[error("{0:?} was solved under rules that this Raion does not read from its definition")]
    OtherRules(PathBuf),
    /// The table is that of another game, or of other pieces.
    #[error("{path:?} is the table of {found}, not of {wanted}")]
    WrongTable {
        /// The file.
        path: PathBuf,
        /// What it solves.
        found: String,
        /// What was asked for.
        wanted: String,
    },
    /// The system refused the solver memory.
    #[error("the solver has run out of memory")]
    OutOfMemory,
    /// The solver could not run to its end.
    #[error("the solver stopped before it had finished")]
    Unfinished,
}

impl TableError {
    pub(crate) const TOO_LONG: Self = Self::NotCovered("takes so many thousand plies to win");

    pub(crate) fn is_missing_file(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Unreadable { source, .. } if matches!(source.kind(), NotFound | NotADirectory))
    }
}

fn why_unsolved(rules: &Rules) -> String {
    let positions = Material::supply(rules).positions(rules);
    let by_size = || format!("its {positions:.0e} positions would fit the memory of no machine");
    obstacle(rules).map_or_else(by_size, String::from)
}
