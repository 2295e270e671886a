//! One side's moves between slices, kings and all.

use super::frontier::{Frontier, Listed};
use super::graph::{Change, Edge, Graph};
use super::king_moves::KingMove;
use super::lanes::Lanes;
use super::plane::Plane;
use super::planner::Direction;
use super::plans::MAX_PICKS;
use super::shuffles::{Neighbour, Scratch, Shuffles};
use super::space::{Space, Span};
use super::workspace::Workspace;
use crate::tablebase::kings::{Kings, squares_of};
use crate::tablebase::{ATTACKER, DEFENDER, TableError};
use crate::types::{ByColor, Color, Square};

/// Which moves to follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    All,
    /// The drops that give check with a pawn that may not give mate.
    PawnChecks,
    NoPawnChecks,
    /// None, but the way to the same position with the seats changed.
    Rotation,
    /// None, but the way to the mirror image, where that has the same pair of kings.
    Reflection,
}

impl Moves {
    /// Whether any but the king's are among them.
    #[inline(always)]
    fn has_other_pieces(self) -> bool {
        !matches!(self, Moves::Rotation | Moves::Reflection)
    }
}

/// A way from one pair of kings to another.
#[derive(Clone, Copy)]
struct Hop {
    from: usize,
    to: usize,
    is_mirrored: bool,
    /// Where the king goes. `None` for a rotation.
    square: Option<Square>,
    /// Whether the other pieces decide if the king has the move, as in an irregular game.
    is_conditional: bool,
}

/// Those that leave one pair.
struct Hops {
    moves: Vec<Hop>,
    rotation: Option<Hop>,
    reflection: Option<Hop>,
}

pub struct Mover<'a> {
    pub space: &'a Space<'a>,
    pub side: Color,
    is_irregular: bool,
    graph: Graph,
    shuffles: Box<dyn Shuffles>,
    hops: Vec<Hops>,
}

impl<'a> Mover<'a> {
    pub fn both(space: &'a Space<'a>) -> Result<ByColor<Self>, TableError> {
        let movers =
            space.workers.map(Color::ALL, |side| Mover::new(space, side, Direction::Backward))?;
        let [defender, attacker] =
            <[_; 2]>::try_from(movers).map_err(|_| TableError::Unfinished)?;
        Ok(ByColor([defender?, attacker?]))
    }

    pub fn new(
        space: &'a Space<'a>,
        side: Color,
        direction: Direction,
    ) -> Result<Self, TableError> {
        let (graph, plans) = Graph::new(space, side, direction);
        if plans.picks.iter().any(|picks| picks.len() > MAX_PICKS) {
            return Err(TableError::NotCovered("has so many pieces that are alike"));
        }
        let (layout, geometry) = (space.layout, space.layout.rules.geometry);
        let is_irregular = layout.rules.is_irregular();
        let hops = layout.pairs.iter().enumerate().map(|(from, &kings)| {
            let hop = |kings: Kings, square: Option<Square>| {
                layout.find_pair(kings).map(|(to, is_mirrored)| Hop {
                    from,
                    to,
                    is_mirrored,
                    square,
                    is_conditional: square.is_some() && is_irregular,
                })
            };
            let step = |square| {
                let mut kings = kings;
                kings[side] = square;
                hop(kings, Some(square))
            };
            Hops {
                moves: layout.reach.post(side, kings[side]).king_targets.filter_map(step).collect(),
                rotation: hop(
                    ByColor([kings[ATTACKER], kings[DEFENDER]].map(|it| geometry.rotated(it))),
                    None,
                ),
                reflection: layout.has_both_images(kings).then_some(Hop {
                    from,
                    to: from,
                    is_mirrored: true,
                    square: Some(kings[side]),
                    is_conditional: false,
                }),
            }
        });
        Ok(Mover {
            space,
            side,
            is_irregular,
            graph,
            shuffles: space.instructions.prepare(plans),
            hops: hops.collect(),
        })
    }

