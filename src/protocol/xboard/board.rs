//! Tells XBoard what a game looks like and how its pieces move.

use crate::notation::{Letters, fen};
use crate::position::{Game, Position};
use crate::types::{Action, Color, Move, Piece, PieceKind, Square};
use crate::variant::{Spec, Variant};

/// The letter that each of XBoard's piece types has for White: `.` if it is not used, `+` or `^`
/// if it is a promoted form. The last type is the king.
///
/// XBoard applies shogi's rules to its pawn and its king, so the 3x4 games use neither. Their
/// chick is its lance, which promotes on the far rank and may be dropped anywhere, and their lion
/// is its lion, which is never in check.
fn piece_types(variant: Variant) -> &'static str {
    match variant {
        Variant::Dobutsu | Variant::TwelveJanggi => "...........^C.EG...C..L.",
        Variant::GoroGoro => "P....S...G.+....+K",
        Variant::GoroGoroPlus => "PN..LS...G.++..++K",
        Variant::Shogi => "PNBRLS...G.++++++K",
    }
}

/// What each square of a hand holds. On 3x4 the last is for a captured lion.
fn hand_slots(variant: Variant) -> Vec<PieceKind> {
    let unpromoted = piece_types(variant).trim_end_matches('K').replace("^C", "");
    let read = |letter| Letters::read(letter, variant.spec().geometry);
    unpromoted.chars().filter_map(read).map(|(kind, _)| kind).collect()
}

/// The `setup` line, and a `piece` line for each kind.
pub fn describe(variant: Variant) -> Vec<String> {
    let (spec, white) = (variant.spec(), piece_types(variant));
    let (black, slots) = (white.to_ascii_lowercase(), hand_slots(variant).len());
    let start = fen::write(&Game::new(variant).setup(), Letters::Animals);
    let setup = format!("setup ({white}{black}) {}+{slots}_shogi {start}", spec.geometry);
    let pieces = PieceKind::all().filter(|&kind| spec.has(kind)).map(|kind| {
        let symbol = Letters::Animals.on(spec.geometry).symbol(Piece::new(Color::First, kind));
        format!("piece {symbol}& {}", betza(kind, spec))
    });
    [setup].into_iter().chain(pieces).collect()
}

/// A piece's moves in Betza's notation.
fn betza(kind: PieceKind, spec: &Spec) -> &'static str {
    match kind {
        PieceKind::Pawn => "fW",
        PieceKind::Lance => "fR",
        PieceKind::Knight => "ffN",
        PieceKind::Silver => "FfW",
        PieceKind::Bishop if spec.long_range => "B",
        PieceKind::Bishop => "F",
        PieceKind::Rook if spec.long_range => "R",
        PieceKind::Rook => "W",
        PieceKind::King => "K",
        PieceKind::Horse => "BW",
        PieceKind::Dragon => "RF",
        _ => "WfF",
    }
}

/// The `highlight` line for the piece that the user has lifted from `place`: red for a capture,
/// yellow for any other move.
pub fn highlight(position: &Position, place: &str) -> String {
    let geometry = position.spec().geometry;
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
    let geometry = position.spec().geometry;
    let (file, rank) = place.split_at_checked(1)?;
    let rank: u8 = rank.parse().ok()?;
    let (hand_file, slot) = match position.turn() {
        Color::First => (b'a' + geometry.files + 1, rank.checked_sub(1)?),
        Color::Second => (b'a' - 2, geometry.ranks.checked_sub(rank)?),
    };
    let kind = *hand_slots(position.variant()).get(usize::from(slot))?;
    (file.as_bytes() == [hand_file]).then_some(kind)
}
