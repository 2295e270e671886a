//! Tells XBoard what a game looks like and how its pieces move.

use super::layout::Layout;
use crate::notation::{Letters, fen};
use crate::position::Game;
use crate::types::{Action, Color, Move, PieceKind, Square};
use crate::variant::{PieceMoves, Rules, Variant};

/// The `setup` line, and a `piece` line for each kind.
pub fn describe(variant: Variant) -> Vec<String> {
    let rules = variant.rules();
    let start = fen::write(&Game::new(variant).setup(), Letters::Own);
    let setup = format!("{} {start}", Layout::new(rules).setup(variant.names()));
    let pieces = rules.pieces.iter().map(|(kind, _)| {
        let moves = possible_moves(rules, kind).to_betza();
        format!("piece {}& {moves}", Letters::Own.of_kind(variant.names(), kind))
    });
    [setup].into_iter().chain(pieces).collect()
}

/// XBoard knows no palace and no borrowing, so it is told every move that a piece can come to have.
fn possible_moves(rules: &Rules, kind: PieceKind) -> PieceMoves {
    let roles = rules.pieces.iter().filter(|&(other, _)| other == kind || rules.borrows_moves);
    roles.fold(PieceMoves::NONE, |all, (_, role)| {
        let PieceMoves { quiet, captures, along_diagonals } = role.moves;
        let [quiet, captures] = [quiet, captures].map(|it| it.or(along_diagonals));
        PieceMoves { quiet: all.quiet.or(quiet), captures: all.captures.or(captures), ..all }
    })
}

/// The `highlight` line for the piece that the user has lifted from `place`: red for a capture,
/// yellow for any other move, and magenta where XBoard must be told to offer a promotion.
pub fn highlight(game: &Game, place: &str) -> String {
    let (position, rules) = (game.position(), game.variant().rules());
    let (geometry, layout) = (rules.geometry, Layout::new(rules));
    let origin = fen::parse_square(place, geometry).ok().and_then(|coord| geometry.square(coord));
    let held = held_at(game, &layout, place);
    let is_lifted = |mv: &Move| match mv.action() {
        Action::Step { from, .. } => Some(from) == origin,
        Action::Drop { kind, .. } => Some(kind) == held,
    };
    let moves: Vec<_> = position.legal_moves().into_iter().filter(is_lifted).collect();
    let mark = |square: Square| {
        let arrivals = || moves.iter().filter(|mv| mv.to() == square);
        arrivals().next().map(|_| match position.piece_at(square) {
            _ if layout.is_free() && arrivals().any(|mv| mv.promotes()) => 'M',
            Some(_) => 'R',
            None => 'Y',
        })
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
fn held_at(game: &Game, layout: &Layout, place: &str) -> Option<PieceKind> {
    let geometry = game.variant().rules().geometry;
    let height = geometry.ranks.max(layout.hand_size());
    let (file, rank) = place.split_at_checked(1)?;
    let rank: u8 = rank.parse().ok()?;
    let (hand_file, slot) = match game.turn() {
        Color::First => (b'a' + geometry.files + 1, rank.checked_sub(1)?),
        Color::Second => (b'a' - 2, height.checked_sub(rank)?),
    };
    let kind = *layout.hand().get(usize::from(slot))?;
    (file.as_bytes() == [hand_file]).then_some(kind)
}
