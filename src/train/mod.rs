//! How Raion teaches itself: it plays games against itself, and fits a network to how they went.

mod archive;
mod checkpoint;
mod corpus;
mod course;
mod lanes;
mod model;
mod optimiser;
mod pages;
mod samples;
mod self_play;
mod shuffle;
mod targets;
mod trainer;
mod weights;

use std::io;
use std::path::PathBuf;

use thiserror::Error;

pub use archive::{Archive, Recipe, first_variant};
pub use checkpoint::Checkpoint;
pub use course::{Course, CourseOptions, Event, Round, holds_course_in, is_kept_by_course};
pub use samples::{Labelling, Samples};
pub use self_play::play_games;
pub use trainer::{Regimen, Trainer};
pub use weights::fit_weights;

use self::archive::{ArchiveError, MixedRules};
use crate::eval::network::{OtherRules, VALUE_UNIT};
use crate::storage::OutputError;

/// How far a position's target moves from its own score toward the result, unless a user says.
pub const HINDSIGHT: f32 = 0.8;

#[derive(Debug, Error)]
pub enum TrainError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error(transparent)]
    Mixed(#[from] MixedRules),
    #[error("there are too few games both to train on and to hold out")]
    TooFew,
    #[error("the critic cannot score these games: {0}")]
    Critic(OtherRules),
    #[error("the network is {0} wide, and cannot be made narrower")]
    Narrower(usize),
    #[error("cannot keep the positions on disk: {0}")]
    Scratch(io::Error),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("{0:?}: {1}")]
    Course(PathBuf, course::Fault),
}

/// One number that depends on all of `numbers`, and is the same in every run.
fn mix(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |mixed, number| fastrand::Rng::with_seed(mixed ^ number).u64(..))
}

/// The share of the points that a position of this value is expected to bring.
fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-centipawns / VALUE_UNIT as f32))
}
