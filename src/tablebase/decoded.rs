//! The blocks that probes have decoded, kept for those that follow.

use std::ops::Deref;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::lanes::{Block, Lane};
use crate::machine::prefetch;

const WORD_BYTES: usize = size_of::<u64>();

/// Words that start as zeros. The host supplies them, since it alone can ask for huge pages.
pub type Memory = Box<dyn Deref<Target = [AtomicU64]> + Send + Sync>;

/// Entries go by [`Spot::number`](super::spot::Spot::number).
pub struct Decoded {
    /// A byte for each entry, which is one more than it, or zero if it is unknown or too large. An
    /// entry thus takes a single load, and no lock: threads that race write the same words.
    words: Memory,
    /// Each record's bytes, once they have been read and have matched their checksum.
    pub records: Box<[OnceLock<Box<[u8]>>]>,
}

impl Decoded {
    /// `allocate` is told how many words it takes.
    pub fn new(
        blocks: usize,
        records: usize,
        allocate: impl FnOnce(usize) -> Option<Memory>,
    ) -> Option<Self> {
        let words = allocate(blocks.checked_mul(Lane::COUNT)? / WORD_BYTES)?;
        Some(Self { words, records: (0..records).map(|_| OnceLock::new()).collect() })
    }

    #[inline]
    pub fn prefetch(&self, number: usize) {
        prefetch(&self.words[number / WORD_BYTES]);
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<u16> {
        let word = self.words[number / WORD_BYTES].load(Relaxed);
        u16::from((word >> (8 * (number % WORD_BYTES))) as u8).checked_sub(1)
    }

    /// Keeps the block that holds the entry with this number.
    pub fn keep(&self, number: usize, block: &Block) {
        let words = &self.words[(number - number % Lane::COUNT) / WORD_BYTES..];
        let bytes = block.map(|entry| (entry.min(u8::MAX.into()) as u8).wrapping_add(1));
        for (word, &bytes) in words.iter().zip(bytes.as_chunks().0) {
            word.store(u64::from_le_bytes(bytes), Relaxed);
        }
    }
}
