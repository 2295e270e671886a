//! The kernel for 64-bit Arm processors.

use std::arch::aarch64::{
    int8x16_t, int32x4_t, vdupq_n_s32, vget_low_s8, vmull_high_s8, vmull_s8, vpadalq_s16,
    vpaddq_s16, vreinterpretq_s8_s32,
};

use super::{DenseKernel, GROUP, UNITS, Weights};
use crate::machine::Neon;

impl DenseKernel for Neon {
    type Sums = [int32x4_t; UNITS / 4];

    #[inline(always)]
    fn multiply_add(self, sums: &mut Self::Sums, inputs: [u8; GROUP], weights: &Weights) {
        let weights: &[int8x16_t; UNITS / 4] = bytemuck::cast_ref(weights);
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            // No input has the top bit, so it is the same as a signed byte.
            let inputs = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(inputs)));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
                *sum = vpadalq_s16(*sum, vpaddq_s16(low, vmull_high_s8(inputs, weights)));
            }
        }
    }
}
