//! The blocks that probes have decoded, kept for those that follow.

use std::sync::OnceLock;

use super::model::Block;

/// A place for each of a table's slices, which is filled when a probe first needs it.
pub struct Decoded(Box<[OnceLock<DecodedSlice>]>);

pub struct DecodedSlice {
    /// These bytes have matched their checksum.
    pub record: Box<[u8]>,
    blocks: Box<[OnceLock<Box<Block>>]>,
}

impl Decoded {
    pub fn new(slices: usize) -> Self {
        Self(vacancies(slices))
    }

    /// `read` gives a checked record, and the number of its blocks.
    #[inline]
    pub fn slice<E>(
        &self,
        number: usize,
        read: impl FnOnce() -> Result<(Box<[u8]>, usize), E>,
    ) -> Result<&DecodedSlice, E> {
        let make =
            || read().map(|(record, blocks)| DecodedSlice { record, blocks: vacancies(blocks) });
        get_or_make(&self.0[number], make)
    }
}

impl DecodedSlice {
    #[inline]
    pub fn block<E>(
        &self,
        number: usize,
        decode: impl FnOnce() -> Result<Block, E>,
    ) -> Result<&Block, E> {
        Ok(get_or_make(&self.blocks[number], || decode().map(Box::new))?)
    }
}

fn vacancies<T>(count: usize) -> Box<[OnceLock<T>]> {
    (0..count).map(|_| OnceLock::new()).collect()
}

/// Two threads may both do the work, which is better than that one sleeps.
#[inline]
fn get_or_make<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
