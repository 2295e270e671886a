//! Steps as lookup tables: from an arrangement at one end to that at the other, and the picks.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::kernel::{NOWHERE, Pick, is_mask};
use crate::tablebase::axes::MAX_ARRANGEMENTS;
use crate::tablebase::lanes::{COLUMNS, ROWS};

/// A byte indexes so many elements without a bounds check.
pub const WINDOW: usize = 256;

const ARRANGEMENT_BITS: u32 = MAX_ARRANGEMENTS.ilog2();
const PICK_BITS: u32 = u64::BITS / 2 - ARRANGEMENT_BITS;
pub const MAX_PICKS: usize = 1 << PICK_BITS;

/// A step taken from one arrangement: the arrangements at both ends, and the numbers of its picks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link([u32; 2]);

impl Link {
    /// Picks nothing. Following it costs less than a branch around it.
    const NONE: Link = Link([0; 2]);

    pub fn new(before: usize, after: usize, picks: [usize; 2]) -> Link {
        let half =
            |arrangement: usize, pick: usize| (arrangement * MAX_PICKS + pick % MAX_PICKS) as u32;
        Link([half(before, picks[ROWS]), half(after, picks[COLUMNS])])
    }

    fn numbers(self) -> [usize; 4] {
        [self.before(), self.after(), self.rows(), self.columns()]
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

/// Links whose numbers differ only in their low bytes. Most plans need just two such runs.
pub struct Run {
    /// Where the [`WINDOW`] of each number starts: before, after, rows and columns.
    pub windows: [u32; 4],
    /// Whether each pick of columns [`is_mask`].
    pub is_masked: bool,
    links: Range<usize>,
}

/// Links of one step that share no arrangement at either end. A capture or a drop may need a plan
/// for each kind that a hand may hold.
struct Plan {
    runs: Range<u32>,
    by_before: usize,
    by_after: usize,
}

/// The plans of one side, end to end in memory.
pub struct Plans {
    plans: Vec<Plan>,
    runs: Vec<Run>,
    low_bytes: Vec<[u8; 4]>,
    links: Vec<Link>,
    /// For each axis. The first picks nothing.
    pub picks: [IndexSet<Pick, FxBuildHasher>; 2],
}

impl Plans {
    pub fn new() -> Plans {
        let picks = [(); 2].map(|()| IndexSet::from_iter([[NOWHERE; 16]]));
        Plans {
            plans: Vec::new(),
            runs: Vec::new(),
            low_bytes: Vec::new(),
            links: Vec::new(),
            picks,
        }
    }

    /// Makes plans of a step's links, between slices of so many arrangements. Gives their numbers.
    pub fn add(&mut self, mut links: Vec<Link>, [befores, afters]: [usize; 2]) -> Range<u32> {
        let first = self.plans.len() as u32;
        while !links.is_empty() {
            let (by_before, by_after) = (self.links.len(), self.links.len() + befores);
            self.links.resize(by_after, Link::NONE);
            // If all of these led to one block, each would wait for the last to be written.
            self.links.extend((0..afters).map(|after| Link::new(after % befores, 0, [0; 2])));
            let taken = links.extract_if(.., |link| {
                let places = [by_before + link.before(), by_after + link.after()];
                let has_room = places.iter().all(|&place| self.links[place].rows() == 0);
                places.into_iter().filter(|_| has_room).for_each(|place| self.links[place] = *link);
                has_room
            });
            let taken = taken.collect();
            let runs = self.add_runs(taken);
            self.plans.push(Plan { runs, by_before, by_after });
        }
        first..self.plans.len() as u32
    }

    fn add_runs(&mut self, links: Vec<Link>) -> Range<u32> {
        let run = |link: Link| {
            let windows = link.numbers().map(|number| (number - number % WINDOW) as u32);
            (is_mask(&self.picks[COLUMNS][link.columns()]), windows)
        };
        let mut links: Vec<_> = links.into_iter().map(|link| (run(link), link)).collect();
        links.sort_by_key(|&(run, _)| run);
        let first = self.runs.len() as u32;
        for links in links.chunk_by(|one, other| one.0 == other.0) {
            let ((is_masked, windows), start) = (links[0].0, self.low_bytes.len());
            self.low_bytes.extend(links.iter().map(|(_, link)| link.numbers().map(|it| it as u8)));
            self.runs.push(Run { windows, is_masked, links: start..self.low_bytes.len() });
        }
        first..self.runs.len() as u32
    }

    /// All links of a plan, by the low bytes of their numbers.
    #[inline(always)]
    pub fn runs(&self, plan: usize) -> impl Iterator<Item = (&Run, &[[u8; 4]])> {
        let Range { start, end } = self.plans[plan].runs;
        self.runs[start as usize..end as usize]
            .iter()
            .map(|run| (run, &self.low_bytes[run.links.clone()]))
    }

    /// A plan's link for each arrangement before the step, and whatever follows.
    #[inline(always)]
    pub fn by_before(&self, plan: usize) -> &[Link] {
        &self.links[self.plans[plan].by_before..]
    }

    #[inline(always)]
    pub fn by_after(&self, plan: usize) -> &[Link] {
        &self.links[self.plans[plan].by_after..]
    }
}
