//! Steps as lookup tables: from an arrangement at one end to that at the other, and the picks.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kernel::{NOWHERE, Pick};
use super::step::Step;
use crate::tablebase::lanes::{COLUMNS, ROWS};
use crate::tablebase::layout::{Arrangement, Layout, MAX_ARRANGEMENTS};
use crate::types::Color;

const ARRANGEMENT_BITS: u32 = MAX_ARRANGEMENTS.ilog2();
const PICK_BITS: u32 = u64::BITS / 2 - ARRANGEMENT_BITS;
pub const MAX_PICKS: usize = 1 << PICK_BITS;

/// A step taken from one arrangement: the arrangements at both ends, and the numbers of its picks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link([u32; 2]);

impl Link {
    /// Picks nothing. Following it costs less than a branch around it.
    const NONE: Link = Link([0; 2]);

    fn new(before: usize, after: usize, picks: [usize; 2]) -> Link {
        let half =
            |arrangement: usize, pick: usize| (arrangement << PICK_BITS | pick % MAX_PICKS) as u32;
        Link([half(before, picks[ROWS]), half(after, picks[COLUMNS])])
    }

    #[inline(always)]
    pub fn before(self) -> usize {
        (self.0[0] >> PICK_BITS) as usize
    }

    #[inline(always)]
    pub fn after(self) -> usize {
        (self.0[1] >> PICK_BITS) as usize
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        self.0[0] as usize % MAX_PICKS
    }

    #[inline(always)]
    pub fn columns(self) -> usize {
        self.0[1] as usize % MAX_PICKS
    }
}

/// Links of one step that share no arrangement at either end. A capture or a drop may need a plan
/// for each kind that a hand may hold.
pub struct Plan {
    pub links: Vec<Link>,
    pub by_before: Vec<Link>,
    pub by_after: Vec<Link>,
}

impl Plan {
    fn new([befores, afters]: [usize; 2]) -> Plan {
        // If all of these led to one block, each would wait for the last to be written.
        let by_after = (0..afters).map(|after| Link::new(after % befores, 0, [0; 2])).collect();
        Plan { links: Vec::new(), by_before: vec![Link::NONE; befores], by_after }
    }

    fn has_room(&self, link: Link) -> bool {
        self.by_before[link.before()].rows() == 0 && self.by_after[link.after()].rows() == 0
    }

    fn add(&mut self, link: Link) {
        self.links.push(link);
        self.by_before[link.before()] = link;
        self.by_after[link.after()] = link;
    }
}

/// Whether plans are for taking moves back, or else have their ends swapped and so make them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Backward,
    Forward,
}

/// The plans of one side.
pub struct Plans {
    pub all: Vec<Plan>,
    /// For each axis. The first picks nothing.
    pub picks: [IndexSet<Pick, FxBuildHasher>; 2],
}

/// A step taken from one page of an axis.
struct Transition {
    before: u32,
    after: u32,
    pick: usize,
}

/// Makes each plan when it is first asked for.
pub struct Planner<'a> {
    layout: &'a Layout,
    side: Color,
    direction: Direction,
    pub plans: Plans,
    numbers: FxHashMap<Step, Range<u32>>,
    transitions: [FxHashMap<Step, Rc<[Transition]>>; 2],
}

impl<'a> Planner<'a> {
    pub fn new(layout: &'a Layout, side: Color, direction: Direction) -> Self {
        let picks = [(); 2].map(|()| IndexSet::from_iter([[NOWHERE; 16]]));
        let (plans, numbers) = (Plans { all: Vec::new(), picks }, FxHashMap::default());
        Planner { layout, side, direction, plans, numbers, transitions: Default::default() }
    }

    /// The numbers of the plans for a step.
    pub fn plans_of(&mut self, step: Step) -> Range<u32> {
        if let Some(numbers) = self.numbers.get(&step) {
            return numbers.clone();
        }
        let slots = self.directed([step.destinations.len(), step.slots_after()]);
        let counts = slots.map(|slots| self.layout.arrangements(slots).len());
        let (links, plans) = (self.links(&step), &mut self.plans.all);
        let first = plans.len();
        for link in links {
            let plan = (first..plans.len()).find(|&plan| plans[plan].has_room(link));
            let plan = plan.unwrap_or_else(|| {
                plans.push(Plan::new(counts));
                plans.len() - 1
            });
            plans[plan].add(link);
        }
        plans[first..].iter_mut().for_each(|plan| plan.links.shrink_to_fit());
        let numbers = first as u32..plans.len() as u32;
        self.numbers.insert(step, numbers.clone());
        numbers
    }

    /// The two axes take a step independently, so its links are all pairs of their transitions.
    fn links(&mut self, step: &Step) -> Vec<Link> {
        let (layout, slots) = (self.layout, step.destinations.len());
        let mut partitions: Vec<_> =
            layout.arrangements(slots).iter().map(|it| it.row_slots).collect();
        partitions.dedup();
        let mut links = Vec::new();
        for (step, dropped) in step.by_kind() {
            let has_drop =
                |axis| dropped.is_some_and(|kind| usize::from(layout.axis_of[kind.slot()]) == axis);
            for &row_slots in &partitions {
                let (of_rows, rows_after) = step.restricted(row_slots, has_drop(ROWS));
                let (of_columns, _) = step.restricted(!row_slots, has_drop(COLUMNS));
                let (rows, columns) =
                    (self.transitions(ROWS, of_rows), self.transitions(COLUMNS, of_columns));
                for (row, column) in
                    rows.iter().flat_map(|row| columns.iter().map(move |it| (row, it)))
                {
                    let before = Arrangement { row_slots, pages: [column.before, row.before] };
                    let after =
                        Arrangement { row_slots: rows_after, pages: [column.after, row.after] };
                    let [before, after] = self.directed([
                        layout.arrangement_number(slots, before),
                        layout.arrangement_number(step.slots_after(), after),
                    ]);
                    links.push(Link::new(before, after, [column.pick, row.pick]));
                }
            }
        }
        links
    }

    fn transitions(&mut self, axis: usize, step: Step) -> Rc<[Transition]> {
        if let Some(known) = self.transitions[axis].get(&step) {
            return Rc::clone(known);
        }
        let mut transitions = Vec::new();
        for (before, page) in (0..).zip(self.layout.axes[axis].pages(step.destinations.len())) {
            // Forward, several codes may lead to one, and each of those needs a pick of its own.
            let mut picks = Vec::<(usize, Pick)>::new();
            for (code, state) in (0..).zip(&page.states) {
                let state =
                    state.as_ref().and_then(|it| step.after(it, self.side, &self.layout.rules));
                let Some(state) = state else { continue };
                let (after, image) = self.layout.axes[axis]
                    .find(&state.key())
                    .expect("a step keeps to the material");
                let [from, to] = self.directed([code, image]);
                let has_room = |(page, pick): &(usize, Pick)| {
                    *page == after && pick[usize::from(from)] == NOWHERE
                };
                let number = picks.iter().position(has_room).unwrap_or_else(|| {
                    picks.push((after, [NOWHERE; 16]));
                    picks.len() - 1
                });
                picks[number].1[usize::from(from)] = to;
            }
            transitions.extend(picks.into_iter().map(|(after, pick)| Transition {
                before,
                after: after as u32,
                pick: self.plans.picks[axis].insert_full(pick).0,
            }));
        }
        Rc::clone(self.transitions[axis].entry(step).or_insert(transitions.into()))
    }

    fn directed<T>(&self, [before, after]: [T; 2]) -> [T; 2] {
        if self.direction == Direction::Backward { [before, after] } else { [after, before] }
    }
}
