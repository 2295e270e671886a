//! The first plies, which decide something in most blocks: so make every move of every block.

use super::frontier::{Frontier, Shortlist};
use super::graph::Edge;
use super::kernel::Kernel;
use super::lanes::Lanes;
use super::mover::Mover;
use super::plane::Plane;
use crate::machine::prefetch;

impl<K: Kernel> Mover<'_, K> {
    /// The attacker's ply: takes from `open` whatever has a move into `lost`.
    pub fn sweep_wins(&self, pair: usize, lost: &[Plane], open: &mut Plane) {
        self.kernel.run(
            #[inline(always)]
            || {
                let mut won = [self.kernel.empty(); 256];
                for (number, slice) in self.layout.slices_of(pair).iter().enumerate() {
                    let open = &mut open.window_mut(slice)[..self.layout.blocks(slice).len()];
                    open.iter().step_by(2).for_each(prefetch);
                    self.add_predecessors(self.graph.exits[pair].moves.get(number), lost, &mut won);
                    for (open, won) in open.iter_mut().zip(&mut won) {
                        *open = *open & !self.take(won);
                    }
                }
            },
        );
    }

    /// The defender's ply: adds to `lost` and `losses` whatever has no move into `open`.
    pub fn sweep_losses(
        &self,
        pair: usize,
        open: &[Plane],
        lost: &mut Plane,
        losses: &mut Frontier,
    ) {
        losses.restart();
        self.kernel.run(
            #[inline(always)]
            || {
                let (mut escapes, mut found) = ([self.kernel.empty(); 256], Shortlist::EMPTY);
                let mut not_won = escapes;
                let exits = &self.graph.exits[pair];
                for (number, slice) in self.layout.slices_of(pair).iter().enumerate() {
                    let (lost, count) = (lost.window_mut(slice), self.layout.blocks(slice).len());
                    let rotation = exits.rotations[number];
                    for blocks in [&*lost, self.follow(rotation, open)] {
                        blocks[..count].iter().step_by(2).for_each(prefetch);
                    }
                    self.add_predecessors(exits.moves.get(number), open, &mut escapes);
                    // The moves that win at once have no edges, but the other seat knows of them.
                    self.add_predecessors(&[rotation], open, &mut not_won);
                    found.fill(
                        count,
                        #[inline(always)]
                        |arrangement| {
                            let trapped = self.take(&mut not_won[arrangement])
                                & !self.take(&mut escapes[arrangement]);
                            let is_new = trapped & !lost[arrangement];
                            lost[arrangement] = trapped;
                            is_new
                        },
                    );
                    losses.push(&found);
                }
            },
        );
    }

    /// Adds, for each arrangement of a slice, the lanes from which its edges lead into `planes`.
    #[inline(always)]
    fn add_predecessors(&self, edges: &[Edge], planes: &[Plane], unions: &mut [K::Union; 256]) {
        let picks = &*self.picks;
        for (number, &edge) in edges.iter().enumerate() {
            let blocks = self.follow(edge, planes);
            let soon = self.follow(*edges.get(number + 2).unwrap_or(&edge), planes);
            let links = &self.graph.plans.all[usize::from(edge.plan)].links;
            // Two blocks share a cache line.
            for (&link, [soon, _]) in links.iter().zip(soon.as_chunks().0) {
                prefetch(soon);
                let union = &mut unions[usize::from(link.before)];
                *union = picks.add(*union, link, &blocks[usize::from(link.after)]);
            }
        }
    }

    #[inline(always)]
    fn take(&self, union: &mut K::Union) -> Lanes {
        self.kernel.lanes(std::mem::replace(union, self.kernel.empty()))
    }
}
