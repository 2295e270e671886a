//! Sparse sets of positions: only the blocks that are not empty.

use super::lanes::Lanes;
use super::plans::WIDTH;

/// The positions of one pair of lions that the last ply decided.
#[derive(Clone, Default)]
pub struct Frontier {
    /// Where the blocks of each slice start, and where those of the last one end.
    starts: Vec<u32>,
    arrangements: Vec<u8>,
    blocks: Vec<Lanes>,
}

impl Frontier {
    /// Starts a new ply.
    pub fn restart(&mut self) {
        self.blocks.clear();
        self.arrangements.clear();
        self.starts.clear();
        self.starts.push(0);
    }

    /// Adds the next slice.
    #[inline(always)]
    pub fn push(&mut self, slice: &Shortlist) {
        self.arrangements.extend_from_slice(&slice.arrangements[..slice.len]);
        self.blocks.extend_from_slice(&slice.blocks[..slice.len]);
        self.starts.push(self.blocks.len() as u32);
    }

    /// The number of blocks.
    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    pub fn slices(&self) -> usize {
        self.starts.len() - 1
    }

    /// The blocks of one slice, and their arrangements.
    #[inline(always)]
    pub fn slice(&self, slice: usize) -> (&[u8], &[Lanes]) {
        let span = self.starts[slice] as usize..self.starts[slice + 1] as usize;
        (&self.arrangements[span.clone()], &self.blocks[span])
    }

    #[inline(always)]
    pub fn positions(&self) -> usize {
        self.blocks.iter().map(|block| block.len()).sum()
    }
}

/// Some positions of one slice. Whether a block is empty is anyone's guess, so nothing here
/// branches on it.
pub struct Shortlist {
    arrangements: [u8; WIDTH],
    blocks: [Lanes; WIDTH],
    len: usize,
}

impl Shortlist {
    pub const EMPTY: Shortlist =
        Shortlist { arrangements: [0; WIDTH], blocks: [Lanes::EMPTY; WIDTH], len: 0 };

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn arrangements(&self) -> &[u8] {
        &self.arrangements[..self.len]
    }

    /// Starts afresh with what `block` gives for each of `count` arrangements.
    #[inline(always)]
    pub fn fill(&mut self, count: usize, mut block: impl FnMut(usize) -> Lanes) {
        let mut len = 0;
        for arrangement in 0..count.min(WIDTH) {
            len = self.keep(len, arrangement as u8, block(arrangement));
        }
        self.len = len;
    }

    /// Replaces each block by what `narrow` makes of its arrangement and of it.
    #[inline(always)]
    pub fn narrow(&mut self, mut narrow: impl FnMut(u8, Lanes) -> Lanes) {
        let mut len = 0;
        for number in 0..self.len.min(WIDTH) {
            let arrangement = self.arrangements[number];
            len = self.keep(len, arrangement, narrow(arrangement, self.blocks[number]));
        }
        self.len = len;
    }

    /// Puts a block after the first `len`, and counts it unless it is empty.
    #[inline(always)]
    fn keep(&mut self, len: usize, arrangement: u8, block: Lanes) -> usize {
        self.arrangements[len % WIDTH] = arrangement;
        self.blocks[len % WIDTH] = block;
        len + usize::from(!block.is_empty())
    }
}
