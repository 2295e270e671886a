//! The starts in which the second player gives up some pieces, and moves first.

use serde::Serialize;

use crate::notation::json::FaceId;
use crate::notation::record::starts;
use crate::position::{Game, Setup};
use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::Variant;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Handicap"))]
pub struct HandicapJson {
    /// As in KIF, such as `二枚落ち`. Only shogi's have names.
    name: Option<&'static str>,
    /// The pieces that are left out.
    without: Vec<FaceId>,
    /// An SFEN.
    start: String,
}

/// The smallest first.
pub fn handicaps(variant: Variant) -> Vec<HandicapJson> {
    let even = Setup { turn: Color::Second, ..Game::new(variant).setup() };
    let setups =
        if variant == Variant::Shogi { starts::handicaps().collect() } else { by_value(&even) };
    let describe = |setup: Setup| {
        let game = Game::from_setup(&setup).ok().filter(|game| game.outcome().is_none())?;
        let missing = even.pieces().filter(|(square, _)| setup.cells[square.index()].is_none());
        Some(HandicapJson {
            name: starts::handicap_name(&setup),
            without: missing.map(|(_, it)| FaceId::of(variant.names(), it.kind())).collect(),
            start: game.sfen(),
        })
    };
    setups.into_iter().filter_map(describe).collect()
}

/// One piece of each kind, and then the best two, the best three and so on.
fn by_value(even: &Setup) -> Vec<Setup> {
    const MOST_PIECES: usize = 6;
    let can_go = |piece: Piece| piece.color() == Color::Second && piece.kind() != PieceKind::KING;
    let mut pieces: Vec<_> = even.pieces().filter(|&(_, piece)| can_go(piece)).collect();
    let values = even.variant.piece_values();
    pieces.sort_by_key(|(_, piece)| (values.of(piece.kind()), piece.kind().index()));
    let singles = pieces.chunk_by(|one, other| one.1 == other.1).map(|alike| &alike[..1]);
    let best = (2..=pieces.len().min(MOST_PIECES)).map(|count| &pieces[pieces.len() - count..]);
    let without = |pieces: &[(Square, Piece)]| {
        let mut setup = even.clone();
        pieces.iter().for_each(|(square, _)| setup.cells[square.index()] = None);
        setup
    };
    singles.chain(best).map(without).collect()
}