    /// For each block of a slice, the lanes that have a move into `plane`.
    #[inline(always)]
    pub fn predecessors<'b>(
        &self,
        span: &Span,
        moves: Moves,
        plane: &Plane,
        scratch: &'b mut Scratch,
    ) -> &'b [Lanes] {
        self.list_exits(span, moves, &mut scratch.neighbours);
        self.shuffles.pull(span.blocks.len(), plane, scratch)
    }

    /// The same for only some `arrangements`.
    #[inline(always)]
    pub fn listed_predecessors<'b>(
        &self,
        span: &Span,
        arrangements: &[u32],
        moves: Moves,
        plane: &Plane,
        scratch: &'b mut Scratch,
    ) -> &'b [Lanes] {
        self.list_exits(span, moves, &mut scratch.neighbours);
        self.shuffles.pull_listed(arrangements, plane, scratch)
    }

    /// Whether any of some `moves` may lead from one pair to another.
    pub fn leads_to(&self, from: usize, moves: Moves, to: usize) -> bool {
        from == to && moves.has_other_pieces()
            || self.hops(from, moves).iter().any(|it| it.to == to)
    }

    /// As [`Mover::predecessors`], for a `plane` that has only the blocks of the pair `to`.
    #[inline(always)]
    pub fn predecessors_in_pair<'b>(
        &self,
        span: &Span,
        moves: Moves,
        to: usize,
        plane: &Plane,
        scratch: &'b mut Scratch,
    ) -> &'b [Lanes] {
        let place = |pair: usize| (pair == to).then_some(0);
        self.list_exits_among(span, moves, place, &mut scratch.neighbours);
        self.shuffles.pull(span.blocks.len(), plane, scratch)
    }

    /// Gathers the positions of `pair` that have a move into the frontiers.
    #[inline(always)]
    pub fn gather_predecessors(
        &self,
        pair: usize,
        moves: Moves,
        frontiers: &[Frontier],
        workspace: &mut Workspace,
    ) {
        let (sets, is_open) = (&self.space.sets, self.is_open(pair, moves));
        for (span, listed) in self.space.listed(pair, frontiers) {
            for edge in self.graph.entrances.get(span.set) {
                if is_open(edge) {
                    self.aim(pair, edge.set as usize, edge.plan, workspace);
                }
            }
            self.push(span.set, listed, workspace);
        }
        for hop in self.hops(pair, moves) {
            for (set, listed) in frontiers.get(hop.to).into_iter().flat_map(Frontier::slices) {
                let set = if hop.is_mirrored { sets.mirrored(set) } else { set };
                let befores = match hop.square {
                    Some(square) => [Some(set), sets.with(set, square)],
                    None => [Some(sets.rotated(set)), None],
                };
                for before in befores {
                    let Some(before) = before else { break };
                    for edge in self.hop_edges(hop, before) {
                        self.aim(pair, before, edge.plan, workspace);
                    }
                }
                self.push(set, listed, workspace);
            }
        }
    }

    /// Gathers the positions of `pair` that a move leads to from the frontiers. The plans must be
    /// for [`Direction::Forward`].
    pub fn gather_successors(
        &self,
        pair: usize,
        moves: Moves,
        frontiers: &[Frontier],
        workspace: &mut Workspace,
    ) {
        let is_open = self.is_open(pair, moves);
        for (span, listed) in self.space.listed(pair, frontiers) {
            for edge in self.graph.exits.get(span.set).iter().filter(|edge| is_open(edge)) {
                self.aim(pair, edge.set as usize, edge.plan, workspace);
            }
            self.push(span.set, listed, workspace);
        }
        let hops = (0..self.hops.len()).flat_map(|from| self.hops(from, moves));
        for hop in hops.filter(|hop| hop.to == pair) {
            for (span, listed) in self.space.listed(hop.from, frontiers) {
                for edge in self.hop_edges(hop, span.set) {
                    self.aim(pair, edge.set as usize, edge.plan, workspace);
                }
                self.push(span.set, listed, workspace);
            }
        }
    }

    /// Of each two positions in a slice that are each other's mirror image, removes one.
    pub fn keep_lower_images(&self, span: &Span, blocks: &mut [Lanes], scratch: &mut Scratch) {
        self.list_exits(span, Moves::Reflection, &mut scratch.neighbours);
        for (number, block) in blocks.iter_mut().enumerate() {
            block.for_each_bit(|bit| {
                let lane = Lanes::lane(bit);
                let mut images = scratch
                    .neighbours
                    .iter()
                    .filter_map(|it| self.shuffles.follow(it.plan, number, lane));
                if images.any(|(arrangement, image)| (arrangement, image.0) < (number, lane.0)) {
                    *block = *block & !Lanes::of(lane);
                }
            });
        }
    }

    /// Notes an edge for the next [`Mover::push`], unless a king of `pair` stands in `set`.
    #[inline(always)]
    fn aim(&self, pair: usize, set: usize, plan: u32, workspace: &mut Workspace) {
        if let Some(first_block) = self.space.first_block(pair, set) {
            workspace.touch(set);
            workspace.sources.push(Neighbour { first_block, plan: plan as usize });
        }
    }

    #[inline(always)]
    fn push(&self, set: usize, listed: Listed, workspace: &mut Workspace) {
        self.shuffles.push(listed, &workspace.sources, &mut workspace.gathered);
        workspace.sources.clear();
        self.space.workers.pause_at(set);
    }

    #[inline(always)]
    fn list_exits(&self, span: &Span, moves: Moves, neighbours: &mut Vec<Neighbour>) {
        let place = |pair: usize| Some(pair * self.space.blocks_per_pair);
        self.list_exits_among(span, moves, place, neighbours);
    }

    /// `place` tells where a plane has the blocks of a pair, if at all.
    #[inline(always)]
    fn list_exits_among(
        &self,
        span: &Span,
        moves: Moves,
        place: impl Fn(usize) -> Option<usize>,
        neighbours: &mut Vec<Neighbour>,
    ) {
        neighbours.clear();
        if let Some(start) = place(span.pair).filter(|_| moves.has_other_pieces()) {
            let is_open = self.is_open(span.pair, moves);
            for edge in self.graph.exits.get(span.set) {
                if is_open(edge) {
                    self.add_neighbour(span.pair, start, edge, neighbours);
                }
            }
        }
        for hop in self.hops(span.pair, moves) {
            let Some(start) = place(hop.to) else { continue };
            for edge in self.hop_edges(hop, span.set) {
                self.add_neighbour(hop.to, start, edge, neighbours);
            }
        }
    }

    #[inline(always)]
    fn add_neighbour(
        &self,
        pair: usize,
        start: usize,
        edge: &Edge,
        neighbours: &mut Vec<Neighbour>,
    ) {
        if let Some(first) = self.space.first_block(pair, edge.set as usize) {
            let first_block = start + first;
            neighbours.push(Neighbour { first_block, plan: edge.plan as usize });
        }
    }

    /// Whether a move of another piece is among `moves`, and passes the kings of `pair`.
    #[inline(always)]
    fn is_open(&self, pair: usize, moves: Moves) -> impl Fn(&Edge) -> bool {
        let kings = self.space.layout.pairs[pair];
        let (squares, target) = (squares_of(kings), Some(kings[!self.side]));
        let is_wanted = match moves {
            Moves::All => [true, true],
            Moves::PawnChecks => [false, true],
            Moves::NoPawnChecks => [true, false],
            Moves::Rotation | Moves::Reflection => [false, false],
        };
        let (is_irregular, own_king) = (self.is_irregular, kings[self.side]);
        move |edge| {
            is_wanted[usize::from(edge.checks == target)] && {
                let passage = &self.graph.passages[usize::from(edge.passage)];
                if is_irregular {
                    passage.is_open(squares, own_king)
                } else {
                    passage.is_clear(squares)
                }
            }
        }
    }

    #[inline(always)]
    fn hops(&self, pair: usize, moves: Moves) -> &[Hop] {
        match moves {
            Moves::All | Moves::NoPawnChecks => &self.hops[pair].moves,
            Moves::PawnChecks => &[],
            Moves::Rotation => self.hops[pair].rotation.as_slice(),
            Moves::Reflection => self.hops[pair].reflection.as_slice(),
        }
    }

    #[inline(always)]
    fn hop_edges(&self, hop: &Hop, set: usize) -> &[Edge] {
        let occupied = self.space.sets.squares[set];
        let change = match hop.square {
            None => Change::Rotation,
            Some(to) if hop.is_conditional => return self.conditional_edges(hop, set, to),
            Some(to) => Change::on_arrival(occupied, to),
        };
        self.graph.change(set, change, hop.is_mirrored)
    }

    #[inline(never)]
    fn conditional_edges(&self, hop: &Hop, set: usize, to: Square) -> &[Edge] {
        let change = Change::on_arrival(self.space.sets.squares[set], to);
        let span = self.space.span(hop.from, set);
        match span.and_then(|it| KingMove::new(self.space.layout, self.side, it.slice, to)) {
            None => &[],
            Some(KingMove { lender: None, .. }) => self.graph.change(set, change, hop.is_mirrored),
            Some(KingMove { lender: Some(lender), .. }) => {
                self.graph.lent_change(set, change, lender, hop.is_mirrored)
            }
        }
    }
}
