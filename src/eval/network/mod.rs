//! The networks of the larger boards.
//!
//! Each player sees the position as a set of inputs, and sums one [`Row`] of weights for each.
//! The two sums, the mover's first, are clipped and squared, and feed a small hidden layer.
//! All of it is in integers, so every processor gives the same value.

mod built_in;
mod evaluator;
mod families;
mod file;
mod inputs;
pub mod kernel;
mod tension;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};

pub use built_in::Networks;
pub use evaluator::{Accumulators, Evaluator};
pub use families::families;
pub use file::NetworkError;
pub use inputs::{Layout, active_inputs};

use crate::types::Geometry;
use crate::variant::Variant;

pub const WIDTH: usize = 64;
pub const HIDDEN: usize = 16;

/// What stands for 1.0: in a sum of rows, in an activated sum, and in the hidden layer.
pub const SUM_UNIT: i32 = 512;
pub const ACTIVATION_UNIT: i32 = 4096;
pub const HIDDEN_UNIT: i32 = 1024;

/// The value at which the odds of winning are e to 1.
pub const VALUE_UNIT: i32 = SUM_UNIT;

/// This lane of the sums also goes straight to the value, so that material needs no hidden unit.
pub const DIRECT_LANE: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// A unit of the hidden layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// For the mover's sum, and for the opponent's.
    pub weights: [Row; 2],
    pub bias: i16,
    /// What the value gains when this unit is at 1.0.
    pub worth: i16,
}

/// The weights for one size of board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    geometry: Geometry,
    /// One for each input.
    rows: Vec<Row>,
    units: Vec<Unit>,
    /// The worth of having the move, where no unit is active.
    tempo: i16,
    /// Tells this network from others.
    checksum: u32,
}

impl Network {
    /// `rows` has one for each input of the board's [`Layout`].
    pub fn new(geometry: Geometry, rows: Vec<Row>, units: [Unit; HIDDEN], tempo: i16) -> Self {
        assert_eq!(rows.len(), Layout::of(geometry).len());
        let network = Self { geometry, rows, units: units.to_vec(), tempo, checksum: 0 };
        Self { checksum: crc32fast::hash(&network.unsealed_bytes()), ..network }
    }

    /// A network that counts material and knows nothing else. Training starts from it.
    pub fn material(geometry: Geometry) -> Self {
        let layout = Layout::of(geometry);
        let mut rows = vec![Row::zeroed(); layout.len()];
        for (input, kind) in layout.own_pieces() {
            rows[input].0[DIRECT_LANE] = Variant::Shogi.rules().worth(kind);
        }
        let silent = Unit { weights: [Row::zeroed(); 2], bias: 0, worth: 0 };
        Self::new(geometry, rows, [silent; HIDDEN], 0)
    }

    /// Whether the hidden layer has any say.
    pub fn is_trained(&self) -> bool {
        self.units.iter().any(|unit| unit.worth != 0)
    }

    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn tempo(&self) -> i16 {
        self.tempo
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
