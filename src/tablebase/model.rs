//! Predicts each entry of a block from those before it, which halves the file.
//!
//! A position that is lost is nearly always lost, and no later, if one more piece belongs to the
//! attacker. So an entry's context is the fastest loss among its *parents*, the lanes in which the
//! defender has one of the attacker's pieces, and the entry in which a piece is not yet promoted.

use std::array;

use super::lanes::{COLUMNS, Lane, LaneBox, ROWS, members};
use super::layout::Layout;
use super::range_coder::{Decoder, Encoder, Interval, TOTAL};

/// An entry for each lane: [`NOT_LOST`], or else the lower the sooner the defender has lost.
pub type Block = [u16; Lane::COUNT];

pub const NOT_LOST: u16 = 0;

/// The most entries that a model tells apart. Each takes some of the range coder's precision.
pub const MAX_ENTRIES: usize = TOTAL as usize / 2;

/// A context grades an entry: losses from fastest to slowest, then these two.
const GRADE_NOT_LOST: u8 = 15;
const GRADE_ABSENT: u8 = 16;
const GRADES: usize = 17;
const CONTEXTS: usize = GRADES * GRADES * 2;

const GRADE: [u8; 22] =
    [GRADE_NOT_LOST, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 12, 12, 13, 13, 13, 13, 14];

/// Which bits of a lane lead to its context.
#[derive(Clone, Copy)]
struct Parents {
    /// For each bit of a row and of a column, a mask that clears it if it is an owner's.
    rows: [usize; 4],
    columns: [usize; 4],
    /// The bits of a row that are faces.
    faces: usize,
}

impl Parents {
    fn of(layout: &Layout) -> Parents {
        let [(columns, _), (rows, faces)] =
            [COLUMNS, ROWS].map(|axis| layout.axes[axis].owner_and_face_bits());
        let masks = |owners: u8| array::from_fn(|bit| 15 & !usize::from(owners & 1 << bit));
        Parents { rows: masks(rows), columns: masks(columns), faces: faces.into() }
    }

    /// Visits `lanes` in order, up to the row `last_row`, and tells `entry` each one's context.
    ///
    /// Clearing a bit of a lane leads to a parent, or else to the lane itself, which is still absent.
    #[inline(always)]
    fn walk(self, lanes: LaneBox, last_row: u8, mut entry: impl FnMut(usize, usize) -> u16) {
        let mut grades = [[GRADE_ABSENT; 16]; 16];
        let columns = lanes.columns();
        for row in members(lanes.rows() & u16::MAX >> (15 - last_row)).map(usize::from) {
            let row = row % 16;
            let by_rows = self.rows.iter().fold([GRADE_ABSENT; 16], |fastest, mask| {
                array::from_fn(|column| fastest[column].min(grades[row & mask][column]))
            });
            // The first promoted piece, or else the last that might be.
            let face = match row & self.faces {
                0 => self.faces.checked_ilog2().map_or(0, |bit| 1 << bit),
                promoted => promoted & promoted.wrapping_neg(),
            };
            let (unpromoted, is_attackers) =
                (grades[row & !face], usize::from(row & face >> 1 != 0));
            let grades = &mut grades[row];
            for column in members(columns).map(usize::from) {
                let column = column % 16;
                let parents = self.columns.iter().rev().map(|mask| grades[column & mask]);
                let fastest = parents.fold(by_rows[column], u8::min);
                let context = usize::from(fastest) * GRADES + usize::from(unpromoted[column]);
                let entry = entry(row * 16 + column, context * 2 + is_attackers);
                grades[column] = GRADE[usize::from(entry).min(GRADE.len() - 1)];
            }
        }
    }
}

/// How often each entry occurs in each context of a sample.
pub struct Counts {
    parents: Parents,
    counts: Vec<Vec<u32>>,
}

impl Counts {
    pub fn new(layout: &Layout, entries: usize) -> Counts {
        Counts { parents: Parents::of(layout), counts: vec![vec![0; entries]; CONTEXTS] }
    }

    pub fn add(&mut self, lanes: LaneBox, block: &Block) {
        self.parents.walk(lanes, 15, |lane, context| {
            self.counts[context][usize::from(block[lane])] += 1;
            block[lane]
        });
    }

    /// A model that can code every entry, whether or not the sample had it.
    pub fn model(&self) -> Model {
        let mut bounds = Vec::new();
        for counts in &self.counts {
            let spare = u64::from(TOTAL) - counts.len() as u64;
            let sum: u64 = counts.iter().copied().map(u64::from).sum();
            let mut below = 0;
            for (symbol, &count) in (0..).zip(counts) {
                bounds.push(symbol + (below * spare / sum.max(1)) as u16);
                below += u64::from(count);
            }
            bounds.push(TOTAL);
        }
        Model::new(self.parents, bounds)
    }
}

/// The range coder's bounds for each context.
pub struct Model {
    parents: Parents,
    bounds: Vec<u16>,
    stride: usize,
    likeliest: Vec<Interval>,
}

impl Model {
    fn new(parents: Parents, bounds: Vec<u16>) -> Model {
        let stride = bounds.len() / CONTEXTS;
        let likeliest = bounds.chunks(stride).map(Interval::likeliest).collect();
        Model { parents, bounds, stride, likeliest }
    }

    /// How many numbers make up a model of so many entries.
    pub fn length(entries: usize) -> usize {
        CONTEXTS * (entries + 1)
    }

    /// `bytes` must hold [`Model::length`] numbers. `None` if they are no distributions.
    pub fn from_bytes(layout: &Layout, bytes: &[u8]) -> Option<Model> {
        let bounds: Vec<_> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let is_distribution = |bounds: &[u16]| {
            matches!(bounds, [0, .., TOTAL]) && bounds.is_sorted_by(|low, high| low < high)
        };
        let is_valid = bounds.chunks(bounds.len() / CONTEXTS).all(is_distribution);
        is_valid.then(|| Model::new(Parents::of(layout), bounds))
    }

    pub fn bounds(&self) -> &[u16] {
        &self.bounds
    }

    #[inline(always)]
    pub fn encode(&self, lanes: LaneBox, block: &Block, bytes: &mut Vec<u8>) {
        let mut encoder = Encoder::new(bytes);
        self.parents.walk(lanes, 15, |lane, context| {
            encoder.put(self.bounds_in(context), block[lane]);
            block[lane]
        });
        encoder.finish();
    }

    /// Decodes a block at least as far as `last`.
    pub fn decode(&self, lanes: LaneBox, bytes: &[u8], last: Lane) -> Block {
        let mut decoder = Decoder::new(bytes);
        let mut block = [NOT_LOST; Lane::COUNT];
        self.parents.walk(lanes, last.0 / 16, |lane, context| {
            block[lane] = match decoder.get_if(self.likeliest[context]) {
                Some(entry) => entry,
                None => decoder.get(self.bounds_in(context)),
            };
            block[lane]
        });
        block
    }

    #[inline(always)]
    fn bounds_in(&self, context: usize) -> &[u16] {
        &self.bounds[context * self.stride..][..self.stride]
    }
}
