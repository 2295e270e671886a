//! The kernel for any processor, and the definition of what the others must give.

use super::{CEILING, Kernel, SQUARING_SHIFT};
use crate::eval::network::LANES;
use crate::machine::Baseline;

impl Kernel for Baseline {
    type Vector = i16;
    type Wide = i32;
    type Lanes = [i16; LANES];

    #[inline(always)]
    fn plus(self, one: i16, other: i16) -> i16 {
        one.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, one: i16, other: i16) -> i16 {
        one.wrapping_sub(other)
    }

    #[inline(always)]
    fn clipped_square(self, sum: i16) -> i16 {
        let scaled = i32::from(sum.clamp(0, CEILING) << SQUARING_SHIFT);
        ((scaled * scaled) >> 16) as i16
    }

    #[inline(always)]
    fn multiply_add(self, sum: i32, one: i16, other: i16) -> i32 {
        sum.wrapping_add(i32::from(one) * i32::from(other))
    }

    #[inline(always)]
    fn total(self, sum: i32) -> i32 {
        sum
    }
}
