//! One bit for each of the 256 positions of a block.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use bytemuck::{Pod, Zeroable};

use crate::tablebase::lanes::{Lane, LaneBox};

/// A 16x16 bit matrix.
///
/// The low bytes of all rows come first and then the high bytes, which suits byte shuffles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; 4]);

impl Lanes {
    pub const EMPTY: Lanes = Lanes([0; 4]);

    pub fn of(lane: Lane) -> Lanes {
        LaneBox(lane.codes().map(|code| 1 << code)).into()
    }

    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Lanes {
        if condition { self } else { Lanes::EMPTY }
    }

    /// Removes those that are among `others`, and gives them.
    #[inline(always)]
    pub fn take(&mut self, others: Lanes) -> Lanes {
        let taken = *self & others;
        *self = *self & !others;
        taken
    }

    /// For a bit as [`Lanes::for_each_bit`] numbers them.
    #[inline(always)]
    pub fn insert(&mut self, bit: u8) {
        self.0[usize::from(bit / 64)] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn from_rows(rows: [u16; 16]) -> Lanes {
        Lanes(array::from_fn(|word| {
            u64::from_le_bytes(array::from_fn(|byte| {
                rows[word % 2 * 8 + byte].to_le_bytes()[word / 2]
            }))
        }))
    }

    #[inline(always)]
    pub fn bytes(self) -> [u8; 32] {
        bytemuck::cast(self.0.map(u64::to_le))
    }

    /// In rising order, which the lanes are not.
    #[inline(always)]
    pub fn for_each_bit(self, mut visit: impl FnMut(u8)) {
        let [a, b, c, d] = self.0;
        let join = |low: u64, high: u64| u128::from(low) | u128::from(high) << 64;
        for (first, mut bits) in [(0, join(a, b)), (128, join(c, d))] {
            while bits != 0 {
                visit(first + bits.trailing_zeros() as u8);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    pub fn lane(bit: u8) -> Lane {
        Lane(bit % 128 / 8 * 16 + bit / 128 * 8 + bit % 8)
    }
}

impl From<LaneBox> for Lanes {
    #[inline(always)]
    fn from(lanes: LaneBox) -> Lanes {
        /// For each set of eight rows, a one in the byte of each.
        const ONES: [u64; 256] = {
            let (mut ones, mut rows) = ([0; 256], 1);
            while rows < ones.len() {
                ones[rows] = ones[rows / 2] * 256 + rows as u64 % 2;
                rows += 1;
            }
            ones
        };
        let ([top, bottom], [left, right]) =
            (lanes.rows().to_le_bytes(), lanes.columns().to_le_bytes());
        let word = |rows: u8, columns: u8| ONES[usize::from(rows)] * u64::from(columns);
        Lanes([word(top, left), word(bottom, left), word(top, right), word(bottom, right)])
    }
}

impl BitAnd for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn bitand(self, other: Lanes) -> Lanes {
        let (Lanes([a, b, c, d]), Lanes([e, f, g, h])) = (self, other);
        Lanes([a & e, b & f, c & g, d & h])
    }
}

impl BitOr for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn bitor(self, other: Lanes) -> Lanes {
        let (Lanes([a, b, c, d]), Lanes([e, f, g, h])) = (self, other);
        Lanes([a | e, b | f, c | g, d | h])
    }
}

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        let Lanes([a, b, c, d]) = self;
        Lanes([!a, !b, !c, !d])
    }
}
