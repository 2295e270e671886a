//! Shogi's standard networks: YaneuraOu's `nn.bin`, with the features HalfKP or K-P.
//!
//! Raion reads them and gives their exact values. It ships none, and trains none.

mod evaluator;
mod features;
mod file;
mod kernel;
mod layers;
#[cfg(test)]
mod tests;

pub use evaluator::StandardNnue;
pub use file::StandardError;

use super::network::{LANES, Row};
use crate::machine::Pages;
use crate::variant::Variant;
use features::Features;
use layers::Layers;

/// The lanes of one player's accumulator.
const WIDTH: usize = 256;

type Accumulator = [Row; WIDTH / LANES];

pub struct StandardNetwork {
    features: Features,
    biases: Accumulator,
    /// One for each feature.
    rows: Pages<Accumulator>,
    layers: Box<Layers>,
    /// Tells this network from others.
    checksum: u32,
}

impl StandardNetwork {
    /// What the output is divided by, unless the network's author names another number.
    pub const USUAL_SCALE: u8 = 16;

    pub fn serves(variant: Variant) -> bool {
        variant.twin() == Some(Variant::Shogi)
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
