use std::arch::x86_64::{
    __m512i, _mm256_or_si256, _mm256_permute4x64_epi64, _mm512_broadcast_i64x4,
    _mm512_castsi512_si256, _mm512_extracti64x4_epi64, _mm512_gf2p8affine_epi64_epi8,
    _mm512_or_si512, _mm512_shuffle_epi8,
};
use std::array;

use bytemuck::cast;

use super::{Kernel, Lanes, Pick};
use crate::machine::Avx512Gfni;

/// For each quarter of a vector, the byte of a row that it reads and the one that it feeds.
const QUARTERS: [(u8, usize); 4] = [(0, 0), (1, 1), (0, 1), (1, 0)];

/// One byte shuffle picks the rows, and one multiplication by bit matrices the columns.
///
/// Each byte of a row may feed each byte of the result. A vector's quarters hold those four
/// products, and are put together only when a union is complete.
impl Kernel for Avx512Gfni {
    type Rows = __m512i;
    type Columns = __m512i;
    type Union = __m512i;

    fn rows(self, pick: &Pick) -> __m512i {
        cast([*pick; 4])
    }

    fn columns(self, pick: &Pick) -> __m512i {
        cast(QUARTERS.map(|(read, fed)| {
            // The instruction takes the matrix's rows in reverse.
            let matrix: [u8; 8] = array::from_fn(|row| match pick[8 * fed + 7 - row] {
                column if column / 8 == read => 1 << (column % 8),
                _ => 0,
            });
            [matrix; 2]
        }))
    }

    #[inline(always)]
    fn take_back(
        self,
        union: __m512i,
        after: &Lanes,
        rows: &__m512i,
        columns: &__m512i,
    ) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 and GFNI.
        unsafe {
            let picked = _mm512_shuffle_epi8(_mm512_broadcast_i64x4(cast(after.0)), *rows);
            _mm512_or_si512(union, _mm512_gf2p8affine_epi64_epi8(picked, *columns, 0))
        }
    }

    #[inline(always)]
    fn lanes(self, union: __m512i) -> Lanes {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe {
            let crossed =
                _mm256_permute4x64_epi64(_mm512_extracti64x4_epi64(union, 1), 0b01_00_11_10);
            Lanes(cast(_mm256_or_si256(_mm512_castsi512_si256(union), crossed)))
        }
    }
}
