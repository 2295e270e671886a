//! One ply of retrograde analysis for one pair of lions. Nearly all of the time goes here.

use super::frontier::{Frontier, Shortlist};
use super::graph::{Edge, Exits, Graph};
use super::kernel::{Kernel, Pick};
use super::lanes::Lanes;
use super::plans::{Link, Links};
use crate::tablebase::grid;
use crate::tablebase::layout::Layout;
use crate::tablebase::pieces::{Side, members};
use crate::variant::Variant;

/// The positions in which the attacker, to move, can neither capture the lion nor make a safe try.
pub fn not_won_at_once(layout: &Layout, pair: usize) -> Vec<Lanes> {
    let [defender, attacker] = layout.lions[pair].0;
    let goals =
        grid::neighbours(attacker) & grid::far_rank(Side::Attacker) & !grid::neighbours(defender);
    let mut open = Vec::with_capacity(layout.blocks_per_pair);
    for slice in layout.slices_of(pair) {
        let capture = slice.attack(Side::Attacker, defender);
        let bars: Vec<_> = members(goals).map(|goal| slice.bar(Side::Attacker, goal)).collect();
        open.extend(layout.arrangements(slice.slots()).iter().map(|arrangement| {
            let no_capture = Lanes::from(arrangement.unguarded(&capture));
            bars.iter()
                .fold(no_capture, |open, bar| open & !Lanes::from(arrangement.unguarded(bar)))
        }));
    }
    open
}

/// Where a thread gathers the predecessors of a frontier. It is empty between tasks.
pub struct Workspace {
    /// The blocks of one pair, and room for any byte to index those of its last slice.
    blocks: Vec<Lanes>,
    is_touched: Vec<bool>,
    shortlist: Shortlist,
}

impl Workspace {
    pub fn new(layout: &Layout) -> Workspace {
        Workspace {
            blocks: vec![Lanes::EMPTY; layout.blocks_per_pair + 256],
            is_touched: vec![false; layout.slices_per_pair()],
            shortlist: Shortlist::EMPTY,
        }
    }

    /// Moves what was gathered for a slice to the shortlist.
    #[inline(always)]
    fn take(&mut self, layout: &Layout, slice: usize) -> &mut Shortlist {
        let is_touched = std::mem::take(&mut self.is_touched[slice]);
        let blocks = if is_touched { layout.blocks(&layout.slices[slice]) } else { 0..0 };
        self.shortlist.take(&mut self.blocks[blocks]);
        &mut self.shortlist
    }
}

/// One side's moves, ready for a kernel.
pub struct Mover<'a, K: Kernel> {
    kernel: K,
    layout: &'a Layout,
    graph: Graph,
    picks: Box<Picks<K>>,
}

struct Picks<K: Kernel> {
    rows: [Pick; 256],
    columns: [K::Columns; 256],
}

impl<K: Kernel> Picks<K> {
    #[inline(always)]
    fn take_back(&self, kernel: K, after: &Lanes, link: Link) -> Lanes {
        kernel.take_back(
            after,
            &self.rows[usize::from(link.rows)],
            &self.columns[usize::from(link.columns)],
        )
    }
}

impl<'a, K: Kernel> Mover<'a, K> {
    pub fn new(kernel: K, layout: &'a Layout, variant: Variant, side: Side) -> Self {
        let graph = Graph::new(layout, variant, side);
        let rows = graph.plans.rows.by_number();
        let columns = graph.plans.columns.by_number().map(|pick| kernel.prepare(&pick));
        Mover { kernel, layout, graph, picks: Box::new(Picks { rows, columns }) }
    }

    /// The attacker's ply: moves from `open` to `wins` whatever has a move into `losses`.
    pub fn find_wins(
        &self,
        pair: usize,
        losses: &[Frontier],
        open: &mut [Lanes],
        wins: &mut Frontier,
        workspace: &mut Workspace,
    ) {
        wins.restart();
        self.gather_predecessors(pair, losses, workspace);
        self.kernel.run(
            #[inline(always)]
            || {
                for (number, slice) in self.layout.slices_of(pair).iter().enumerate() {
                    let open = &mut open[slice.first_block..];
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
    pub fn find_losses(
        &self,
        pair: usize,
        wins: Option<&[Frontier]>,
        open: &[Vec<Lanes>],
        losses: &mut Frontier,
        workspace: &mut Workspace,
    ) {
        losses.restart();
        if let Some(wins) = wins {
            self.gather_predecessors(pair, wins, workspace);
        } else {
            workspace.blocks[..self.layout.blocks_per_pair].fill(Lanes::ALL);
            workspace.is_touched.fill(true);
        }
        self.kernel.run(
            #[inline(always)]
            || {
                let mut moves = Vec::new();
                for (slice, exits) in self.graph.exits[pair].iter().enumerate() {
                    let suspects = workspace.take(self.layout, slice);
                    self.acquit(suspects, exits, open, &mut moves);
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
                let (picks, plans) = (&*self.picks, &self.graph.plans.backward[..]);
                for entrances in &self.graph.entrances[pair] {
                    let (arrangements, blocks) =
                        frontiers[usize::from(entrances.pair)].slice(entrances.slice.into());
                    if blocks.is_empty() {
                        continue;
                    }
                    // Every inner loop has the same length, which the processor soon predicts.
                    for edge in &entrances.moves {
                        let (slice, links) =
                            (usize::from(edge.slice), &plans[usize::from(edge.plan)]);
                        let found =
                            &mut workspace.blocks[self.layout.slices[slice].first_block..][..256];
                        for (&arrangement, after) in arrangements.iter().zip(blocks) {
                            let link = links.of(arrangement);
                            let before = &mut found[usize::from(link.arrangement)];
                            *before = *before | picks.take_back(self.kernel, after, link);
                        }
                        workspace.is_touched[slice] = true;
                    }
                }
            },
        );
    }

    /// Leaves of the suspects only those that are lost. `moves` is for scratch.
    #[inline(always)]
    fn acquit<'b>(
        &'b self,
        suspects: &mut Shortlist,
        exits: &Exits,
        open: &'b [Vec<Lanes>],
        moves: &mut Vec<(&'b Links, &'b [Lanes])>,
    ) {
        if suspects.is_empty() {
            return;
        }
        let picks = &*self.picks;
        // Most suspects are won, which one look from the other seat reveals.
        let (links, blocks) = self.follow(exits.rotation, open);
        suspects.narrow(
            #[inline(always)]
            |arrangement, suspects| {
                let link = links.of(arrangement);
                suspects
                    & picks.take_back(self.kernel, &blocks[usize::from(link.arrangement)], link)
            },
        );
        if suspects.is_empty() {
            return;
        }
        moves.clear();
        moves.extend(exits.moves.iter().map(|&edge| self.follow(edge, open)));
        suspects.narrow(
            #[inline(always)]
            |arrangement, mut suspects| {
                for (links, blocks) in moves.iter() {
                    let link = links.of(arrangement);
                    let escapes =
                        picks.take_back(self.kernel, &blocks[usize::from(link.arrangement)], link);
                    suspects = suspects & !escapes;
                }
                suspects
            },
        );
    }

    /// An edge's links, and the blocks that they lead to.
    #[inline(always)]
    fn follow<'b>(&'b self, edge: Edge, open: &'b [Vec<Lanes>]) -> (&'b Links, &'b [Lanes]) {
        let first_block = self.layout.slices[usize::from(edge.slice)].first_block;
        (
            &self.graph.plans.forward[usize::from(edge.plan)],
            &open[usize::from(edge.pair)][first_block..],
        )
    }
}
