//! The kernel for x86 processors with AVX2.

use std::arch::x86_64::{
    __m256i, _mm_add_epi32, _mm_cvtsi128_si32, _mm_shuffle_epi32, _mm256_add_epi16,
    _mm256_add_epi32, _mm256_castsi256_si128, _mm256_extracti128_si256, _mm256_madd_epi16,
    _mm256_max_epi16, _mm256_min_epi16, _mm256_mulhi_epi16, _mm256_set1_epi16,
    _mm256_setzero_si256, _mm256_slli_epi16, _mm256_sub_epi16,
};

use super::{CEILING, Kernel, SQUARING_SHIFT};
use crate::eval::network::LANES;
use crate::machine::Avx2;

impl Kernel for Avx2 {
    type Vector = __m256i;
    type Wide = __m256i;
    type Lanes = [__m256i; LANES / 16];

    #[inline(always)]
    fn plus(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm256_add_epi16(one, other) }
    }

    #[inline(always)]
    fn minus(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm256_sub_epi16(one, other) }
    }

    #[inline(always)]
    fn clipped_square(self, sum: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let positive = _mm256_max_epi16(sum, _mm256_setzero_si256());
            let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(CEILING));
            let scaled = _mm256_slli_epi16::<SQUARING_SHIFT>(clipped);
            _mm256_mulhi_epi16(scaled, scaled)
        }
    }

    #[inline(always)]
    fn multiply_add(self, sum: __m256i, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm256_add_epi32(sum, _mm256_madd_epi16(one, other)) }
    }

    #[inline(always)]
    fn total(self, sum: __m256i) -> i32 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<0b01>(two)))
        }
    }
}
