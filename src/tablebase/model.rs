//! Predicts each entry of a block from those before it, which halves the file.
//!
//! A position that is lost is nearly always lost, and no later, if one more piece belongs to the
//! attacker. So an entry's context is the fastest loss among its *parents*, the lanes in which the
//! defender has one of the attacker's pieces, and the entry in which a hen is still a chick.

use std::array;

use super::pieces::{Lane, LaneBox, members};
use super::range_coder::{Decoder, Encoder, Interval, TOTAL};

/// For each lane, after how many of the attacker's moves the defender has lost, or [`NOT_LOST`].
pub type Block = [u8; Lane::COUNT];

pub const NOT_LOST: u8 = 0;

/// A context grades an entry: losses from fastest to slowest, then these two.
const GRADE_NOT_LOST: u8 = 15;
const GRADE_ABSENT: u8 = 16;
const GRADES: usize = 17;
const CONTEXTS: usize = GRADES * GRADES * 2;

const GRADE: [u8; 256] = {
    let mut grades = [GRADE_NOT_LOST; 256];
    let mut moves = 1;
    while moves < grades.len() {
        grades[moves] = match moves {
            ..=12 => moves as u8 - 1,
            13..=16 => 12,
            17..=20 => 13,
            _ => 14,
        };
        moves += 1;
    }
    grades
};

/// Visits `lanes` in order, up to the row `last_row`, and tells `entry` each one's context.
///
/// Clearing a bit of a lane leads to a parent, or else to the lane itself, which is still absent.
#[inline(always)]
fn walk(lanes: LaneBox, last_row: u8, mut entry: impl FnMut(usize, usize) -> u8) {
    let mut grades = [[GRADE_ABSENT; 16]; 16];
    let columns = lanes.columns();
    for row in members(lanes.rows() & u16::MAX >> (15 - last_row)).map(usize::from) {
        let row = row % 16;
        let chick_parents: [u8; 16] =
            array::from_fn(|column| grades[row & !1][column].min(grades[row & !4][column]));
        let hen = if row & 2 != 0 { 2 } else { 8 };
        let (as_chick, hen_is_attackers) = (grades[row & !hen], usize::from(row & hen >> 1 != 0));
        let grades = &mut grades[row];
        for column in members(columns).map(usize::from) {
            let column = column % 16;
            let parent = |owner: usize| grades[column & !owner];
            let fastest =
                chick_parents[column].min(parent(8)).min(parent(4)).min(parent(2)).min(parent(1));
            let context = usize::from(fastest) * GRADES + usize::from(as_chick[column]);
            let moves = entry(row * 16 + column, context * 2 + hen_is_attackers);
            grades[column] = GRADE[usize::from(moves)];
        }
    }
}

/// How often each entry occurs in each context of a sample.
pub struct Counts(Vec<[u32; 256]>);

impl Counts {
    pub fn new() -> Counts {
        Counts(vec![[0; 256]; CONTEXTS])
    }

    pub fn add(&mut self, lanes: LaneBox, block: &Block) {
        walk(lanes, 15, |lane, context| {
            self.0[context][usize::from(block[lane])] += 1;
            block[lane]
        });
    }

    /// A model that can code every entry up to `longest`, whether or not the sample had it.
    pub fn model(&self, longest: u8) -> Model {
        let symbols = usize::from(longest) + 1;
        let spare = u64::from(TOTAL) - symbols as u64;
        let mut bounds = Vec::new();
        for counts in &self.0 {
            let sum: u64 = counts.iter().copied().map(u64::from).sum();
            let mut below = 0;
            for (symbol, &count) in (0..).zip(&counts[..symbols]) {
                bounds.push(symbol + (below * spare / sum.max(1)) as u16);
                below += u64::from(count);
            }
            bounds.push(TOTAL);
        }
        Model::new(bounds)
    }
}

/// The range coder's bounds for each context.
pub struct Model {
    bounds: Vec<u16>,
    stride: usize,
    likeliest: Vec<Interval>,
}

impl Model {
    fn new(bounds: Vec<u16>) -> Model {
        let stride = bounds.len() / CONTEXTS;
        Model {
            likeliest: bounds.chunks(stride).map(Interval::likeliest).collect(),
            bounds,
            stride,
        }
    }

    /// How many numbers make up a model for entries up to `longest`.
    pub fn length(longest: u8) -> usize {
        CONTEXTS * (usize::from(longest) + 2)
    }

    /// `bounds` must be [`Model::length`] long. `None` if they are no distributions.
    pub fn from_bounds(bounds: Vec<u16>) -> Option<Model> {
        let stride = bounds.len() / CONTEXTS;
        let is_distribution = |bounds: &[u16]| {
            matches!(bounds, [0, .., TOTAL]) && bounds.is_sorted_by(|low, high| low < high)
        };
        bounds.chunks(stride).all(is_distribution).then(|| Model::new(bounds))
    }

    pub fn bounds(&self) -> &[u16] {
        &self.bounds
    }

    pub fn longest(&self) -> u8 {
        (self.stride - 2) as u8
    }

    pub fn encode(&self, lanes: LaneBox, block: &Block, bytes: &mut Vec<u8>) {
        let mut encoder = Encoder::new(bytes);
        walk(lanes, 15, |lane, context| {
            encoder.put(self.bounds_in(context), block[lane]);
            block[lane]
        });
        encoder.finish();
    }

    /// Decodes a block at least as far as `last`.
    pub fn decode(&self, lanes: LaneBox, bytes: &[u8], last: Lane) -> Block {
        let mut decoder = Decoder::new(bytes);
        let mut block = [NOT_LOST; Lane::COUNT];
        walk(lanes, last.0 / 16, |lane, context| {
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
