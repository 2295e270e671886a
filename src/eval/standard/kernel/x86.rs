//! The kernels for x86 processors with AVX2, and with AVX-512's dot product.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16,
    _mm256_set1_epi32, _mm512_dpbusd_epi32, _mm512_set1_epi32,
};

use super::{DenseKernel, GROUP, UNITS, Weights};
use crate::machine::{Avx2, Avx512Vnni};

impl DenseKernel for Avx2 {
    type Sums = [__m256i; UNITS / 8];

    #[inline(always)]
    fn multiply_add(self, sums: &mut Self::Sums, inputs: [u8; GROUP], weights: &Weights) {
        let weights: &Self::Sums = bytemuck::cast_ref(weights);
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                let pairs = _mm256_maddubs_epi16(inputs, weights);
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
    }
}

impl DenseKernel for Avx512Vnni {
    type Sums = [__m512i; UNITS / 16];
    const CHAINS: usize = 4;

    #[inline(always)]
    fn multiply_add(self, sums: &mut Self::Sums, inputs: [u8; GROUP], weights: &Weights) {
        let weights: &Self::Sums = bytemuck::cast_ref(weights);
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let inputs = _mm512_set1_epi32(i32::from_le_bytes(inputs));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = _mm512_dpbusd_epi32(*sum, inputs, weights);
            }
        }
    }
}
