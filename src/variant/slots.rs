//! The slots of shogi's pieces in a game's table. Other games keep them for their like.

use crate::types::PieceKind;

pub const PAWN: PieceKind = PieceKind::in_slot(0);
pub const LANCE: PieceKind = PieceKind::in_slot(1);
pub const KNIGHT: PieceKind = PieceKind::in_slot(2);
pub const SILVER: PieceKind = PieceKind::in_slot(3);
pub const BISHOP: PieceKind = PieceKind::in_slot(4);
pub const ROOK: PieceKind = PieceKind::in_slot(5);
pub const GOLD: PieceKind = PieceKind::in_slot(6);

pub const CHICK: PieceKind = PAWN;
pub const ELEPHANT: PieceKind = BISHOP;
pub const GIRAFFE: PieceKind = ROOK;
