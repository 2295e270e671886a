use std::arch::wasm32::{u8x16_splat, u8x16_swizzle, u16x8_shr, v128, v128_and, v128_or};
use std::array;

use bytemuck::cast;

use super::{Kernel, Lanes, Pick, columns_before};
use crate::machine::Simd128;

pub struct Columns {
    /// What each of a row's four nibbles gives to its low byte, and to its high one.
    tables: [[v128; 4]; 2],
    /// The columns that pick anything.
    mask: [v128; 2],
}

/// Byte shuffles pick the rows, and look up what each nibble of a row becomes.
impl Kernel for Simd128 {
    type Rows = v128;
    type Columns = Columns;
    type Union = [v128; 2];

    fn rows(self, pick: &Pick) -> v128 {
        cast(*pick)
    }

    fn columns(self, pick: &Pick) -> Self::Columns {
        let table = |byte: usize, shift: usize| -> [u8; 16] {
            array::from_fn(|bits| columns_before(pick, (bits as u16) << shift).to_le_bytes()[byte])
        };
        Columns {
            tables: [0, 1].map(|byte| [0, 4, 8, 12].map(|shift| cast(table(byte, shift)))),
            mask: columns_before(pick, u16::MAX).to_le_bytes().map(|byte| u8x16_splat(byte)),
        }
    }

    #[inline(always)]
    fn take_back(
        self,
        mut union: Self::Union,
        after: &Lanes,
        rows: &v128,
        columns: &Self::Columns,
    ) -> Self::Union {
        let [low, high] = cast::<_, [v128; 2]>(*after).map(|half| u8x16_swizzle(half, *rows));
        let bottom = |bytes| v128_and(bytes, u8x16_splat(0xf));
        let nibbles = [low, u16x8_shr(low, 4), high, u16x8_shr(high, 4)].map(bottom);
        for (half, tables) in union.iter_mut().zip(&columns.tables) {
            for (&table, nibble) in tables.iter().zip(nibbles) {
                *half = v128_or(*half, u8x16_swizzle(table, nibble));
            }
        }
        union
    }

    #[inline(always)]
    fn take_back_masked(
        self,
        union: Self::Union,
        after: &Lanes,
        rows: &v128,
        columns: &Columns,
    ) -> Self::Union {
        let after = cast::<_, [v128; 2]>(*after);
        let half = |half: usize| {
            v128_or(union[half], v128_and(u8x16_swizzle(after[half], *rows), columns.mask[half]))
        };
        [half(0), half(1)]
    }

    #[inline(always)]
    fn lanes(self, union: Self::Union) -> Lanes {
        cast(union)
    }
}
