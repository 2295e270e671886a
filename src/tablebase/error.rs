use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::header::VERSION;
use crate::variant::Variant;

/// Why a table cannot answer. A missing file and a damaged one are different errors.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// Only the 3x4 games are solved.
    #[error("{0} has no table: only dobutsu and twelvejanggi are solved, from any start")]
    Unsolved(Variant),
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
    #[error("{0:?} has format version {1}, but this Raion reads version {VERSION}")]
    Version(PathBuf, u32),
    /// The file ends too soon.
    #[error("{0:?} is damaged: it is truncated")]
    Truncated(PathBuf),
    /// The file's bytes are not those that were written.
    #[error("{0:?} is damaged: it does not match its checksums")]
    Damaged(PathBuf),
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
    /// The solver could not run to its end.
    #[error("the solver stopped before it had finished")]
    Unfinished,
}

impl TableError {
    pub(crate) fn is_missing_file(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Unreadable { source, .. } if matches!(source.kind(), NotFound | NotADirectory))
    }
}
