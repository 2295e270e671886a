//! Games, pieces, moves and values, worded for a reader.

use crate::position::Position;
use crate::types::{Action, Move, PieceKind, Score};
use crate::variant::Variant;

pub fn title(variant: Variant) -> &'static str {
    match variant {
        Variant::Dobutsu => "Dobutsu shogi",
        Variant::TwelveJanggi => "Twelve Janggi",
        Variant::GoroGoro => "Goro Goro Dobutsu shogi",
        Variant::GoroGoroPlus => "Goro Goro Plus",
        Variant::Shogi => "Shogi (Dobutsu shogi in the Big Forest)",
    }
}

/// The face of a piece, two columns wide. Only the chick changes its face when it promotes.
pub fn animal(kind: PieceKind) -> char {
    match kind {
        PieceKind::Pawn => '🐤',
        PieceKind::ProPawn => '🐔',
        PieceKind::Lance | PieceKind::ProLance => '🐗',
        PieceKind::Knight | PieceKind::ProKnight => '🐰',
        PieceKind::Silver | PieceKind::ProSilver => '🐱',
        PieceKind::Gold => '🐶',
        PieceKind::Bishop | PieceKind::Horse => '🐘',
        PieceKind::Rook | PieceKind::Dragon => '🦒',
        PieceKind::King => '🦁',
    }
}

/// The animal, with a plus where it does not show a promotion.
pub fn face(kind: PieceKind) -> String {
    let plus = if kind.is_promoted() && kind != PieceKind::ProPawn { "+" } else { "" };
    format!("{}{plus}", animal(kind))
}

/// Such as "chick to 2a, takes the lion, promotes".
pub fn describe_move(position: &Position, mv: Move) -> String {
    let spec = position.spec();
    let (name, to) = (spec.piece_name(position.mover(mv).kind()), spec.geometry.coord(mv.to()));
    let Action::Step { promotes, .. } = mv.action() else {
        return format!("{name} dropped on {to}");
    };
    let taken = position.piece_at(mv.to()).map(|piece| spec.piece_name(piece.kind()));
    let capture = taken.map(|name| format!(", takes the {name}")).unwrap_or_default();
    format!("{name} to {to}{capture}{}", if promotes { ", promotes" } else { "" })
}

/// What a move does for its player, such as "wins in 3 plies".
pub fn describe_value(value: Score) -> String {
    match value {
        Score::Win(distance) => format!("wins in {}", plies(distance)),
        Score::Loss(0) => "loses".into(),
        Score::Loss(distance) => format!("loses in {}", plies(distance)),
        Score::Draw => "draws".into(),
        Score::Estimate(_) => format!("is worth about {value}"),
    }
}

pub fn plies(count: u16) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}
