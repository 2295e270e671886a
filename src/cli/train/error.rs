use std::path::PathBuf;

use thiserror::Error;

use crate::eval::network::{NetworkError, OtherRules};
use crate::variant::Variant;

/// Why a command cannot do what its arguments ask.
#[derive(Debug, Error)]
pub enum CommandError {
    #[error("{0} is solved, and needs no network")]
    Solved(Variant),
    #[error("{0:?}: {1}")]
    Network(PathBuf, NetworkError),
    #[error("{0:?}: {1}")]
    OtherRules(PathBuf, OtherRules),
    #[error("{0:?} belongs to the course beside it; choose another file")]
    KeptByCourse(PathBuf),
}
