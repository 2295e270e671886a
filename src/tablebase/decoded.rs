//! The blocks that probes have decoded, kept for those that follow.

use std::ops::Deref;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::layout::Layout;
use super::model::Block;
use super::pieces::Lane;
use crate::machine::prefetch;

const WORD_BYTES: usize = size_of::<u64>();

/// Words that start as zeros. The host supplies them, since it alone can ask for huge pages.
pub type Memory = Box<dyn Deref<Target = [AtomicU64]> + Send + Sync>;

/// Entries go by [`Spot::number`](super::spot::Spot::number).
pub struct Decoded {
    /// The complement of each entry, so that zero stands for one that has not been decoded. An
    /// entry thus takes a single load, and no lock: threads that race write the same words.
    words: Memory,
    /// Each slice's bytes, once they have been read and have matched their checksum.
    pub slices: Box<[OnceLock<Box<[u8]>>]>,
}

impl Decoded {
    /// `allocate` is told how many words it takes.
    pub fn new(layout: &Layout, allocate: impl FnOnce(usize) -> Option<Memory>) -> Option<Self> {
        let words =
            allocate(layout.lions.len() * layout.blocks_per_pair * Lane::COUNT / WORD_BYTES)?;
        Some(Self { words, slices: layout.slices.iter().map(|_| OnceLock::new()).collect() })
    }

    #[inline]
    pub fn prefetch(&self, number: usize) {
        prefetch(&self.words[number / WORD_BYTES]);
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<u8> {
        let word = self.words[number / WORD_BYTES].load(Relaxed);
        let complement = (word >> (8 * (number % WORD_BYTES))) as u8;
        (complement != 0).then_some(!complement)
    }

    /// Keeps the block that holds the entry with this number.
    pub fn keep(&self, number: usize, block: &Block) {
        let words = &self.words[(number - number % Lane::COUNT) / WORD_BYTES..];
        for (word, &entries) in words.iter().zip(block.as_chunks().0) {
            word.store(!u64::from_le_bytes(entries), Relaxed);
        }
    }
}
