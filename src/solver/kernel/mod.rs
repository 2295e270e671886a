//! The one operation that takes back a move in 256 positions: pick rows, then pick columns.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use bytemuck::Pod;

use super::lanes::Lanes;
use crate::machine::InstructionSet;

/// For each row or column before a move, the one after it, or [`NOWHERE`].
pub type Pick = [u8; 16];

/// The move is not possible here. Byte shuffles turn this index into a zero.
pub const NOWHERE: u8 = 0x80;

pub trait Kernel: InstructionSet {
    /// A [`Pick`] of rows, made ready for use.
    type Rows: Send + Sync;
    /// A [`Pick`] of columns, made ready for use.
    type Columns: Send + Sync;
    /// A union of [`Lanes`], in whichever form is the cheapest to add to. Zeros are the empty one.
    type Union: Pod;

    fn rows(self, pick: &Pick) -> Self::Rows;

    fn columns(self, pick: &Pick) -> Self::Columns;

    /// Adds to `union` the lanes from which a move leads into `after`.
    fn take_back(
        self,
        union: Self::Union,
        after: &Lanes,
        rows: &Self::Rows,
        columns: &Self::Columns,
    ) -> Self::Union;

    /// The same where the pick of columns [`is_mask`], which may take fewer instructions.
    #[inline(always)]
    fn take_back_masked(
        self,
        union: Self::Union,
        after: &Lanes,
        rows: &Self::Rows,
        columns: &Self::Columns,
    ) -> Self::Union {
        self.take_back(union, after, rows, columns)
    }

    fn lanes(self, union: Self::Union) -> Lanes;
}

/// Whether a pick leaves in place all that it picks.
pub fn is_mask(pick: &Pick) -> bool {
    (0..).zip(pick).all(|(before, &after)| after == before || after == NOWHERE)
}

/// The columns from which a move leads into the set `after`.
fn columns_before(pick: &Pick, after: u16) -> u16 {
    let leads_there = |&column: &usize| pick[column] != NOWHERE && after & 1 << pick[column] != 0;
    (0..16).filter(leads_there).fold(0, |before, column| before | 1 << column)
}
