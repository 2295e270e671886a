//! Tells XBoard what a game looks like and how its pieces move.

use crate::notation::{Letters, fen};
use crate::position::{Game, Position};
use crate::types::{Action, Color, Move, PieceKind, Square};
use crate::variant::{Rules, Symbol, Variant};

/// The letter that each of XBoard's piece types has for White: `.` if it is not used, `+` or `^`
/// if it is a promoted form. The last type is the king.
///
/// XBoard applies shogi's rules to its pawn and its king, so the 3x4 games use neither. Their
/// chick is its lance, which promotes on the far rank and may be dropped anywhere, and their lion
/// is its lion, which is never in check.
fn piece_types(rules: &Rules) -> String {
    let template =
        if rules.has_check_rule() { "PNBRLS...G.pnbrlsK" } else { "...........^P.BR...P..K." };
    let letter = |mark: char| {
        let Some((piece, _)) =
            (Symbol { has_plus: false, letter: mark }).read(Variant::Shogi.rules())
        else {
            return mark;
        };
        match (mark.is_ascii_lowercase(), piece.kind()) {
            (true, kind) if rules.has(kind.promoted()) => '+',
            (false, kind) if rules.has(kind) => Letters::Own.of_kind(rules, kind).letter,
            _ => '.',
        }
    };
    template.chars().map(letter).collect()
}

/// What each square of a hand holds. Without a check rule the last is for a captured lion.
fn hand_slots(rules: &Rules) -> Vec<PieceKind> {
    let types = piece_types(rules);
    let unpromoted = if rules.has_check_rule() { &types[..types.len() - 1] } else { &types[13..] };
    let read = |letter| Symbol { has_plus: false, letter }.read(rules);
    unpromoted.chars().filter_map(read).map(|(piece, _)| piece.kind()).collect()
}

/// The `setup` line, and a `piece` line for each kind.
pub fn describe(variant: Variant) -> Vec<String> {
    let (rules, white) = (variant.rules(), piece_types(variant.rules()));
    let (black, slots) = (white.to_ascii_lowercase(), hand_slots(rules).len());
    let start = fen::write(&Game::new(variant).setup(), Letters::Own);
    let setup = format!("setup ({white}{black}) {}+{slots}_shogi {start}", rules.geometry);
    let pieces = rules.pieces.iter().map(|(kind, piece)| {
        format!("piece {}& {}", Letters::Own.of_kind(rules, kind), piece.moves.to_betza())
    });
    [setup].into_iter().chain(pieces).collect()
}

/// The `highlight` line for the piece that the user has lifted from `place`: red for a capture,
/// yellow for any other move.
pub fn highlight(position: &Position, place: &str) -> String {
    let geometry = position.rules().geometry;
    let origin = fen::parse_square(place, geometry).ok().and_then(|coord| geometry.square(coord));
    let held = held_at(position, place);
    let is_lifted = |mv: &Move| match mv.action() {
        Action::Step { from, .. } => Some(from) == origin,
        Action::Drop { kind, .. } => Some(kind) == held,
    };
    let targets: Vec<_> =
        position.legal_moves().into_iter().filter(is_lifted).map(Move::to).collect();
    let mark = |square: Square| {
        let color = if position.piece_at(square).is_some() { 'R' } else { 'Y' };
        targets.contains(&square).then_some(color)
    };
    let write_row = |rank| {
        let marks: Vec<_> = geometry.row(rank).map(mark).collect();
        let runs = marks.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    };
    format!("highlight {}", (0..geometry.ranks).map(write_row).collect::<Vec<String>>().join("/"))
}

/// XBoard names the squares of a hand as if they were two files beside the board. White's fill
/// from the bottom on the right, and Black's from the top on the left.
fn held_at(position: &Position, place: &str) -> Option<PieceKind> {
    let geometry = position.rules().geometry;
    let (file, rank) = place.split_at_checked(1)?;
    let rank: u8 = rank.parse().ok()?;
    let (hand_file, slot) = match position.turn() {
        Color::First => (b'a' + geometry.files + 1, rank.checked_sub(1)?),
        Color::Second => (b'a' - 2, geometry.ranks.checked_sub(rank)?),
    };
    let kind = *hand_slots(position.rules()).get(usize::from(slot))?;
    (file.as_bytes() == [hand_file]).then_some(kind)
}
