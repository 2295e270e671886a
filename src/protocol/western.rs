//! What UCI and XBoard, the two dialects that come from chess, have in common.

use crate::engine::is_option;
use crate::notation::fen;
use crate::session::{Notation, Request};
use crate::types::{Color, Move};

/// Their referees know no declaration, so this option starts with this value.
pub const NO_DECLARATION: (&str, &str) = ("EnteringKingRule", "NoEnteringKing");

pub fn set_option((name, value): (&str, &str)) -> Request {
    Request::SetOption { name: name.into(), value: value.into() }
}

/// Whether `name` is a way to spell `option`.
pub fn names_variant_option(name: &str) -> bool {
    ["USI_Variant", "UCI_Variant", "Variant"].into_iter().any(|option| is_option(option, name))
}

pub fn fen_moves(moves: &[Move], notation: Notation) -> String {
    let texts = moves.iter().map(|&mv| fen::write_move(notation.text(mv), notation.geometry()));
    texts.collect::<Vec<_>>().join(" ")
}

/// A result as chess writes it.
pub fn result(winner: Option<Color>) -> &'static str {
    match winner {
        Some(Color::First) => "1-0",
        Some(Color::Second) => "0-1",
        None => "1/2-1/2",
    }
}
