//! The numbers of the features. Each player has a view, from their own side of the board.

use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::slots::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER};

pub const SQUARES: usize = 81;

/// The pieces of a set, without the kings.
pub const PIECES: usize = 38;

/// The place of each piece that is missing from the game.
pub const MISSING: usize = 0;

/// How many places a piece other than a king can have, in the hands and on the board.
const PLACES: usize = 1548;
const FIRST_ON_BOARD: usize = 90;

/// For each slot, the place of the first piece in the viewer's hand, and in the opponent's.
pub const IN_HAND: [[usize; 2]; 7] = {
    let mut places = [[0; 2]; _];
    places[PAWN.slot()] = [1, 20];
    places[LANCE.slot()] = [39, 44];
    places[KNIGHT.slot()] = [49, 54];
    places[SILVER.slot()] = [59, 64];
    places[GOLD.slot()] = [69, 74];
    places[BISHOP.slot()] = [79, 82];
    places[ROOK.slot()] = [85, 88];
    places
};

/// The kinds that the board tells apart. Any other moves as a gold, and counts as one.
const ON_BOARD: [PieceKind; 9] =
    [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, BISHOP.promoted(), ROOK, ROOK.promoted()];

/// For each kind, the place of the viewer's own piece on the first square.
const FIRST_PLACES: [u16; PieceKind::COUNT] = {
    const fn first(class: usize) -> u16 {
        (FIRST_ON_BOARD + 2 * SQUARES * class) as u16
    }
    let (mut places, mut class) = ([first(4); _], 0);
    while class < ON_BOARD.len() {
        places[ON_BOARD[class].index()] = first(class);
        class += 1;
    }
    places[PieceKind::KING.index()] = PLACES as u16;
    places
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Features {
    /// A piece's place, for each square of the viewer's king.
    HalfKp,
    /// A piece's place alone. The kings have places too.
    Kp,
}

impl Features {
    pub const ALL: [Self; 2] = [Self::HalfKp, Self::Kp];

    pub const fn len(self) -> usize {
        match self {
            Self::HalfKp => SQUARES * PLACES,
            Self::Kp => PLACES + 2 * SQUARES,
        }
    }

    /// How many sets of rows there are. The viewer's king chooses among them.
    pub fn buckets(self) -> usize {
        self.len() / PLACES
    }

    #[inline(always)]
    pub fn bucket(self, viewer: Color, king: Option<Square>) -> usize {
        match self {
            // The attacker of a mating problem has no king.
            Self::HalfKp => king.map_or(SQUARES / 2, |king| seen(viewer, king)),
            Self::Kp => 0,
        }
    }

    /// A feature is this, plus a place.
    #[inline(always)]
    pub fn first_of(bucket: usize) -> usize {
        bucket * PLACES
    }

    /// Whether `piece` has a feature of its own.
    #[inline(always)]
    pub fn shows(self, piece: Piece) -> bool {
        self == Self::Kp || piece.kind() != PieceKind::KING
    }
}

#[inline(always)]
pub fn place(viewer: Color, piece: Piece, square: Square) -> usize {
    let owner = SQUARES * usize::from(piece.color() != viewer);
    usize::from(FIRST_PLACES[piece.kind().index()]) + owner + seen(viewer, square)
}

#[inline(always)]
fn seen(viewer: Color, square: Square) -> usize {
    if viewer == Color::First { square.index() } else { SQUARES - 1 - square.index() }
}
