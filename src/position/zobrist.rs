//! The numbers that a position's key is the sum of.
//!
//! A sum, unlike the usual exclusive or, lets a hand of any size use one number for each kind.

use crate::types::{Color, Piece, Square, spread};

/// Set when the second player is to move. Every other number is even.
pub const TURN: u64 = 1;

/// The last rows belong to no board's square, so they stand for the hand and the count of checks.
const HAND: usize = Square::SLOTS - 1;
const CHECKS: usize = HAND - 1;

static KEYS: [[u64; Piece::SLOTS]; Square::SLOTS] = {
    let mut keys = [[0; Piece::SLOTS]; Square::SLOTS];
    let mut index = 0;
    while index < Piece::SLOTS * Square::SLOTS {
        let (square, piece) =
            (index / Piece::SLOTS, Piece::from_index((index % Piece::SLOTS) as u8));
        // The numbers are drawn for eight slots at a time, unpromoted before promoted.
        let (slot, face) = (piece.kind().slot(), piece.kind().is_promoted() as usize);
        let number = 32 * (slot / 8 * Square::SLOTS + square)
            + 16 * face
            + 2 * (slot % 8)
            + piece.color() as usize;
        keys[square][piece.index()] = splitmix(number as u64 + 1) & !TURN;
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

/// For each check that `color` has still to give.
pub fn check(color: Color) -> u64 {
    KEYS[CHECKS][color as usize]
}

/// Tells apart positions that differ only in their halfmove clock.
#[inline(always)]
pub fn key_with_clock(key: u64, clock: u16) -> u64 {
    key ^ spread(clock.into())
}

/// The `index`th output of the SplitMix64 generator.
const fn splitmix(index: u64) -> u64 {
    let mut bits = spread(index);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
