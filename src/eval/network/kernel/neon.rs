//! The kernel for 64-bit Arm processors.

use std::arch::aarch64::{
    int16x8_t, int32x4_t, vaddq_s16, vaddq_s32, vaddvq_s32, vdupq_n_s16, vget_low_s16, vmaxq_s16,
    vminq_s16, vmlal_high_s16, vmull_s16, vqdmulhq_s16, vshlq_n_s16, vsubq_s16,
};

use super::{CEILING, Kernel, SQUARING_SHIFT};
use crate::eval::network::LANES;
use crate::machine::Neon;

impl Kernel for Neon {
    type Vector = int16x8_t;
    type Wide = int32x4_t;
    type Lanes = [int16x8_t; LANES / 8];

    #[inline(always)]
    fn plus(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { vaddq_s16(one, other) }
    }

    #[inline(always)]
    fn minus(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { vsubq_s16(one, other) }
    }

    #[inline(always)]
    fn clipped_square(self, sum: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let clipped = vminq_s16(vmaxq_s16(sum, vdupq_n_s16(0)), vdupq_n_s16(CEILING));
            // This multiplication doubles, so one factor is shifted less.
            vqdmulhq_s16(
                vshlq_n_s16::<SQUARING_SHIFT>(clipped),
                vshlq_n_s16::<{ SQUARING_SHIFT - 1 }>(clipped),
            )
        }
    }

    #[inline(always)]
    fn multiply_add(self, sum: int32x4_t, one: int16x8_t, other: int16x8_t) -> int32x4_t {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let low = vmull_s16(vget_low_s16(one), vget_low_s16(other));
            vaddq_s32(sum, vmlal_high_s16(low, one, other))
        }
    }

    #[inline(always)]
    fn total(self, sum: int32x4_t) -> i32 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { vaddvq_s32(sum) }
    }
}
