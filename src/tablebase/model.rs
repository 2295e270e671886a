//! Predicts each entry of a block from those before it, which halves the file.

use super::contexts::{CONTEXTS, Contexts};
use super::lanes::{Block, Lane, LaneBox, NOT_LOST};
use super::layout::Layout;
use super::range_coder::{Decoder, Encoder, Interval, TOTAL};

/// The most entries that a model tells apart. Each takes some of the range coder's precision.
pub const MAX_ENTRIES: usize = TOTAL as usize / 2;

/// How often each entry occurs in each context of a sample.
pub struct Counts {
    contexts: Contexts,
    counts: Vec<Vec<u32>>,
}

impl Counts {
    pub fn new(layout: &Layout, entries: usize) -> Counts {
        Counts { contexts: Contexts::of(layout), counts: vec![vec![0; entries]; CONTEXTS] }
    }

    pub fn add(&mut self, lanes: LaneBox, block: &Block) {
        self.contexts.walk_known(lanes, block, |entry, context| {
            self.counts[context][usize::from(entry)] += 1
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
        Model::new(self.contexts.clone(), bounds)
    }
}

/// The range coder's bounds for each context.
pub struct Model {
    contexts: Contexts,
    bounds: Vec<u16>,
    stride: usize,
    likeliest: Vec<Interval>,
}

impl Model {
    fn new(contexts: Contexts, bounds: Vec<u16>) -> Model {
        let stride = bounds.len() / CONTEXTS;
        let likeliest = bounds.chunks(stride).map(Interval::likeliest).collect();
        Model { contexts, bounds, stride, likeliest }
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
        is_valid.then(|| Model::new(Contexts::of(layout), bounds))
    }

    pub fn bounds(&self) -> &[u16] {
        &self.bounds
    }

    #[inline(always)]
    pub fn encode(&self, lanes: LaneBox, block: &Block, bytes: &mut Vec<u8>) {
        let mut encoder = Encoder::new(bytes);
        self.contexts.walk_known(
            lanes,
            block,
            #[inline(always)]
            |entry, context| encoder.put(self.bounds_in(context), entry),
        );
        encoder.finish();
    }

    /// Decodes a block at least as far as `last`.
    pub fn decode(&self, lanes: LaneBox, bytes: &[u8], last: Lane) -> Block {
        let mut decoder = Decoder::new(bytes);
        let mut block = [NOT_LOST; Lane::COUNT];
        self.contexts.walk(lanes, last.0 / 16, |lane, context| {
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
