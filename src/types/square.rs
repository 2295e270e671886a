use std::fmt;

use super::Color;

/// A square's number on its own board; [`Geometry`] says where that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The length of a table that [`Square::index`] indexes without a bounds check.
    pub const SLOTS: usize = 128;

    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }
}

/// A place on any board, from zero: files count from the right and ranks from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coord {
    pub file: u8,
    pub rank: u8,
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file + 1, char::from(b'a' + self.rank))
    }
}

/// A board's size. Squares are numbered file by file, so a step forward is a shift by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub files: u8,
    pub ranks: u8,
}

impl Geometry {
    pub const fn area(self) -> usize {
        self.files as usize * self.ranks as usize
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(Square::new)
    }

    /// The squares of a rank from left to right, as diagrams and SFEN list them.
    pub fn row(self, rank: u8) -> impl Iterator<Item = Square> {
        (0..self.files).rev().filter_map(move |file| self.square(Coord { file, rank }))
    }

    /// The square at `coord`, if that is on the board.
    pub const fn square(self, coord: Coord) -> Option<Square> {
        if coord.file < self.files && coord.rank < self.ranks {
            Some(Square(coord.file * self.ranks + coord.rank))
        } else {
            None
        }
    }

    #[inline]
    pub const fn coord(self, square: Square) -> Coord {
        Coord { file: square.0 / self.ranks, rank: square.0 % self.ranks }
    }

    /// The square that lies `files` to the left of `square` and `ranks` below it.
    pub const fn offset(self, square: Square, files: i8, ranks: i8) -> Option<Square> {
        let Coord { file, rank } = self.coord(square);
        self.square(Coord {
            file: file.wrapping_add_signed(files),
            rank: rank.wrapping_add_signed(ranks),
        })
    }

    /// How many ranks lie ahead of a piece of `color` on `square`: none on its far rank.
    #[inline]
    pub const fn ranks_ahead(self, color: Color, square: Square) -> u8 {
        let rank = self.coord(square).rank;
        match color {
            Color::First => rank,
            Color::Second => self.ranks - 1 - rank,
        }
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}
