use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::header::VERSION;
use crate::notation::{GameTextError, LineError, printable};
use crate::storage::AppendError;

/// What is wrong with a results file.
#[derive(Debug, Error)]
#[error("{}: {cause}", printable(&path.to_string_lossy()))]
pub struct ResultsError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a results file of raion match")]
    Foreign,
    #[error("the file has format version {0}, and this Raion reads up to version {VERSION}")]
    Version(u64),
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
    #[error("game {0}: {1}")]
    Moves(u64, GameTextError),
    #[error("the file holds another match ({0}); undo that change, or choose another --out")]
    OtherMatch(String),
    #[error(transparent)]
    Append(#[from] AppendError),
}

#[derive(Debug, Error)]
pub(super) enum LineFault {
    #[error("the line is unfinished")]
    Unfinished,
    #[error(transparent)]
    Text(LineError),
    #[error("{}", printable(&.0.to_string().replace(" at line 1 column ", " at column ")))]
    Json(#[from] serde_json::Error),
    #[error("a match needs two engines")]
    TooFewEngines,
    #[error("the header of another match ({0})")]
    OtherMatch(String),
    #[error("the schedule has no game {0} between these engines")]
    Unscheduled(u64),
}

impl ResultsError {
    pub(super) fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}
