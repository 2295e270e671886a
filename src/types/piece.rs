use std::fmt;
use std::num::NonZeroU8;

use super::Color;

/// A kind of piece, promoted or not. Its game's [`Variant`](crate::Variant) says what it is called
/// and how it moves.
///
/// ```
/// use raion::{Game, PieceKind, Variant};
///
/// let game = Game::new(Variant::Dobutsu);
/// let lions = game.pieces().filter(|(_, piece)| piece.kind() == PieceKind::KING);
/// assert_eq!(lions.count(), 2);
/// ```
// Twice the slot in the game's table of pieces, and one more if promoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceKind(u8);

impl PieceKind {
    /// How many unpromoted kinds a game may have, the king included.
    pub(crate) const SLOTS: usize = 16;
    /// The length of a table that [`PieceKind::index`] indexes.
    pub(crate) const COUNT: usize = 2 * Self::SLOTS;

    /// The piece that decides the game: the king or the lion.
    pub const KING: Self = Self::in_slot(7);

    /// The kinds that a hand can hold, in the order in which SFEN lists them.
    pub(crate) const IN_HAND: [Self; Self::SLOTS - 1] = {
        let slots = [15, 14, 13, 12, 11, 10, 9, 8, 5, 4, 6, 3, 2, 1, 0];
        let (mut kinds, mut index) = ([Self::KING; _], 0);
        while index < slots.len() {
            kinds[index] = Self::in_slot(slots[index]);
            index += 1;
        }
        kinds
    };

    /// The unpromoted kinds, and then the promoted ones.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        let bases = (0..Self::SLOTS).map(Self::in_slot);
        bases.clone().chain(bases.map(Self::promoted))
    }

    #[inline]
    pub(crate) const fn in_slot(slot: usize) -> Self {
        Self::from_index(2 * slot)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub(crate) const fn slot(self) -> usize {
        self.index() / 2
    }

    /// Whether the piece has been turned over.
    #[inline]
    pub const fn is_promoted(self) -> bool {
        self.0 & 1 != 0
    }

    /// The other face of an unpromoted kind, which a game need not have.
    #[inline]
    pub(crate) const fn promoted(self) -> Self {
        Self(self.0 | 1)
    }

    /// The unpromoted form, which is what a captor gets.
    #[inline]
    pub const fn base(self) -> Self {
        Self(self.0 & !1)
    }
}

/// A kind of piece and its owner.
///
/// ```
/// use raion::{Color, Game, Variant};
///
/// let game = Game::new(Variant::Dobutsu);
/// let piece = game.piece_at("2b".parse()?).expect("the second player's chick");
/// assert_eq!(piece.color(), Color::Second);
/// assert_eq!(game.variant().piece_name(piece.kind()), Some("chick"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Never zero, so that `Option<Piece>` is one byte too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// The length of a table that [`Piece::index`] indexes.
    pub(crate) const SLOTS: usize = 2 * PieceKind::COUNT;
    const PRESENT: u8 = Self::SLOTS as u8;

    #[inline]
    pub(crate) const fn new(color: Color, kind: PieceKind) -> Self {
        Self::from_index(kind.0 << 1 | color as u8)
    }

    #[inline]
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(NonZeroU8::new(index | Self::PRESENT).expect("a bit is set"))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize % Self::SLOTS
    }

    /// Neither zero nor above 127.
    #[inline]
    pub(crate) const fn to_bits(self) -> u8 {
        self.0.get()
    }

    /// The same squares as bytes, in which an empty one is zero.
    #[inline]
    pub(crate) const fn as_bytes(cells: &[Option<Self>]) -> &[u8] {
        // SAFETY: an `Option` of a transparent `NonZeroU8` is laid out as a `u8`, with 0 for `None`.
        unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
    }

    /// The owner.
    #[inline]
    pub const fn color(self) -> Color {
        if self.0.get() & 1 == 0 { Color::First } else { Color::Second }
    }

    /// The kind.
    #[inline]
    pub const fn kind(self) -> PieceKind {
        PieceKind::from_index(self.index() / 2)
    }

    /// The piece after a move that does or does not turn it over.
    #[inline]
    pub(crate) const fn turned_if(self, turns: bool) -> Self {
        Self::from_index(self.0.get() ^ (turns as u8) << 1)
    }

    /// The same kind in the opponent's colour. Its moves are this one's, backward.
    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self::from_index(self.0.get() ^ 1)
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.color(), self.kind())
    }
}
