//! Every input that is on in a position, as a list. Training works from these.

use super::FeatureSet;
use super::layout::Layout;
use super::threats::ThreatFeatures;
use super::view::{FeatureMap, View};
use crate::position::Board;
use crate::types::{Bitboard, Color};
use crate::variant::Ruleset;

impl FeatureMap {
    /// Makes each of `lists` every input that is on for its colour.
    pub fn active_inputs<R: Ruleset>(&self, board: &Board<R>, lists: [&mut Vec<u16>; 2]) {
        let threats = ThreatFeatures::of(self, board);
        for (color, inputs) in Color::ALL.into_iter().zip(lists) {
            let view = View::of(self, board, color);
            let layout = view.layout::<R>();
            inputs.clear();
            for (square, piece) in board.pieces_on(board.occupied()) {
                let [placed, around] = view.piece::<R>(piece, square);
                inputs.extend_from_slice(&[placed as u16, around as u16]);
            }
            let mut add = |input: usize| inputs.push(input as u16);
            add(Layout::BIAS);
            if self.features::<R>() == FeatureSet::Shogi {
                Bitboard(view.held(board)).for_each(|bit| add(Layout::HELD + bit.index()));
            } else {
                for owner in [color, !color] {
                    for kind in board.kinds_held(owner) {
                        (0..board.held(owner, kind))
                            .for_each(|earlier| add(layout.held(owner != color, kind, earlier)));
                    }
                }
            }
            threats.inputs(board, view, &mut add);
            view.standing(board, add);
        }
    }
}
