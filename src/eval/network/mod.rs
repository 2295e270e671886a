//! NNUE: the networks that value positions in the games that have no table.
//!
//! Each player sees the position as a set of inputs, and sums one [`Row`] of weights for each.
//! The two sums, the mover's first, are clipped and squared, and feed a small hidden layer.
//! All of it is in integers, so every processor gives the same value.
//!
//! A wider network has more [`Block`]s, each with such rows. So one piece of code serves any width.

mod accumulator;
mod built_in;
mod evaluator;
mod factoriser;
mod feature_set;
mod file;
mod fingerprint;
mod inputs;
pub mod kernel;
mod layout;
mod material;
mod migration;
#[cfg(test)]
mod tests;
mod threats;
mod view;

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use thiserror::Error;

pub use accumulator::differences;
pub use built_in::built_in;
pub use evaluator::Nnue;
pub use factoriser::factors;
pub use feature_set::FeatureSet;
pub use file::NetworkError;
pub use fingerprint::Fingerprint;
pub use layout::Layout;
pub use view::FeatureMap;

use crate::types::printable;
use crate::variant::Variant;

/// The width of a [`Block`].
pub const LANES: usize = 64;
pub const MAX_WIDTH: usize = 256;
pub const HIDDEN: usize = 16;

/// What stands for 1.0: in a sum of rows, in an activated sum, and in the hidden layer.
pub const SUM_UNIT: i32 = 512;
pub const ACTIVATION_UNIT: i32 = 4096;
pub const HIDDEN_UNIT: i32 = 1024;

/// The value at which the odds of winning are e to 1.
pub const VALUE_UNIT: i32 = SUM_UNIT;

/// This lane of the first block's sums also goes straight to the value, so that material needs no
/// hidden unit.
pub const DIRECT_LANE: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; LANES]);

/// The weights of [`LANES`] lanes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// One for each input.
    pub rows: Vec<Row>,
    /// Each unit's weights for the mover's sum, and for the opponent's.
    pub weights: Box<[[Row; 2]; HIDDEN]>,
}

impl Block {
    pub fn zeroed(inputs: usize) -> Self {
        Self { rows: vec![Row::zeroed(); inputs], weights: bytemuck::zeroed_box() }
    }
}

/// A unit of the hidden layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub bias: i16,
    /// What the value gains when this unit is at 1.0.
    pub output_weight: i16,
}

/// The weights for one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The game that it was made for. Only people read it.
    game: String,
    features: FeatureSet,
    rules: Fingerprint,
    /// At least one.
    blocks: Vec<Block>,
    units: [Unit; HIDDEN],
    /// The worth of having the move, where no unit is active.
    tempo: i16,
    file: Cow<'static, [u8]>,
    /// Tells this network from others.
    checksum: u32,
}

/// A network was not made for a game.
#[derive(Debug, Error)]
pub enum OtherRules {
    #[error("it is a network for {}, not for {}", printable(.0), .1)]
    Game(String, Variant),
    #[error("it is a network for other rules than those that {0} has now")]
    Namesake(Variant),
}

/// Whether a network can have so many lanes.
pub fn is_width(lanes: usize) -> bool {
    lanes.is_multiple_of(LANES) && (LANES..=MAX_WIDTH).contains(&lanes)
}

impl Network {
    /// Each block has a row for each input of the game's [`Layout`] with these `features`.
    pub fn new(
        variant: Variant,
        features: FeatureSet,
        blocks: Vec<Block>,
        units: [Unit; HIDDEN],
        tempo: i16,
    ) -> Self {
        assert!(is_width(blocks.len() * LANES));
        assert!(blocks.iter().all(|it| it.rows.len() == Layout::of(variant, features).len()));
        let (game, rules) = (variant.to_string(), Fingerprint::with(variant, features));
        let file = Cow::default();
        Self { game, features, rules, blocks, units, tempo, file, checksum: 0 }.with_new_file()
    }

    /// Whether it was made for the rules of `variant`.
    pub fn serves(&self, variant: Variant) -> bool {
        self.features.fits(variant)
            && self.rules == Fingerprint::with(variant, self.features)
            && self.inputs() == self.layout(variant).len()
    }

    /// The file that it was read from, in whatever version, or else a new one.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    pub fn features(&self) -> FeatureSet {
        self.features
    }

    fn layout(&self, variant: Variant) -> Layout {
        Layout::of(variant, self.features)
    }

    /// As [`Network::serves`], but says why not.
    pub fn check(&self, variant: Variant) -> Result<(), OtherRules> {
        match self.serves(variant) {
            true => Ok(()),
            false if variant.is_named(&self.game) => Err(OtherRules::Namesake(variant)),
            false => Err(OtherRules::Game(self.game.clone(), variant)),
        }
    }

    /// Whether the hidden layer has any say.
    pub fn is_trained(&self) -> bool {
        self.units.iter().any(|unit| unit.output_weight != 0)
    }

    pub fn inputs(&self) -> usize {
        self.blocks[0].rows.len()
    }

    /// The lanes of one player's sum.
    pub fn width(&self) -> usize {
        self.blocks.len() * LANES
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn units(&self) -> &[Unit; HIDDEN] {
        &self.units
    }

    pub fn tempo(&self) -> i16 {
        self.tempo
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
