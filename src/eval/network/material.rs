//! The network that counts material and knows nothing else. Training starts from it.

use super::file::checksum_before_version_3;
use super::{Block, DIRECT_LANE, FeatureSet, HIDDEN, Layout, Network, Unit};
use crate::types::PieceKind;
use crate::variant::Variant;

/// All of a game's pieces together are worth no more, which leaves a sum room to learn in 16 bits.
const MOST_MATERIAL: i32 = 24_000;

impl Network {
    pub fn material(variant: Variant) -> Self {
        let layout = Layout::of(variant, FeatureSet::usual_for(variant));
        let game = if layout.features == FeatureSet::Shogi { Variant::Shogi } else { variant };
        let value = |kind: PieceKind| i32::from(game.piece_values().of(kind));
        let bases = game.rules().pieces.iter().filter(|(kind, _)| !kind.is_promoted());
        let most = |kind: PieceKind| value(kind).max(value(kind.promoted()));
        let total: i32 = bases.map(|(kind, piece)| i32::from(piece.supply) * most(kind)).sum();
        let mut block = Block::zeroed(layout.len());
        for (input, kind) in layout.own_pieces(game.rules()) {
            let worth = value(kind) * MOST_MATERIAL / total.max(MOST_MATERIAL);
            block.rows[input].0[DIRECT_LANE] = worth as i16;
        }
        let network =
            Self::new(variant, layout.features, vec![block], [Unit::default(); HIDDEN], 0);
        // Stored self-play games know it by this.
        Self { checksum: checksum_before_version_3(&network), ..network }
    }
}
