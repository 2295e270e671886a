use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::{ByColor, Color};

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

/// A square of any board. It is written as in USI: a file's number and a rank's letter.
///
/// ```
/// let square: raion::Coord = "2c".parse()?;
/// assert_eq!((square.file, square.rank), (1, 2));
/// assert_eq!(square.to_string(), "2c");
/// # Ok::<(), raion::NotASquare>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coord {
    /// From zero on the first player's right.
    pub file: u8,
    /// From zero on the second player's side.
    pub rank: u8,
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file + 1, char::from(b'a' + self.rank))
    }
}

/// A text that is not a [`Coord`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("a square is written like 2c")]
#[non_exhaustive]
pub struct NotASquare;

impl FromStr for Coord {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        match *text.as_bytes() {
            [file @ b'1'..=b'9', rank @ b'a'..=b'i'] => {
                Ok(Self { file: file - b'1', rank: rank - b'a' })
            }
            _ => Err(NotASquare),
        }
    }
}

/// A set of squares of one board, as the rules name it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region(pub u128);

impl Region {
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The images of its squares.
    pub fn map(self, image: impl Fn(Square) -> Square) -> Self {
        let (mut rest, mut images) = (self.0, 0);
        while rest != 0 {
            images |= 1 << image(Square::new(rest.trailing_zeros() as usize)).index();
            rest &= rest - 1;
        }
        Self(images)
    }
}

/// A board's size. Squares are numbered file by file, so a step forward is a shift by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub files: u8,
    pub ranks: u8,
}

impl Geometry {
    /// The most files, and the most ranks.
    pub const MAX_SIDE: u8 = 9;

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

    /// With left and right swapped.
    #[inline]
    pub const fn mirrored(self, square: Square) -> Square {
        let Coord { file, rank } = self.coord(square);
        Square((self.files - 1 - file) * self.ranks + rank)
    }

    /// With the board turned round.
    #[inline]
    pub const fn rotated(self, square: Square) -> Square {
        Square(self.files * self.ranks - 1 - square.0)
    }

    /// The square that lies `files` to the left of `square` and `ranks` below it.
    pub const fn offset(self, square: Square, files: i8, ranks: i8) -> Option<Square> {
        let Coord { file, rank } = self.coord(square);
        self.square(Coord {
            file: file.wrapping_add_signed(files),
            rank: rank.wrapping_add_signed(ranks),
        })
    }

    /// The steps that a king takes from one square to the other.
    pub fn distance(self, one: Square, other: Square) -> u8 {
        let (one, other) = (self.coord(one), self.coord(other));
        one.file.abs_diff(other.file).max(one.rank.abs_diff(other.rank))
    }

    /// The squares between two on a line. Off a line they are those that can block a lame leap,
    /// which goes straight first and then diagonally.
    pub fn path(self, mut from: Square, to: Square) -> Region {
        let mut path = 0;
        while self.distance(from, to) > 1 {
            let (here, there) = (self.coord(from), self.coord(to));
            let (files, ranks) =
                (there.file as i8 - here.file as i8, there.rank as i8 - here.rank as i8);
            let step = |own: i8, other: i8| own.signum() * i8::from(own.abs() >= other.abs());
            let next = self.offset(from, step(files, ranks), step(ranks, files));
            from = next.expect("a step towards a square stays on the board");
            path |= 1 << from.index();
        }
        Region(path)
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

    /// For each player, the squares with from `least` up to but excluding `end` ranks ahead.
    pub const fn band(self, least: u8, end: u8) -> ByColor<Region> {
        let (mut regions, mut index) = ([Region(0); 2], 0);
        while index < 2 * self.area() {
            let (color, square) = (Color::ALL[index % 2], Square::new(index / 2));
            let ahead = self.ranks_ahead(color, square);
            regions[index % 2].0 |= ((least <= ahead && ahead < end) as u128) << square.index();
            index += 1;
        }
        ByColor(regions)
    }

    /// Each player's `count` furthest ranks.
    pub const fn far_ranks(self, count: u8) -> ByColor<Region> {
        self.band(0, count)
    }

    pub const fn everywhere(self) -> ByColor<Region> {
        self.far_ranks(self.ranks)
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}
