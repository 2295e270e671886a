//! Sets of positions that are kept for long, as the gaps between their bits.

use std::borrow::Cow;
use std::ops::Range;

use super::gaps;
use super::lanes::Lanes;
use super::workers::Stash;
use crate::host::Blob;
use crate::tablebase::lanes::Lane;
use crate::tablebase::layout::Layout;
use crate::tablebase::record;
use crate::types::Score;

/// The order of the code for all but the first plies.
const HIGHEST_ORDER: u32 = 6;

/// Some positions of one pair of kings, in less than a byte each.
pub struct Packed {
    /// Where the list of each record starts, and where the last one ends.
    starts: Vec<u32>,
    /// Each list has the numbers of the bits among its record's blocks.
    lists: Box<dyn Blob>,
    order: u32,
}

impl Packed {
    /// Visits each position of a record, by its block there and its bit.
    #[inline(always)]
    pub fn read(&self, record: usize, mut visit: impl FnMut(usize, u8)) {
        let (start, end) = (self.starts[record] as usize, self.starts[record + 1] as usize);
        gaps::read(
            &self.bytes(start..end + gaps::PADDING),
            end - start,
            self.order,
            #[inline(always)]
            |number| {
                let [bit, block] = number.to_le_bytes();
                visit(usize::from(block) % record::BLOCKS, bit);
            },
        );
    }

    /// Overwrites the blocks of a pair.
    pub fn unpack(&self, blocks: &mut [Lanes]) {
        for (record, blocks) in blocks.chunks_mut(record::BLOCKS).enumerate() {
            blocks.fill(Lanes::EMPTY);
            self.read(record, |block, bit| blocks[block].insert(bit));
        }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.lists.size() as usize
    }

    pub fn move_to(&mut self, stash: Stash) {
        let stashed = stash(&self.bytes(0..self.size()));
        self.lists = stashed;
    }

    fn bytes(&self, span: Range<usize>) -> Cow<'_, [u8]> {
        self.lists.read(span).expect("the lists are in memory")
    }
}

pub struct Packer {
    starts: Vec<u32>,
    writer: gaps::Writer,
    order: u32,
}

impl Packer {
    /// For the positions with a `score`. The later the ply, the further apart they lie.
    pub fn new(score: Score) -> Packer {
        let order = match score {
            Score::Loss(plies) => u32::from(plies / 2).saturating_sub(1).min(HIGHEST_ORDER),
            _ => HIGHEST_ORDER,
        };
        Packer { starts: Vec::new(), writer: gaps::Writer::new(order), order }
    }

    /// The blocks come in rising order.
    #[inline(always)]
    pub fn add(&mut self, block: usize, lanes: Lanes) {
        let Packer { starts, writer, .. } = self;
        if starts.len() <= block / record::BLOCKS {
            let start = writer.begin(record::BLOCKS * Lane::COUNT);
            starts.resize(block / record::BLOCKS + 1, start as u32);
        }
        lanes.for_each_bit(
            #[inline(always)]
            |bit| writer.push(u16::from_le_bytes([bit, (block % record::BLOCKS) as u8])),
        );
    }

    /// `None` if there are no positions.
    #[inline(always)]
    pub fn finish(self, layout: &Layout) -> Option<Packed> {
        let Packer { mut starts, mut writer, order } = self;
        let end = u32::try_from(writer.begin(0)).expect("a pair has fewer losses in a ply");
        (end > 0).then(|| {
            starts.resize(record::per_pair(layout) + 1, end);
            Packed { starts: starts[..].into(), lists: Box::new(writer.finish()), order }
        })
    }
}
