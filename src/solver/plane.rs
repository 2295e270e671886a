//! Dense sets of positions.

use super::lanes::Lanes;
use crate::machine::Pages;
use crate::tablebase::grid;
use crate::tablebase::layout::{Layout, Slice};
use crate::tablebase::pieces::{RelativeColor, members};

/// A bit for every position of one pair of lions.
pub struct Plane(Pages<Lanes>);

impl Plane {
    pub fn empty(layout: &Layout) -> Plane {
        Plane(Pages::zeroed(layout.blocks_per_pair + 256).expect("the solver is out of memory"))
    }

    /// The positions in which the attacker, to move, can neither capture the lion nor make a safe
    /// try.
    pub fn not_won_at_once(layout: &Layout, pair: usize) -> Plane {
        let [defender, attacker] = layout.lions[pair].0;
        let goals = grid::neighbours(attacker)
            & grid::far_rank(RelativeColor::Attacker)
            & !grid::neighbours(defender);
        let mut plane = Plane::empty(layout);
        for slice in layout.slices_of(pair) {
            let capture = slice.attack(RelativeColor::Attacker, defender);
            let bars: Vec<_> =
                members(goals).map(|goal| slice.bar(RelativeColor::Attacker, goal)).collect();
            for (arrangement, block) in
                layout.arrangements(slice.slots()).iter().zip(plane.window_mut(slice))
            {
                let tries = bars.iter().map(|bar| Lanes::from(arrangement.unguarded(bar)));
                *block =
                    tries.fold(arrangement.unguarded(&capture).into(), |open, won| open & !won);
            }
        }
        plane
    }

    /// The blocks of a slice and whatever follows them, so that a byte indexes them unchecked.
    #[inline(always)]
    pub fn window(&self, slice: &Slice) -> &[Lanes; 256] {
        self.0[slice.first_block..].first_chunk().expect("a plane is padded")
    }

    #[inline(always)]
    pub fn window_mut(&mut self, slice: &Slice) -> &mut [Lanes; 256] {
        self.0[slice.first_block..].first_chunk_mut().expect("a plane is padded")
    }
}
