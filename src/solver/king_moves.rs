//! The moves of a king, which lead from one pair of kings to another.

use super::lender::Lender;
use crate::tablebase::layout::{Layout, Slice};
use crate::tablebase::reach::only;
use crate::types::{Color, PieceKind, Region, Square};
use crate::variant::Modality;

/// A move that the occupied squares allow, whoever owns or attacks its destination.
#[derive(Clone, Copy)]
pub struct KingMove {
    pub to: Square,
    /// What it asks of the piece behind the king, where that would lend its moves.
    pub lender: Option<Lender>,
}

impl KingMove {
    pub fn all(layout: &Layout, side: Color, slice: Slice) -> impl Iterator<Item = KingMove> {
        let targets = layout.reach.post(side, slice.kings[side]).king_targets;
        targets.filter_map(move |to| KingMove::new(layout, side, slice, to))
    }

    /// `to` is one of the [`king_targets`](crate::tablebase::reach::Post::king_targets).
    #[inline]
    pub fn new(layout: &Layout, side: Color, slice: Slice, to: Square) -> Option<KingMove> {
        let (from, occupied) =
            (slice.kings[side], slice.occupied | 1 << slice.kings[!side].index());
        let modality = Modality::ALL[usize::from(Region(occupied).contains(to))];
        let movers = layout.reach.line(side, from, to).movers(modality, occupied);
        let is_natural = movers & only(PieceKind::KING) != 0;
        let behind = layout.reach.post(side, from).behind.and_then(|it| slice.slot(it));
        let lender = behind.map(|slot| Lender { slot, kinds: movers, may_be_enemy: is_natural });
        (is_natural || lender.is_some() && movers != 0).then_some(KingMove { to, lender })
    }
}
