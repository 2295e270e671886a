//! All moves between slices, worked out once so that the sweeps compute no index.

use super::Workers;
use super::plans::Plans;
use super::step::{Action, Step};
use crate::tablebase::grid::{self, Heading, SQUARES};
use crate::tablebase::layout::{Layout, Lions, SLOTS, Slice};
use crate::tablebase::pieces::{Place, RelativeColor, members};
use crate::types::{Color, Piece, Square};
use crate::variant::Variant;
use crate::variant::slots;

/// Leads to a slice by a plan.
#[derive(Clone, Copy)]
pub struct Edge {
    pub pair: u8,
    pub slice: u16,
    pub plan: u16,
}

/// Groups of edges, end to end in memory.
pub struct Groups {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Groups {
    fn new() -> Groups {
        Groups { starts: vec![0], edges: Vec::new() }
    }

    fn push(&mut self, edges: &[Edge]) {
        self.edges.extend_from_slice(edges);
        self.starts.push(self.edges.len() as u32);
    }

    #[inline(always)]
    pub fn get(&self, group: usize) -> &[Edge] {
        &self.edges[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}

/// The ways out of each slice of one pair of lions.
pub struct Exits {
    /// To the same positions with the seats changed.
    pub rotations: Vec<Edge>,
    pub moves: Groups,
}

/// The moves of one pair of lions, by the slice that they lead into.
pub struct Entrances {
    /// The pair and the slice of each group.
    pub targets: Vec<(u8, u16)>,
    /// Each leads back to where its move starts.
    pub moves: Groups,
}

/// The moves of one side.
pub struct Graph {
    pub plans: Plans,
    /// Both by the pair before the move.
    pub exits: Vec<Exits>,
    pub entrances: Vec<Entrances>,
}

impl Graph {
    pub fn new(layout: &Layout, variant: Variant, side: RelativeColor, workers: &Workers) -> Graph {
        let piece = Piece::new(Color::ALL[side as usize], slots::CHICK);
        let allows_drop = |&to: &u8| variant.rules().allows_drop(piece, Square::new(to.into()));
        let drop_zone = (0..SQUARES).filter(allows_drop).fold(0, |zone, to| zone | 1 << to);
        let mut builder =
            Builder { layout, side, drop_zone, plans: Plans::new(), edges: Vec::new() };
        let exits: Vec<_> =
            workers.in_turn(0..layout.lions.len()).map(|pair| builder.exits(pair)).collect();
        let entrances = workers
            .in_turn((0..).zip(&exits))
            .map(|(pair, exits)| reverse(layout, pair, exits))
            .collect();
        Graph { plans: builder.plans, exits, entrances }
    }
}

/// Groups the moves of one pair by the slice that they lead to.
fn reverse(layout: &Layout, pair: u8, exits: &Exits) -> Entrances {
    let per_pair = layout.slices_per_pair();
    let mut groups = vec![Vec::new(); layout.slices.len()];
    for slice in 0..per_pair {
        for edge in exits.moves.get(slice) {
            let target = usize::from(edge.pair) * per_pair + usize::from(edge.slice);
            groups[target].push(Edge { pair, slice: slice as u16, plan: edge.plan });
        }
    }
    let mut entrances = Entrances { targets: Vec::new(), moves: Groups::new() };
    for (target, moves) in groups.iter().enumerate().filter(|(_, moves)| !moves.is_empty()) {
        entrances.targets.push(((target / per_pair) as u8, (target % per_pair) as u16));
        entrances.moves.push(moves);
    }
    entrances
}

/// The board after a move.
struct Outcome {
    lions: Lions,
    /// The square of each slot's piece, unless it is captured.
    squares: [Option<u8>; SLOTS],
    dropped: Option<u8>,
}

impl Outcome {
    /// Each piece goes where `destination` says.
    fn new(before: &Slice, lions: Lions, destination: impl Fn(u8) -> Option<u8>) -> Outcome {
        let mut squares = [None; SLOTS];
        for (square, from) in squares.iter_mut().zip(members(before.occupied)) {
            *square = destination(from);
        }
        Outcome { lions, squares, dropped: None }
    }

    fn occupied(&self) -> u16 {
        self.squares
            .iter()
            .chain([&self.dropped])
            .flatten()
            .fold(0, |set, square| set | 1 << square)
    }
}

struct Builder<'a> {
    layout: &'a Layout,
    side: RelativeColor,
    drop_zone: u16,
    plans: Plans,
    edges: Vec<Edge>,
}

impl Builder<'_> {
    fn exits(&mut self, pair: usize) -> Exits {
        let mut exits = Exits { rotations: Vec::new(), moves: Groups::new() };
        for slice in self.layout.slices_of(pair) {
            self.add_rotation(slice);
            exits.rotations.append(&mut self.edges);
            self.add_lion_moves(slice);
            self.add_piece_moves(slice);
            self.add_drops(slice);
            exits.moves.push(&self.edges);
            self.edges.clear();
        }
        exits
    }

