//! One slice as it is stored: a checksum, where each block ends, and the coded blocks.

use super::layout::{Layout, Slice};
use super::model::{Block, Model};

const CHECKSUM_BYTES: usize = 4;

/// The bytes of a slice in the file.
pub fn encode(layout: &Layout, slice: &Slice, model: &Model, blocks: &[Block]) -> Vec<u8> {
    let (capture, arrangements) = (slice.capture(), layout.arrangements(slice.slots()));
    let mut bytes = vec![0; CHECKSUM_BYTES + 2 * arrangements.len()];
    let start = bytes.len();
    for (number, (arrangement, block)) in arrangements.iter().zip(blocks).enumerate() {
        model.encode(arrangement.unguarded(&capture), block, &mut bytes);
        let end = u16::try_from(bytes.len() - start).expect("an entry takes at most two bytes");
        bytes[CHECKSUM_BYTES + 2 * number..][..2].copy_from_slice(&end.to_le_bytes());
    }
    let (checksum, body) = bytes.split_at_mut(CHECKSUM_BYTES);
    checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    bytes.shrink_to_fit();
    bytes
}

/// A slice that matches its checksum.
pub struct CodedSlice<'a> {
    ends: &'a [[u8; 2]],
    coded: &'a [u8],
}

impl<'a> CodedSlice<'a> {
    pub fn check(bytes: &'a [u8], blocks: usize) -> Option<Self> {
        let (checksum, body) = bytes.split_first_chunk::<CHECKSUM_BYTES>()?;
        Self::new(bytes, blocks).filter(|_| crc32fast::hash(body) == u32::from_le_bytes(*checksum))
    }

    /// For bytes that have passed [`CodedSlice::check`] before.
    pub fn new(bytes: &'a [u8], blocks: usize) -> Option<Self> {
        let (ends, coded) = bytes.get(CHECKSUM_BYTES..)?.split_at_checked(2 * blocks)?;
        Some(CodedSlice { ends: ends.as_chunks().0, coded })
    }

    /// The coded bytes of one block.
    pub fn block(&self, number: usize) -> Option<&'a [u8]> {
        let end = |number: usize| usize::from(u16::from_le_bytes(self.ends[number]));
        self.coded.get(number.checked_sub(1).map_or(0, end)..end(number))
    }
}
