//! The moves of a king, which lead from one pair of kings to another.

use crate::tablebase::kings::Kings;
use crate::tablebase::layout::Layout;
use crate::tablebase::reach::only;
use crate::types::{Color, PieceKind, Square};

#[derive(Clone, Copy)]
pub struct KingMove {
    pub to: Square,
    /// The squares that decide whether it is possible, and those of them that must be occupied.
    decisive: u128,
    occupied: u128,
}

impl KingMove {
    /// One that asks nothing of the other pieces.
    pub fn leap(to: Square) -> KingMove {
        KingMove { to, decisive: 0, occupied: 0 }
    }

    /// All that the king of `side` has with the other pieces somewhere, be they safe or not.
    pub fn all(layout: &Layout, side: Color, kings: Kings) -> impl Iterator<Item = KingMove> {
        let other = 1 << kings[!side].index();
        let moves = layout.reach.king_targets(side, kings[side]).flat_map(move |to| {
            let (line, target) = (layout.reach.line(side, kings[side], to), 1 << to.index());
            let [quiet, capture] = [0, 1].map(|captures| {
                let (ways, king) = (line.ways[captures], only(PieceKind::KING));
                let path = if ways.leapers & king != 0 { 0 } else { line.path };
                (line.plain[captures] & king != 0).then_some(path)
            });
            let with = |decisive, occupied| KingMove { to, decisive, occupied };
            if quiet == capture {
                [quiet.map(|path| with(path, 0)), None]
            } else {
                [quiet.map(|it| with(it | target, 0)), capture.map(|it| with(it | target, target))]
            }
        });
        moves.flatten().filter(move |it| (it.decisive ^ it.occupied) & other == 0).map(move |it| {
            KingMove { decisive: it.decisive & !other, occupied: it.occupied & !other, ..it }
        })
    }

    /// Whether it is possible with the other pieces on `set`, whoever owns them.
    #[inline(always)]
    pub fn fits(&self, set: u128) -> bool {
        set & self.decisive == self.occupied
    }
}
