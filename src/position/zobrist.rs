//! The numbers that a position's key is the sum of.
//!
//! A sum, unlike the usual exclusive or, lets a hand of any size use one number for each kind.

use crate::types::{Piece, Square};

/// Set when the second player is to move. Every other number is even.
pub const TURN: u64 = 1;

/// The last row belongs to no board's square, so it stands for the hand.
const HAND: usize = Square::SLOTS - 1;

static KEYS: [[u64; Piece::SLOTS]; Square::SLOTS] = {
    let mut keys = [[0; Piece::SLOTS]; Square::SLOTS];
    let mut index = 0;
    while index < Piece::SLOTS * Square::SLOTS {
        keys[index / Piece::SLOTS][index % Piece::SLOTS] = splitmix(index as u64 + 1) & !TURN;
        index += 1;
    }
    keys
};

#[inline]
pub fn on_board(piece: Piece, square: Square) -> u64 {
    KEYS[square.index()][piece.index()]
}

#[inline]
pub fn in_hand(piece: Piece) -> u64 {
    KEYS[HAND][piece.index()]
}

/// The `index`th output of the SplitMix64 generator.
const fn splitmix(index: u64) -> u64 {
    let mut bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
