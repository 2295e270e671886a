//! The kernel for WebAssembly.

use std::arch::wasm32::{
    i16x8_add, i16x8_max, i16x8_min, i16x8_mul, i16x8_splat, i16x8_sub, i32x4_add, i32x4_dot_i16x8,
    i32x4_extract_lane, i32x4_shuffle, u16x8_shr, v128,
};

use super::{CEILING, Kernel, SQUARING_SHIFT};
use crate::eval::network::LANES;
use crate::machine::Simd128;

impl Kernel for Simd128 {
    type Vector = v128;
    type Wide = v128;
    type Lanes = [v128; LANES / 8];

    #[inline(always)]
    fn plus(self, one: v128, other: v128) -> v128 {
        i16x8_add(one, other)
    }

    #[inline(always)]
    fn minus(self, one: v128, other: v128) -> v128 {
        i16x8_sub(one, other)
    }

    /// No instruction gives the high half of a product. But with `x = 2h + odd`, `x² / 4` rounds
    /// down to `h × (h + odd)`, and that fits a lane.
    #[inline(always)]
    fn clipped_square(self, sum: v128) -> v128 {
        let clipped = i16x8_min(i16x8_max(sum, i16x8_splat(0)), i16x8_splat(CEILING));
        let half = u16x8_shr(clipped, 1);
        let quarter = i16x8_mul(half, i16x8_sub(clipped, half));
        u16x8_shr(quarter, 14 - 2 * SQUARING_SHIFT as u32)
    }

    #[inline(always)]
    fn multiply_add(self, sum: v128, one: v128, other: v128) -> v128 {
        i32x4_add(sum, i32x4_dot_i16x8(one, other))
    }

    #[inline(always)]
    fn total(self, sum: v128) -> i32 {
        let two = i32x4_add(sum, i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
        i32x4_extract_lane::<0>(i32x4_add(two, i32x4_shuffle::<1, 0, 3, 2>(two, two)))
    }
}
