use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_or_si256, _mm256_permute4x64_epi64, _mm256_set1_epi8,
    _mm256_shuffle_epi8, _mm256_srli_epi16,
};
use std::array;

use bytemuck::cast;

use super::{Kernel, Lanes, Pick, columns_before};
use crate::machine::Avx2;

pub struct Columns {
    /// What the low and the high nibbles give to their own byte of a row, and to the other one.
    tables: [[__m256i; 2]; 2],
    /// The columns that pick anything.
    mask: Lanes,
}

/// Byte shuffles pick the rows, and look up what each nibble of a row becomes.
impl Kernel for Avx2 {
    type Rows = __m256i;
    type Columns = Columns;
    type Union = Lanes;

    fn rows(self, pick: &Pick) -> __m256i {
        cast([*pick; 2])
    }

    fn columns(self, pick: &Pick) -> Self::Columns {
        let table = |crossing: usize, shift: usize| -> [u8; 32] {
            array::from_fn(|index| {
                let (byte, nibble) = (index / 16, index as u16 % 16);
                columns_before(pick, nibble << (8 * byte + shift)).to_le_bytes()[byte ^ crossing]
            })
        };
        Columns {
            tables: [0, 1].map(|crossing| [0, 4].map(|shift| cast(table(crossing, shift)))),
            mask: Lanes::from_rows([columns_before(pick, u16::MAX); 16]),
        }
    }

    #[inline(always)]
    fn take_back(
        self,
        union: Lanes,
        after: &Lanes,
        rows: &__m256i,
        Columns { tables: [own, other], .. }: &Columns,
    ) -> Lanes {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let picked = _mm256_shuffle_epi8(cast(after.0), *rows);
            let low = _mm256_and_si256(picked, _mm256_set1_epi8(0xf));
            let high = _mm256_and_si256(_mm256_srli_epi16(picked, 4), _mm256_set1_epi8(0xf));
            let own = _mm256_or_si256(
                _mm256_shuffle_epi8(own[0], low),
                _mm256_shuffle_epi8(own[1], high),
            );
            let other = _mm256_or_si256(
                _mm256_shuffle_epi8(other[0], low),
                _mm256_shuffle_epi8(other[1], high),
            );
            let before = _mm256_or_si256(own, _mm256_permute4x64_epi64(other, 0b01_00_11_10));
            Lanes(cast(_mm256_or_si256(cast(union.0), before)))
        }
    }

    #[inline(always)]
    fn take_back_masked(
        self,
        union: Lanes,
        after: &Lanes,
        rows: &__m256i,
        columns: &Columns,
    ) -> Lanes {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let before =
                _mm256_and_si256(_mm256_shuffle_epi8(cast(after.0), *rows), cast(columns.mask.0));
            Lanes(cast(_mm256_or_si256(cast(union.0), before)))
        }
    }

    #[inline(always)]
    fn lanes(self, union: Lanes) -> Lanes {
        union
    }
}
