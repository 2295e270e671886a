//! The later plies, which decide little: so take back only the moves into the last ply's frontier.

use std::mem;

use super::frontier::{Frontier, Shortlist};
use super::graph::Edge;
use super::kernel::Kernel;
use super::lanes::Lanes;
use super::mover::Mover;
use super::plane::Plane;
use super::plans::Links;
use crate::machine::prefetch;
use crate::tablebase::layout::Layout;

/// Where a thread gathers the predecessors of a frontier. It is empty between tasks.
pub struct Workspace {
    plane: Plane,
    is_touched: Vec<bool>,
    shortlist: Shortlist,
}

impl Workspace {
    pub fn new(layout: &Layout) -> Workspace {
        let is_touched = vec![false; layout.slices_per_pair()];
        Workspace { plane: Plane::empty(layout), is_touched, shortlist: Shortlist::EMPTY }
    }

    /// Moves what was gathered for a slice to the shortlist.
    #[inline(always)]
    fn take(&mut self, layout: &Layout, number: usize) -> &mut Shortlist {
        let slice = &layout.slices[number];
        let count =
            if mem::take(&mut self.is_touched[number]) { layout.blocks(slice).len() } else { 0 };
        let blocks = self.plane.window_mut(slice);
        self.shortlist.fill(
            count,
            #[inline(always)]
            |arrangement| mem::take(&mut blocks[arrangement]),
        );
        &mut self.shortlist
    }
}

impl<K: Kernel> Mover<'_, K> {
    /// The attacker's ply: moves from `open` to `wins` whatever has a move into `losses`.
    pub fn trace_wins(
        &self,
        pair: usize,
        losses: &[Frontier],
        open: &mut Plane,
        wins: &mut Frontier,
        workspace: &mut Workspace,
    ) {
        wins.restart();
        self.gather_predecessors(pair, losses, workspace);
        self.kernel.run(
            #[inline(always)]
            || {
                for (number, slice) in self.layout.slices_of(pair).iter().enumerate() {
                    let open = open.window_mut(slice);
                    let found = workspace.take(self.layout, number);
                    found.narrow(
                        #[inline(always)]
                        |arrangement, found| {
                            let open = &mut open[usize::from(arrangement)];
                            let won = found & *open;
                            *open = *open & !won;
                            won
                        },
                    );
                    wins.push(found);
                }
            },
        );
    }

    /// The defender's ply: puts in `losses` whatever has a move into `wins` and none into `open`.
    pub fn trace_losses(
        &self,
        pair: usize,
        wins: &[Frontier],
        open: &[Plane],
        losses: &mut Frontier,
        workspace: &mut Workspace,
    ) {
        losses.restart();
        self.gather_predecessors(pair, wins, workspace);
        self.kernel.run(
            #[inline(always)]
            || {
                let mut moves = Vec::new();
                let exits = &self.graph.exits[pair];
                for (slice, &rotation) in exits.rotations.iter().enumerate() {
                    let suspects = workspace.take(self.layout, slice);
                    self.acquit(suspects, rotation, exits.moves.get(slice), open, &mut moves);
                    losses.push(suspects);
                }
            },
        );
    }

    /// Gathers the positions of `pair` that have a move into the frontiers.
    fn gather_predecessors(&self, pair: usize, frontiers: &[Frontier], workspace: &mut Workspace) {
        self.kernel.run(
            #[inline(always)]
            || {
                let (picks, plans) = (&*self.picks, &self.graph.plans.all[..]);
                let entrances = &self.graph.entrances[pair];
                for (group, &(pair, slice)) in entrances.targets.iter().enumerate() {
                    let (arrangements, blocks) = frontiers[usize::from(pair)].slice(slice.into());
                    if blocks.is_empty() {
                        continue;
                    }
                    // Every inner loop has the same length, which the processor soon predicts.
                    for edge in entrances.moves.get(group) {
                        let (slice, links) =
                            (usize::from(edge.slice), &plans[usize::from(edge.plan)].by_after);
                        let found = workspace.plane.window_mut(&self.layout.slices[slice]);
                        for (&arrangement, after) in arrangements.iter().zip(blocks) {
                            let link = links.of(arrangement);
                            let before = &mut found[usize::from(link.before)];
                            *before = *before | picks.take_back(link, after);
                        }
                        workspace.is_touched[slice] = true;
                    }
                }
            },
        );
    }

    /// Leaves of the suspects only those that are lost. `moves` is for scratch.
    #[inline(always)]
    fn acquit<'a>(
        &'a self,
        suspects: &mut Shortlist,
        rotation: Edge,
        edges: &[Edge],
        open: &'a [Plane],
        moves: &mut Vec<(&'a Links, &'a [Lanes; 256])>,
    ) {
        let (picks, plans) = (&*self.picks, &self.graph.plans.all[..]);
        let follow =
            |edge: &Edge| (&plans[usize::from(edge.plan)].by_before, self.follow(*edge, open));
        // Most suspects are won, which one look from the other seat reveals.
        let (links, blocks) = follow(&rotation);
        suspects.narrow(
            #[inline(always)]
            |arrangement, suspects| {
                let link = links.of(arrangement);
                suspects & picks.take_back(link, &blocks[usize::from(link.after)])
            },
        );
        if suspects.is_empty() {
            return;
        }
        moves.clear();
        moves.extend(edges.iter().map(follow));
        // The successors lie all over memory, so ask for them all before waiting for any.
        for &arrangement in suspects.arrangements() {
            for (links, blocks) in moves.iter() {
                prefetch(&blocks[usize::from(links.of(arrangement).after)]);
            }
        }
        suspects.narrow(
            #[inline(always)]
            |arrangement, suspects| {
                let mut escapes = self.kernel.empty();
                for (links, blocks) in moves.iter() {
                    let link = links.of(arrangement);
                    escapes = picks.add(escapes, link, &blocks[usize::from(link.after)]);
                }
                suspects & !self.kernel.lanes(escapes)
            },
        );
    }
}
