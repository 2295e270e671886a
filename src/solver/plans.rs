//! Steps as lookup tables: from an arrangement at one end to that at the other, and the picks.

use std::collections::HashMap;
use std::ops::Range;

use super::kernel::{NOWHERE, Pick};
use super::step::Step;
use crate::tablebase::layout::Layout;

/// A slice has at most 90 arrangements. A power of two spares the sweeps their bounds checks.
pub const WIDTH: usize = 128;

/// The other end of a transition, and the numbers of its picks.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Link {
    pub arrangement: u8,
    pub rows: u8,
    pub columns: u8,
}

impl Link {
    /// Picks nothing. Following it costs less than a branch around it.
    const NONE: Link = Link { arrangement: 0, rows: 0, columns: 0 };
}

/// Transitions of one step, by the arrangement at one of their ends.
pub struct Links([Link; WIDTH]);

impl Links {
    const NONE: Links = Links([Link::NONE; WIDTH]);

    #[inline(always)]
    pub fn of(&self, arrangement: u8) -> Link {
        self.0[usize::from(arrangement) % WIDTH]
    }
}

/// Numbers the distinct picks, of which there are a few dozen.
pub struct Picks(HashMap<Pick, u8>);

impl Picks {
    fn new() -> Picks {
        Picks(HashMap::from([([NOWHERE; 16], 0)]))
    }

    fn number(&mut self, pick: Pick) -> u8 {
        let next = u8::try_from(self.0.len()).expect("there are fewer than 256 picks");
        *self.0.entry(pick).or_insert(next)
    }

    pub fn by_number(&self) -> [Pick; 256] {
        let mut picks = [[NOWHERE; 16]; 256];
        for (&pick, &number) in &self.0 {
            picks[usize::from(number)] = pick;
        }
        picks
    }
}

/// The plans of one side. A plan holds transitions that share no arrangement at either end, so a
/// capture or a drop has a plan for each animal that the hand may hold.
pub struct Plans {
    pub forward: Vec<Links>,
    pub backward: Vec<Links>,
    pub rows: Picks,
    pub columns: Picks,
    numbers: HashMap<Step, Range<u16>>,
}

impl Plans {
    pub fn new() -> Plans {
        let (rows, columns) = (Picks::new(), Picks::new());
        Plans { forward: Vec::new(), backward: Vec::new(), rows, columns, numbers: HashMap::new() }
    }

    /// The numbers of the plans for a step, which are made when they are first asked for.
    pub fn of(&mut self, step: Step, layout: &Layout) -> Range<u16> {
        if let Some(numbers) = self.numbers.get(&step) {
            return numbers.clone();
        }
        let first = self.forward.len();
        for transition in step.transitions(layout) {
            let (before, after) = (transition.before, transition.after);
            let rows = self.rows.number(transition.rows);
            let columns = self.columns.number(transition.columns);
            let plan = self.with_room(first, before, after);
            self.forward[plan].0[before] = Link { arrangement: after as u8, rows, columns };
            self.backward[plan].0[after] = Link { arrangement: before as u8, rows, columns };
        }
        let numbers = first as u16..self.forward.len() as u16;
        self.numbers.insert(step, numbers.clone());
        numbers
    }

    /// A plan from `first` on that has no transition at either of these ends.
    fn with_room(&mut self, first: usize, before: usize, after: usize) -> usize {
        let has_room = |&plan: &usize| {
            self.forward[plan].0[before] == Link::NONE && self.backward[plan].0[after] == Link::NONE
        };
        (first..self.forward.len()).find(has_room).unwrap_or_else(|| {
            self.forward.push(Links::NONE);
            self.backward.push(Links::NONE);
            self.forward.len() - 1
        })
    }
}
