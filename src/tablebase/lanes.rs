//! A block is a 16x16 matrix of positions, and each of its cells is a lane.

use crate::types::Bitboard;

/// The index of the rows in whatever has an element for each axis.
pub const ROWS: usize = 1;
pub const COLUMNS: usize = 0;

/// An entry for each lane: [`NOT_LOST`], or else the lower the sooner the defender has lost.
pub type Block = [u16; Lane::COUNT];

pub const NOT_LOST: u16 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(pub u8);

impl Lane {
    pub const COUNT: usize = 256;
    pub const LAST: Lane = Lane(u8::MAX);

    /// From its code on each axis.
    #[inline]
    pub fn new(codes: [u8; 2]) -> Lane {
        Lane(codes[ROWS] << 4 | codes[COLUMNS])
    }

    pub fn codes(self) -> [u8; 2] {
        [self.0 % 16, self.0 / 16]
    }
}

/// The lanes where some columns cross some rows, as a set of codes for each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneBox(pub [u16; 2]);

impl LaneBox {
    pub const EMPTY: LaneBox = LaneBox([0; 2]);

    pub fn rows(self) -> u16 {
        self.0[ROWS]
    }

    pub fn columns(self) -> u16 {
        self.0[COLUMNS]
    }

    pub fn lanes(self) -> impl Iterator<Item = Lane> {
        let row = move |row| members(self.columns()).map(move |column| Lane::new([column, row]));
        members(self.rows()).flat_map(row)
    }
}

/// The members of a bit set, in ascending order.
#[inline]
pub fn members(set: u16) -> impl Iterator<Item = u8> {
    Bitboard(set).map(|member| member.index() as u8)
}
