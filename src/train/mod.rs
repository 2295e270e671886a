//! How Raion teaches itself: it plays games against itself, and fits a network to how they went.

mod archive;
mod checkpoint;
mod chunks;
mod corpus;
mod course;
mod error;
mod lanes;
mod linear;
mod model;
mod optimiser;
mod regression;
mod samples;
mod seed;
mod self_play;
mod shortlist;
mod shuffle;
mod targets;
mod trainer;
mod weights;

pub use archive::{Archive, GameSpec, first_variant};
pub use checkpoint::Checkpoint;
pub use course::{Course, CourseOptions, Event, Round, holds_course_in, is_kept_by_course};
pub use linear::fit_linear;
pub use samples::{Labelling, Samples};
pub use seed::mix;
pub use self_play::{Player, play_games};
pub use trainer::{Hyperparameters, Trainer};
pub use weights::fit_weights;

use self::error::TrainError;
use crate::eval::network::VALUE_UNIT;

/// The λ of TD(λ), unless the user gives another.
pub const DEFAULT_LAMBDA: f32 = 0.8;

/// The share of the points that a position of this value is expected to bring.
fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-centipawns / VALUE_UNIT as f32))
}
