//! The dense layers behind the accumulators: 512 to 32, 32 to 32, and 32 to 1.

use bytemuck::{Pod, Zeroable};

use super::WIDTH;

pub const UNITS: usize = 32;

/// So many inputs make one 32-bit lane, which is what the processors' dot products take.
pub const GROUP: usize = 4;

/// Every activation is clipped to this.
pub const CEILING: u8 = 127;
const WEIGHT_SHIFT: u32 = 6;

/// Each unit's weights for one group of inputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights(pub [[i8; GROUP]; UNITS]);

/// A layer with `GROUPS` groups of inputs.
#[derive(Zeroable)]
pub struct Hidden<const GROUPS: usize> {
    pub biases: [i32; UNITS],
    pub weights: [Weights; GROUPS],
}

#[derive(Zeroable)]
pub struct Layers {
    pub first: Hidden<{ 2 * WIDTH / GROUP }>,
    pub second: Hidden<{ UNITS / GROUP }>,
    pub output_bias: i32,
    pub output_weights: [i8; UNITS],
}

impl<const GROUPS: usize> Hidden<GROUPS> {
    /// `products` are the units' weighted sums.
    #[inline(always)]
    pub fn activate(&self, products: [i32; UNITS]) -> [u8; UNITS] {
        let mut outputs = [0; UNITS];
        for unit in 0..UNITS {
            let sum = self.biases[unit].wrapping_add(products[unit]);
            outputs[unit] = (sum >> WEIGHT_SHIFT).clamp(0, CEILING.into()) as u8;
        }
        outputs
    }
}

impl Layers {
    #[inline(always)]
    pub fn output(&self, inputs: [u8; UNITS]) -> i32 {
        let product = |unit: usize| i32::from(inputs[unit]) * i32::from(self.output_weights[unit]);
        (0..UNITS).map(product).fold(self.output_bias, i32::wrapping_add)
    }
}
