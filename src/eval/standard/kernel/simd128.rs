//! The kernel for WebAssembly.

use std::arch::wasm32::{
    i16x8_extend_high_i8x16, i16x8_extend_low_i8x16, i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128,
};

use super::{DenseKernel, GROUP, UNITS, Weights};
use crate::machine::Simd128;

impl DenseKernel for Simd128 {
    /// Its dot product takes pairs, so a unit has two lanes.
    type Sums = [[v128; 2]; UNITS / 4];

    #[inline(always)]
    fn multiply_add(self, sums: &mut Self::Sums, inputs: [u8; GROUP], weights: &Weights) {
        let weights: &[v128; UNITS / 4] = bytemuck::cast_ref(weights);
        let inputs = i16x8_extend_low_i8x16(i32x4_splat(i32::from_le_bytes(inputs)));
        for ([low, high], &weights) in sums.iter_mut().zip(weights) {
            *low = i32x4_add(*low, i32x4_dot_i16x8(inputs, i16x8_extend_low_i8x16(weights)));
            *high = i32x4_add(*high, i32x4_dot_i16x8(inputs, i16x8_extend_high_i8x16(weights)));
        }
    }
}
