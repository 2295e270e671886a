//! Some blocks as they are stored: a checksum, where each block ends, and the coded blocks.

use super::lanes::{Block, LaneBox};
use super::layout::Layout;
use super::model::Model;

/// A pair's blocks are cut into records of so many. Their code is sure to fit 64 KiB.
pub const BLOCKS: usize = 128;

const CHECKSUM_BYTES: usize = 4;

pub fn per_pair(layout: &Layout) -> usize {
    layout.blocks_per_pair().div_ceil(BLOCKS)
}

/// Appends a record to `bytes`. `lanes` has the entries of each of the `blocks`.
#[inline(always)]
pub fn encode(
    model: &Model,
    blocks: &[Block],
    lanes: impl Iterator<Item = LaneBox>,
    bytes: &mut Vec<u8>,
) {
    let (first, start) = (bytes.len(), bytes.len() + CHECKSUM_BYTES + 2 * blocks.len());
    bytes.resize(start, 0);
    for (number, (block, lanes)) in blocks.iter().zip(lanes).enumerate() {
        model.encode(lanes, block, bytes);
        let end = u16::try_from(bytes.len() - start).expect("an entry takes at most 15 bits");
        bytes[first + CHECKSUM_BYTES + 2 * number..][..2].copy_from_slice(&end.to_le_bytes());
    }
    let (checksum, body) = bytes[first..].split_at_mut(CHECKSUM_BYTES);
    checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
}

pub fn matches_checksum(bytes: &[u8]) -> bool {
    let parts = bytes.split_first_chunk::<CHECKSUM_BYTES>();
    parts.is_some_and(|(checksum, body)| crc32fast::hash(body) == u32::from_le_bytes(*checksum))
}

/// Where a block is stored.
#[derive(Clone, Copy)]
pub struct Address {
    pub record: usize,
    /// Its number in the record, and how many blocks that has.
    pub number: usize,
    pub count: usize,
}

impl Address {
    /// The block's code among the `bytes` of its record.
    pub fn code(self, bytes: &[u8]) -> Option<&[u8]> {
        let (ends, coded) = bytes.get(CHECKSUM_BYTES..)?.split_at_checked(2 * self.count)?;
        let end = |number: usize| usize::from(u16::from_le_bytes(ends.as_chunks().0[number]));
        coded.get(self.number.checked_sub(1).map_or(0, end)..end(self.number))
    }
}
