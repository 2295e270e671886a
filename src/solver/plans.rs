//! Steps as lookup tables: from an arrangement at one end to that at the other, and the picks.

use std::collections::HashMap;
use std::ops::Range;

use super::kernel::{NOWHERE, Pick};
use super::step::Step;
use crate::tablebase::layout::Layout;

/// A slice has at most 90 arrangements. A power of two spares the sweeps their bounds checks.
pub const WIDTH: usize = 128;

/// A transition's arrangements, and the numbers of its picks.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Link {
    pub before: u8,
    pub after: u8,
    pub rows: u8,
    pub columns: u8,
}

impl Link {
    /// Picks nothing. Following it costs less than a branch around it.
    const NONE: Link = Link { before: 0, after: 0, rows: 0, columns: 0 };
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

/// Transitions of one step that share no arrangement at either end. A capture or a drop needs a
/// plan for each animal that the hand may hold.
pub struct Plan {
    pub links: Vec<Link>,
    pub by_before: Links,
    pub by_after: Links,
}

impl Plan {
    fn has_room(&self, link: Link) -> bool {
        self.by_before.of(link.before) == Link::NONE && self.by_after.of(link.after) == Link::NONE
    }

    fn add(&mut self, link: Link) {
        self.links.push(link);
        self.by_before.0[usize::from(link.before)] = link;
        self.by_after.0[usize::from(link.after)] = link;
    }
}

/// The plans of one side.
pub struct Plans {
    pub all: Vec<Plan>,
    pub rows: Picks,
    pub columns: Picks,
    numbers: HashMap<Step, Range<u16>>,
}

impl Plans {
    pub fn new() -> Plans {
        let (rows, columns) = (Picks::new(), Picks::new());
        Plans { all: Vec::new(), rows, columns, numbers: HashMap::new() }
    }

    /// The numbers of the plans for a step, which are made when they are first asked for.
    pub fn of(&mut self, step: Step, layout: &Layout) -> Range<u16> {
        if let Some(numbers) = self.numbers.get(&step) {
            return numbers.clone();
        }
        let first = self.all.len();
        for transition in step.transitions(layout) {
            let link = Link {
                before: transition.before as u8,
                after: transition.after as u8,
                rows: self.rows.number(transition.rows),
                columns: self.columns.number(transition.columns),
            };
            let plan = (first..self.all.len()).find(|&plan| self.all[plan].has_room(link));
            let plan = plan.unwrap_or_else(|| {
                self.all.push(Plan {
                    links: Vec::new(),
                    by_before: Links::NONE,
                    by_after: Links::NONE,
                });
                self.all.len() - 1
            });
            self.all[plan].add(link);
        }
        let numbers = first as u16..self.all.len() as u16;
        self.numbers.insert(step, numbers.clone());
        numbers
    }
}
