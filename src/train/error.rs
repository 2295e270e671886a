use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::archive::{ArchiveError, MixedRules};
use crate::eval::network::{NetworkError, OtherRules};
use crate::notation::printable;
use crate::storage::{JournalError, OutputError};
use crate::variant::Variant;

#[derive(Debug, Error)]
pub enum TrainError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error(transparent)]
    Mixed(#[from] MixedRules),
    #[error("there are too few games both to train on and to hold out")]
    TooFew,
    #[error("the critic cannot score these games: {0}")]
    Teacher(OtherRules),
    #[error("the network is {0} wide, and cannot be made narrower")]
    Narrower(usize),
    #[error("cannot keep the positions on disk: {0}")]
    Scratch(io::Error),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("{0:?}: {1}")]
    Course(PathBuf, CourseFault),
}

/// What is wrong with a course's directory, or with a file in it.
#[derive(Debug, Error)]
pub enum CourseFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error("it is a course in {}, under other rules than those of {}", printable(.0), .1)]
    OtherRules(String, Variant),
    #[error("its course began from another network; choose another directory")]
    OtherStart,
}
