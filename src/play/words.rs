//! Games, pieces, moves and values, worded for a reader.

use crate::engine::table_caveat;
use crate::position::Position;
use crate::types::{Move, PieceKind, Score};
use crate::variant::{Letters, Names, Variant};

pub fn title(variant: Variant) -> &'static str {
    &variant.names().title
}

/// The piece's animal, unless a different piece has it too.
pub fn animal(names: &Names, kind: PieceKind) -> Option<char> {
    let own = names.get(kind)?.animal?;
    let mut alike = names.pieces().filter(|(_, piece)| piece.animal == Some(own));
    alike.all(|(other, _)| other.base() == kind.base()).then_some(own)
}

/// The animal, with a plus where it does not show a promotion, or else the letter.
pub fn face(names: &Names, kind: PieceKind) -> String {
    match animal(names, kind) {
        Some(own) if kind.is_promoted() && animal(names, kind.base()) == Some(own) => {
            format!("{own}+")
        }
        Some(own) => own.into(),
        None => Letters::Own.of_kind(names, kind).to_string(),
    }
}

/// Such as "chick to 2a, takes the lion, promotes".
pub fn describe_move(position: &Position, mv: Move) -> String {
    let rules = position.rules();
    let (name, to) =
        (position.names().piece(position.mover(mv).kind()), rules.geometry.coord(mv.to()));
    if mv.is_drop() {
        return format!("{name} dropped on {to}");
    }
    let taken = position.piece_at(mv.to()).map(|piece| position.names().piece(piece.kind()));
    let capture = taken.map(|name| format!(", takes the {name}")).unwrap_or_default();
    let turn = if rules.promotion.is_reversible { ", turns over" } else { ", promotes" };
    format!("{name} to {to}{capture}{}", if mv.turns() { turn } else { "" })
}

/// What a move does for its player, such as "wins in 3 plies".
pub fn describe_value(value: Score) -> String {
    match value {
        Score::Win(distance) => format!("wins in {}", plies(distance)),
        Score::Loss(0) => "loses".into(),
        Score::Loss(distance) => format!("loses in {}", plies(distance)),
        Score::Draw => "draws".into(),
        Score::ENDLESS_WIN => "wins in the end".into(),
        Score::ENDLESS_LOSS => "loses in the end".into(),
        Score::Estimate(_) => format!("is worth about {value}"),
    }
}

/// The sentence that goes with a table's values, if the game has a rule that the table ignores.
pub fn caveat(variant: Variant) -> Option<String> {
    table_caveat(variant).map(|caveat| format!("Note: {caveat}."))
}

pub fn plies(count: u16) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}
