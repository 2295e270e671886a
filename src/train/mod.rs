//! How Raion teaches itself: it plays games against itself, and fits a network to how they went.

mod archive;
mod model;
mod optimiser;
mod samples;
mod self_play;
mod trainer;
mod weights;

pub use archive::{Archive, Recipe};
pub use samples::Samples;
pub use self_play::SelfPlayer;
pub use trainer::{Regimen, Trainer};
pub use weights::fit_weights;

use crate::eval::network::VALUE_UNIT;

/// The share of the points that a position of this value is expected to bring.
fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-centipawns / VALUE_UNIT as f32))
}
