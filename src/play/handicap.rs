//! Handicaps by name.

use crate::notation::record::starts;
use crate::position::{Game, Setup};
use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::Variant;

/// The usual English names, each with the name that records use.
pub const HANDICAPS: [(&str, &str); 13] = [
    ("lance", "香落ち"),
    ("right-lance", "右香落ち"),
    ("bishop", "角落ち"),
    ("rook", "飛車落ち"),
    ("rook-lance", "飛香落ち"),
    ("2-piece", "二枚落ち"),
    ("3-piece", "三枚落ち"),
    ("4-piece", "四枚落ち"),
    ("5-piece", "五枚落ち"),
    ("6-piece", "六枚落ち"),
    ("8-piece", "八枚落ち"),
    ("10-piece", "十枚落ち"),
    ("chick", "ひよこ落ち"),
];

/// The start of the handicap with this English or Japanese name. The second player gives it.
pub fn handicap_named(name: &str) -> Option<Game> {
    let english = HANDICAPS.into_iter().find(|(english, _)| english.eq_ignore_ascii_case(name));
    let named = starts::named(english.map_or(name, |(_, japanese)| japanese), Variant::Shogi);
    let game = Game::from_setup(named.ok()?.first()?).ok()?;
    (!starts::is_even(&game)).then_some(game)
}

/// Whether `setup` is the game's start, with both kings and without some other pieces or none.
pub fn is_start_of_a_game(setup: &Setup) -> bool {
    let even = Game::new(setup.variant).setup();
    let is_kept = |(square, piece): (Square, Piece)| setup.cells[square.index()] == Some(piece);
    let mut kings = even.pieces().filter(|(_, piece)| piece.kind() == PieceKind::KING);
    // One player may give a handicap. A problem's few pieces are not both armies.
    let is_whole = |color| even.pieces().filter(|(_, it)| it.color() == color).all(is_kept);
    setup.pieces().all(|(square, piece)| even.cells[square.index()] == Some(piece))
        && kings.all(is_kept)
        && Color::ALL.into_iter().any(is_whole)
}
