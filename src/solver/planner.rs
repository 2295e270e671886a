//! Works out the plans for a step, when it is first met.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::kernel::{NOWHERE, Pick};
use super::plans::{Link, Plans};
use super::step::Step;
use crate::tablebase::lanes::{COLUMNS, ROWS};
use crate::tablebase::layout::{Arrangement, Layout};
use crate::types::Color;

/// Whether plans are for taking moves back, or else have their ends swapped and so make them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Backward,
    Forward,
}

/// A step taken from one page of an axis.
struct Transition {
    before: u32,
    after: u32,
    pick: usize,
}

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
        let (plans, numbers) = (Plans::new(), FxHashMap::default());
        Planner { layout, side, direction, plans, numbers, transitions: Default::default() }
    }

    /// The numbers of the plans for a step.
    pub fn plans_of(&mut self, step: Step) -> Range<u32> {
        if let Some(numbers) = self.numbers.get(&step) {
            return numbers.clone();
        }
        let slots = self.directed([step.destinations.len(), step.slots_after()]);
        let counts = slots.map(|slots| self.layout.arrangements(slots).len());
        let links = self.links(&step);
        let numbers = self.plans.add(links, counts);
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
