use std::fmt;
use std::num::NonZeroU8;

use super::Color;

/// A kind of piece, by its shogi name.
///
/// On 3x4 the chick is a `Pawn`, the elephant a `Bishop`, the giraffe a `Rook`, the lion a `King`
/// and the hen a `ProPawn`. A promoted kind is its base plus eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PieceKind {
    Pawn,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    Gold,
    King,
    ProPawn,
    ProLance,
    ProKnight,
    ProSilver,
    Horse,
    Dragon,
}

impl PieceKind {
    pub const COUNT: usize = 14;
    const PROMOTED: u8 = 8;

    /// The kinds that a hand can hold, in the order in which SFEN lists them.
    pub const IN_HAND: [Self; 7] =
        [Self::Rook, Self::Bishop, Self::Gold, Self::Silver, Self::Knight, Self::Lance, Self::Pawn];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self::from_index)
    }

    #[inline]
    pub const fn from_index(index: u8) -> Self {
        match index {
            0 => Self::Pawn,
            1 => Self::Lance,
            2 => Self::Knight,
            3 => Self::Silver,
            4 => Self::Bishop,
            5 => Self::Rook,
            6 => Self::Gold,
            7 => Self::King,
            8 => Self::ProPawn,
            9 => Self::ProLance,
            10 => Self::ProKnight,
            11 => Self::ProSilver,
            12 => Self::Horse,
            _ => Self::Dragon,
        }
    }

    #[inline]
    pub const fn is_promoted(self) -> bool {
        self as u8 >= Self::PROMOTED
    }

    /// The promoted form, where shogi has one.
    pub const fn promoted(self) -> Option<Self> {
        if (self as u8) < Self::Gold as u8 {
            Some(Self::from_index(self as u8 + Self::PROMOTED))
        } else {
            None
        }
    }

    /// The unpromoted form, which is what a captor gets.
    #[inline]
    pub const fn base(self) -> Self {
        Self::from_index(self as u8 % Self::PROMOTED)
    }
}

/// A kind and its owner in one byte, never zero, so that `Option<Piece>` is one byte too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// The length of a table that [`Piece::index`] indexes.
    pub const SLOTS: usize = 32;
    const PRESENT: u8 = 32;

    #[inline]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self::from_index((kind as u8) << 1 | color as u8)
    }

    #[inline]
    pub const fn from_index(index: u8) -> Self {
        Self(NonZeroU8::new(index | Self::PRESENT).expect("a bit is set"))
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::SLOTS
    }

    /// Neither zero nor above 127.
    #[inline]
    pub const fn to_bits(self) -> u8 {
        self.0.get()
    }

    #[inline]
    pub const fn color(self) -> Color {
        if self.0.get() & 1 == 0 { Color::First } else { Color::Second }
    }

    #[inline]
    pub const fn kind(self) -> PieceKind {
        PieceKind::from_index(self.index() as u8 >> 1)
    }

    /// The piece after a move that does or does not promote it.
    #[inline]
    pub const fn promoted_if(self, promotes: bool) -> Self {
        Self::from_index(self.0.get() | (promotes as u8 * PieceKind::PROMOTED) << 1)
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.color(), self.kind())
    }
}
