//! The kernel for x86 processors with AVX-512.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi16, _mm512_add_epi32, _mm512_madd_epi16, _mm512_max_epi16,
    _mm512_min_epi16, _mm512_mulhi_epi16, _mm512_reduce_add_epi32, _mm512_set1_epi16,
    _mm512_setzero_si512, _mm512_slli_epi16, _mm512_sub_epi16,
};

use super::{CEILING, Kernel, SQUARING_SHIFT};
use crate::eval::network::LANES;
use crate::machine::Avx512;

impl Kernel for Avx512 {
    type Vector = __m512i;
    type Wide = __m512i;
    type Lanes = [__m512i; LANES / 32];

    #[inline(always)]
    fn plus(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_add_epi16(one, other) }
    }

    #[inline(always)]
    fn minus(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_sub_epi16(one, other) }
    }

    #[inline(always)]
    fn clipped_square(self, sum: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let positive = _mm512_max_epi16(sum, _mm512_setzero_si512());
            let clipped = _mm512_min_epi16(positive, _mm512_set1_epi16(CEILING));
            let scaled = _mm512_slli_epi16::<{ SQUARING_SHIFT as u32 }>(clipped);
            _mm512_mulhi_epi16(scaled, scaled)
        }
    }

    #[inline(always)]
    fn multiply_add(self, sum: __m512i, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_add_epi32(sum, _mm512_madd_epi16(one, other)) }
    }

    #[inline(always)]
    fn total(self, sum: __m512i) -> i32 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_reduce_add_epi32(sum) }
    }
}
