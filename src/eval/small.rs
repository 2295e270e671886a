//! The terms for 3x4.

use crate::position::{Board, Threats};
use crate::types::{Piece, PieceKind, Square};
use crate::variant::{Rules, Spec};

pub const WORTH: [i16; PieceKind::COUNT] = [100, 0, 0, 0, 260, 300, 0, 0, 330, 0, 0, 0, 0, 0];

pub fn in_hand(kind: PieceKind) -> i16 {
    WORTH[kind as usize]
}

pub fn on_board(spec: &Spec, piece: Piece, square: Square) -> i16 {
    let advance = i16::from(3 - spec.geometry.ranks_ahead(piece.color(), square));
    WORTH[piece.kind() as usize] + if piece.kind() == PieceKind::King { 40 * advance } else { 0 }
}

#[inline(always)]
pub fn dynamics<R: Rules>(board: &Board<R>, threats: &Threats<R>) -> i32 {
    let ours = board.attacked_by(board.turn(), board.occupied());
    20 * (ours.len() as i32 - threats.attacked.len() as i32)
}
