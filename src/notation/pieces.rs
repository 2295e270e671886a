//! A setup's board and hands, as SFEN writes them.

use std::fmt::Write;

use crate::position::Setup;
use crate::types::{Color, Piece};
use crate::variant::Letters;

pub fn write_board(setup: &Setup, letters: Letters) -> String {
    let (geometry, symbol) =
        (setup.geometry(), |piece| letters.symbol(setup.names(), piece).to_string());
    let write_row = |rank| {
        let cells: Vec<_> = geometry.row(rank).map(|square| setup.cells[square.index()]).collect();
        let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), symbol)).collect::<String>()
    };
    (0..geometry.ranks).map(write_row).collect::<Vec<_>>().join("/")
}

/// One player's part of the third field; nothing for an empty hand.
pub fn write_hand(setup: &Setup, color: Color, letters: Letters) -> String {
    let mut text = String::new();
    for (kind, count) in setup.hands[color].iter() {
        if count > 1 {
            let _ = write!(text, "{count}");
        }
        let _ = write!(text, "{}", letters.symbol(setup.names(), Piece::new(color, kind)));
    }
    text
}
