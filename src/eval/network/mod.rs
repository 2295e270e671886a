//! The networks that value positions in the games that have no table.
//!
//! Each player sees the position as a set of inputs, and sums one [`Row`] of weights for each.
//! The two sums, the mover's first, are clipped and squared, and feed a small hidden layer.
//! All of it is in integers, so every processor gives the same value.
//!
//! A wider network has more [`Block`]s, each with such rows. So one piece of code serves any width.

mod accumulator;
mod built_in;
mod evaluator;
mod families;
mod file;
mod fingerprint;
mod inputs;
pub mod kernel;
mod layout;
mod migration;
mod symmetry;
mod tension;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};
use thiserror::Error;

pub use built_in::Networks;
pub use evaluator::{Accumulators, Evaluator};
pub use families::families;
pub use file::NetworkError;
pub use fingerprint::Fingerprint;
pub use inputs::Atlas;
pub use layout::Layout;

use crate::types::{PieceKind, printable};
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

/// All of a game's pieces together are worth no more, which leaves a sum room to learn in 16 bits.
const MOST_MATERIAL: i32 = 24_000;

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
    pub worth: i16,
}

/// The weights for one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// That of its file.
    version: u32,
    /// The game that it was made for. Only people read it.
    game: String,
    rules: Fingerprint,
    /// At least one.
    blocks: Vec<Block>,
    units: [Unit; HIDDEN],
    /// The worth of having the move, where no unit is active.
    tempo: i16,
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
    /// Each block has a row for each input of the game's [`Layout`].
    pub fn new(variant: Variant, blocks: Vec<Block>, units: [Unit; HIDDEN], tempo: i16) -> Self {
        assert!(is_width(blocks.len() * LANES));
        assert!(blocks.iter().all(|block| block.rows.len() == Layout::of(variant).len()));
        let (game, rules) = (variant.to_string(), Fingerprint::of(variant));
        Self { version: file::VERSION, game, rules, blocks, units, tempo, checksum: 0 }.sealed()
    }

    fn sealed(self) -> Self {
        Self { checksum: crc32fast::hash(&self.unsealed_bytes()), ..self }
    }

    /// A network that counts material and knows nothing else. Training starts from it.
    pub fn material(variant: Variant) -> Self {
        let layout = Layout::of(variant);
        let rules = if layout.is_compiled { Variant::Shogi } else { variant }.rules();
        let bases = rules.pieces.iter().filter(|(kind, _)| !kind.is_promoted());
        let most = |kind: PieceKind| i32::from(rules.worth(kind).max(rules.worth(kind.promoted())));
        let total: i32 = bases.map(|(kind, piece)| i32::from(piece.supply) * most(kind)).sum();
        let mut block = Block::zeroed(layout.len());
        for (input, kind) in layout.own_pieces(rules) {
            let worth = i32::from(rules.worth(kind)) * MOST_MATERIAL / total.max(MOST_MATERIAL);
            block.rows[input].0[DIRECT_LANE] = worth as i16;
        }
        let network = Self::new(variant, vec![block], [Unit::default(); HIDDEN], 0);
        // Stored self-play games know these by their checksums in the older versions.
        Self { version: if layout.is_compiled { 1 } else { 2 }, ..network }.sealed()
    }

    /// Whether it was made for the rules of `variant`.
    pub fn serves(&self, variant: Variant) -> bool {
        !variant.is_solved()
            && self.rules == Fingerprint::of(variant)
            && self.inputs() == Layout::of(variant).len()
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
        self.units.iter().any(|unit| unit.worth != 0)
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
