//! The vocabulary that every game shares.

mod bitboard;
mod color;
mod excerpt;
mod hand;
mod hash;
mod moves;
mod piece;
mod score;
mod square;

pub use bitboard::{Bitboard, Bits};
pub use color::{ByColor, Color};
pub use excerpt::{Excerpt, printable};
pub use hand::Hand;
pub use hash::spread;
pub use moves::{Action, Move, MoveList};
pub use piece::{Piece, PieceKind};
pub use score::Score;
pub use square::{Coord, Geometry, NotASquare, Region, Square};
