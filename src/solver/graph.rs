//! All of one side's moves between sets of squares, worked out once so that a ply computes no index.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::king_moves::KingMove;
use super::lender::Lender;
use super::passage::{Passage, Terms};
use super::planner::{Direction, Planner};
use super::plans::Plans;
use super::space::Space;
use super::step::{Action, CAPTURED, Step};
use crate::tablebase::layout::{Slice, slot_of};
use crate::tablebase::reach::{Kinds, only};
use crate::types::{Bitboard, ByColor, Color, Piece, PieceKind, Region, Square};
use crate::variant::{Modality, Movement, Rules};

/// Leads to a set by a plan.
#[derive(Clone, Copy)]
pub struct Edge {
    pub set: u32,
    pub plan: u32,
    /// The number of its [`Passage`].
    pub passage: u16,
    /// For the drop of a pawn that may not give mate: the square that it attacks.
    pub checks: Option<Square>,
}

/// Groups of edges, end to end in memory.
pub struct Groups {
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Groups {
    fn new() -> Groups {
        Groups { starts: vec![0], edges: Vec::new() }
    }

    fn end_group(&mut self) {
        self.starts.push(self.edges.len());
    }

    #[inline(always)]
    pub fn get(&self, group: usize) -> &[Edge] {
        &self.edges[self.starts[group]..self.starts[group + 1]]
    }

    /// The same edges by the set that they lead to, each leading back to where it starts.
    fn reversed(&self) -> Groups {
        let mut starts = vec![0; self.starts.len()];
        self.edges.iter().for_each(|edge| starts[edge.set as usize] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut edges = self.edges.clone();
        for group in (0..starts.len() - 1).rev() {
            for &edge in self.get(group) {
                starts[edge.set as usize] -= 1;
                edges[starts[edge.set as usize]] = Edge { set: group as u32, ..edge };
            }
        }
        Groups { starts, edges }
    }
}

/// What happens to the other pieces when the kings change places.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Change {
    Nothing,
    /// The players change seats.
    Rotation,
    /// A king takes the piece in this slot.
    Capture(u8),
}

impl Change {
    /// For a king that moves to `square`.
    #[inline(always)]
    pub fn on_arrival(set: u128, square: Square) -> Change {
        if Region(set).contains(square) {
            Change::Capture(slot_of(set, square))
        } else {
            Change::Nothing
        }
    }
}

/// A set's change by a king with a piece behind it, and whether the board is mirrored after it.
type Loan = (u32, Change, Lender, bool);

pub struct Graph {
    /// The moves of all pieces but the king, by the set before them and by that after.
    pub exits: Groups,
    pub entrances: Groups,
    pub passages: Vec<Passage>,
    /// By set, [`Change`], and whether the board is mirrored after it.
    changes: Groups,
    changes_per_set: usize,
    /// Where kings borrow moves, the changes that ask something of the lender, and their edges.
    loans: IndexSet<Loan, FxBuildHasher>,
    lent_changes: Groups,
}

impl Graph {
    pub fn new(space: &Space, side: Color, direction: Direction) -> (Graph, Plans) {
        let planner = Planner::new(space.layout, side, direction);
        let rules = &space.layout.rules;
        let passages = IndexSet::from([Passage::default()]);
        let mut builder = Builder { space, rules, side, planner, passages };
        let (mut exits, mut changes) = (Groups::new(), Groups::new());
        let (mut loans, mut lent_changes) = (IndexSet::default(), Groups::new());
        let captures = (0..space.layout.most_slots() as u8).map(Change::Capture);
        let all_changes = [Change::Nothing, Change::Rotation].into_iter().chain(captures);
        for (number, &set) in
            space.sets.squares.iter().enumerate().take_while(|_| !space.workers.is_cancelled())
        {
            space.workers.pause_at(number);
            builder.add_moves(set, &mut exits.edges);
            builder.add_drops(set, &mut exits.edges);
            exits.end_group();
            for (change, is_mirrored) in
                all_changes.clone().flat_map(|it| [(it, false), (it, true)])
            {
                builder.add_change(set, (change, None), is_mirrored, &mut changes.edges);
                changes.end_group();
            }
            for (change, lender) in builder.loans(set) {
                for is_mirrored in [false, space.layout.is_mirrored] {
                    if loans.insert((number as u32, change, lender, is_mirrored)) {
                        let edges = &mut lent_changes.edges;
                        builder.add_change(set, (change, Some(lender)), is_mirrored, edges);
                        lent_changes.end_group();
                    }
                }
            }
        }
        exits.starts.resize(space.sets.count() + 1, exits.edges.len());
        let graph = Graph {
            entrances: exits.reversed(),
            exits,
            passages: builder.passages.into_iter().collect(),
            changes,
            changes_per_set: all_changes.count(),
            loans,
            lent_changes,
        };
        (graph, builder.planner.plans)
    }

    #[inline(always)]
    pub fn change(&self, set: usize, change: Change, is_mirrored: bool) -> &[Edge] {
        let number = match change {
            Change::Nothing => 0,
            Change::Rotation => 1,
            Change::Capture(slot) => 2 + usize::from(slot),
        };
        self.changes.get(2 * (set * self.changes_per_set + number) + usize::from(is_mirrored))
    }

    pub fn lent_change(
        &self,
        set: usize,
        change: Change,
        lender: Lender,
        is_mirrored: bool,
    ) -> &[Edge] {
        let group = self.loans.get_index_of(&(set as u32, change, lender, is_mirrored));
        self.lent_changes.get(group.expect("every move of a king is listed"))
    }
}

struct Builder<'a> {
    space: &'a Space<'a>,
    rules: &'a Rules,
    side: Color,
    planner: Planner<'a>,
    passages: IndexSet<Passage>,
}