    fn add_rotation(&mut self, slice: &Slice) {
        let [defender, attacker] = slice.lions.0.map(grid::rotate);
        let lions = Lions([attacker, defender]);
        self.add(
            slice,
            Action::Rotate,
            Outcome::new(slice, lions, |from| Some(grid::rotate(from))),
        );
    }

    fn add_lion_moves(&mut self, slice: &Slice) {
        for to in members(grid::neighbours(slice.lions.of(self.side))) {
            let mut lions = slice.lions;
            lions.0[self.side as usize] = to;
            let outcome = Outcome::new(slice, lions, |square| (square != to).then_some(square));
            self.add(slice, Action::Lion, outcome);
        }
    }

    fn add_piece_moves(&mut self, slice: &Slice) {
        for (slot, from) in (0..).zip(members(slice.occupied)) {
            for to in members(grid::neighbours(from) & !slice.lions.squares()) {
                let Some(heading) = Heading::between(self.side, from, to) else { continue };
                let promotes =
                    heading == Heading::Ahead && grid::far_rank(self.side) & 1 << to != 0;
                let destination =
                    |square| (square != to).then_some(if square == from { to } else { square });
                let outcome = Outcome::new(slice, slice.lions, destination);
                self.add(slice, Action::Move { slot, heading, promotes }, outcome);
            }
        }
    }

    fn add_drops(&mut self, slice: &Slice) {
        if slice.slots() == self.layout.material.total() {
            return;
        }
        for to in members(self.drop_zone & !slice.occupied & !slice.lions.squares()) {
            let outcome = Outcome { dropped: Some(to), ..Outcome::new(slice, slice.lions, Some) };
            self.add(slice, Action::Drop { slot: slice.slot(to) }, outcome);
        }
    }

    /// A lion that steps next to the other or on the far rank leaves the table, and gets no edge:
    /// the move either loses the lion or wins at once.
    fn add(&mut self, before: &Slice, action: Action, mut outcome: Outcome) {
        if !outcome.lions.is_canonical() {
            outcome.lions.0 = outcome.lions.0.map(grid::mirror);
            outcome.squares = outcome.squares.map(|square| square.map(grid::mirror));
        }
        let occupied = outcome.occupied();
        let Some((pair, slice)) = self.layout.find(outcome.lions, occupied) else { return };
        let after = &self.layout.slices_of(pair)[slice];
        let mut destinations = [Place::LeftOut; SLOTS];
        for (place, square) in destinations.iter_mut().zip(&outcome.squares[..before.slots()]) {
            *place = square.map_or(Place::Hand, |square| Place::Slot(after.slot(square)));
        }
        let plans = self.plans.of(Step { side: self.side, action, destinations }, self.layout);
        self.edges.extend(plans.map(|plan| Edge { pair: pair as u8, slice: slice as u16, plan }));
    }
}
