//! A network for a game whose pieces gained their promotions with version 2 of the rules.

use super::layout::{ATTACK_STATES, Layout, THREATENED};
use super::{Block, FeatureSet, Network};
use crate::types::PieceKind;
use crate::variant::Variant;

impl Network {
    /// The network for `variant`, if this one was made for what its definition meant in version 1.
    /// It sees a new face as a piece that moves alike, or else as its base. So a position without one
    /// keeps its value.
    pub fn migrated_to(&self, variant: Variant) -> Option<Self> {
        let earlier =
            variant.in_version_1().filter(|&it| self.serves(it) && !self.serves(variant))?;
        let (old, new) = (self.layout(earlier), Layout::of(variant, FeatureSet::General));
        if old.features != new.features || old.symmetry != new.symmetry {
            return None;
        }
        let stand_in = |(kind, _)| old.class(stand_in(kind, variant, earlier));
        let classes: Vec<_> = variant.rules().pieces.iter().map(stand_in).collect();
        let inputs = old_inputs(&old, &classes);
        let migrate = |block: &Block| Block {
            rows: inputs.iter().map(|&input| block.rows[input]).collect(),
            weights: block.weights.clone(),
        };
        let blocks = self.blocks.iter().map(migrate).collect();
        Some(Self::new(variant, new.features, blocks, self.units, self.tempo))
    }
}

fn stand_in(kind: PieceKind, now: Variant, earlier: Variant) -> PieceKind {
    let known = earlier.rules().pieces.iter().filter(|&(other, _)| other != PieceKind::KING);
    let alike = known.filter(|(_, piece)| piece.moves == now.rules().moves(kind)).last();
    if earlier.rules().has(kind) { kind } else { alike.map_or(kind.base(), |(other, _)| other) }
}

/// For each input of a layout whose classes are `classes` in `old`, that input in `old`.
fn old_inputs(old: &Layout, classes: &[usize]) -> Vec<usize> {
    let area = old.geometry.area();
    // Where each group that goes by class starts, and its inputs for one class.
    let mut groups = vec![
        (old.placed, 2 * area),
        (old.placed_for_second, 2 * area),
        (old.around_king, 2 * old.span() * old.span()),
        (old.threats + Layout::ATTACKED, ATTACK_STATES),
        (old.threats + old.safe_check(), 1),
    ];
    groups.dedup();
    let (mut inputs, mut next) = (Vec::new(), 0);
    for (start, size) in groups {
        inputs.extend(next..start);
        inputs.extend(classes.iter().flat_map(|class| (start + class * size..).take(size)));
        next = start + old.classes * size;
    }
    // The last group has room for any number of classes.
    let threatened = old.control + THREATENED;
    inputs.extend(next..threatened);
    inputs.extend(classes.iter().map(|class| threatened + class));
    inputs.extend(threatened + classes.len()..old.len());
    inputs
}