impl Builder<'_> {
    fn add_moves(&mut self, set: u128, edges: &mut Vec<Edge>) {
        let (reach, side) = (&self.space.layout.reach, self.side);
        for (slot, from) in (0..).zip(Bitboard(set)) {
            let behind = reach.post(side, from).behind;
            for to in self.rules.geometry.squares() {
                let line = reach.line(side, from, to);
                let modality = Modality::ALL[usize::from(Region(set).contains(to))];
                if line.ways[modality as usize].all() == 0 {
                    continue;
                }
                let destination = |it| (it != to).then_some(if it == from { to } else { it });
                let natural = Terms::natural(line, modality, set);
                for terms in natural.flat_map(|it| it.with_lender(behind, set)) {
                    let [plain, turning] = [line.plain, line.turning]
                        .map(|it| it[modality as usize] & terms.kinds & !only(PieceKind::KING));
                    // A piece that has the choice takes a second edge to stay as it is.
                    for (kinds, turning) in [(plain | turning, turning), (plain & turning, 0)] {
                        if kinds != 0 {
                            let passage = self.passages.insert_full(terms.passage).0 as u16;
                            let action = (Action::Move { slot, kinds, turning }, terms.lender);
                            let found = self.edges(set, action, destination, 0);
                            edges.extend(found.map(|it| Edge { passage, ..it }));
                        }
                    }
                }
            }
        }
    }

    /// What a king in front of a piece of `set` may do to the set, and asks of that piece.
    fn loans(&self, set: u128) -> Vec<(Change, Lender)> {
        let (layout, side, mut loans) = (self.space.layout, self.side, Vec::new());
        let lenders = Bitboard(set).filter(|_| self.rules.borrows_moves);
        let aheads = lenders.flat_map(|it| Movement::PAWN.targets(self.rules.geometry, side, it));
        for from in aheads.filter(|&it| !Region(set).contains(it)) {
            for to in layout.reach.post(side, from).king_targets {
                // The other king is on the path, or else it matters no more than if it were here.
                for other in Bitboard(layout.reach.line(side, from, to).path & !set).chain([from]) {
                    let mut kings = ByColor([other; 2]);
                    kings[side] = from;
                    let step = KingMove::new(layout, side, Slice { kings, occupied: set }, to);
                    let lender = step.and_then(|step| step.lender);
                    loans.extend(lender.map(|it| (Change::on_arrival(set, to), it)));
                }
            }
        }
        loans
    }

    fn add_drops(&mut self, set: u128, edges: &mut Vec<Edge>) {
        let (rules, side) = (self.rules, self.side);
        if set.count_ones() as usize == self.space.layout.most_slots() {
            return;
        }
        let counts_files = rules.pieces.iter().any(|(_, piece)| piece.most_per_file.is_some());
        for to in rules.geometry.squares().filter(|&to| !Region(set).contains(to)) {
            let is_on_file =
                |square| rules.geometry.coord(square).file == rules.geometry.coord(to).file;
            let on_file =
                Bitboard(set).enumerate().filter(|&(_, it)| counts_files && is_on_file(it));
            let file = on_file.fold(0, |file, (slot, _)| file | 1 << slot);
            let ahead = Movement::PAWN.targets(rules.geometry, side, to).next();
            for (may_mate, checks) in [(true, None), (false, ahead)] {
                let droppable = rules.pieces.iter().filter(|&(kind, piece)| {
                    piece.may_drop_to_mate == may_mate
                        && rules.drops(kind)
                        && rules.allows_drop(Piece::new(side, kind), to)
                });
                let kinds: Kinds = droppable.map(|(kind, _)| only(kind)).sum();
                if kinds != 0 {
                    let action = Action::Drop { slot: slot_of(set, to), kinds, file };
                    edges.extend(
                        self.edges(set, (action, None), Some, 1 << to.index())
                            .map(|it| Edge { checks, ..it }),
                    );
                }
            }
        }
    }

    fn add_change(
        &mut self,
        set: u128,
        (change, lender): (Change, Option<Lender>),
        is_mirrored: bool,
        edges: &mut Vec<Edge>,
    ) {
        let geometry = self.rules.geometry;
        let (action, victim) = match change {
            Change::Nothing => (Action::Elsewhere, None),
            Change::Rotation => (Action::Rotate, None),
            Change::Capture(slot) => (Action::Elsewhere, Bitboard(set).nth(slot.into())),
        };
        let destination = |square| {
            let turned = if change == Change::Rotation { geometry.rotated(square) } else { square };
            (Some(square) != victim)
                .then(|| if is_mirrored { geometry.mirrored(turned) } else { turned })
        };
        let is_possible = victim.is_some() || !matches!(change, Change::Capture(_));
        if is_possible && (self.space.layout.is_mirrored || !is_mirrored) {
            edges.extend(self.edges(set, (action, lender), destination, 0));
        }
    }

    /// Each piece goes where `destination` says, and a `dropped` one joins them.
    fn edges<F: Fn(Square) -> Option<Square>>(
        &mut self,
        set: u128,
        (action, lender): (Action, Option<Lender>),
        destination: F,
        dropped: u128,
    ) -> impl Iterator<Item = Edge> + use<F> {
        let squares = Bitboard(set).map(&destination);
        let after = squares.clone().flatten().fold(dropped, |after, it| after | 1 << it.index());
        let destinations =
            squares.map(|it| it.map_or(CAPTURED, |square| slot_of(after, square))).collect();
        let set = self.space.sets.number(after) as u32;
        let plans = self.planner.plans_of(Step { action, lender, destinations });
        plans.map(move |plan| Edge { set, plan, passage: 0, checks: None })
    }
}
