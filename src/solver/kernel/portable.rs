use std::array;

use super::{Kernel, Lanes, Pick, columns_before};
use crate::machine::Baseline;

/// Table lookups, for any processor.
impl Kernel for Baseline {
    type Rows = Pick;
    /// What the low and the high byte of a row become.
    type Columns = Box<[[u16; 256]; 2]>;
    type Union = [u16; 16];

    fn rows(self, pick: &Pick) -> Pick {
        *pick
    }

    fn columns(self, pick: &Pick) -> Self::Columns {
        Box::new(
            [0, 8].map(|shift| array::from_fn(|byte| columns_before(pick, (byte as u16) << shift))),
        )
    }

    #[inline(always)]
    fn take_back(
        self,
        mut union: Self::Union,
        after: &Lanes,
        rows: &Pick,
        columns: &Self::Columns,
    ) -> Self::Union {
        let after = after.bytes();
        for (before, &row) in union.iter_mut().zip(rows) {
            let byte = |half: usize| usize::from(after[half * 16 + usize::from(row % 16)]);
            let picked = columns[0][byte(0)] | columns[1][byte(1)];
            *before |= if row < 16 { picked } else { 0 };
        }
        union
    }

    #[inline(always)]
    fn lanes(self, union: Self::Union) -> Lanes {
        Lanes::from_rows(union)
    }
}
