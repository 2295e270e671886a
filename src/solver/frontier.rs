//! Sparse sets of positions: only the blocks that are not empty.

use std::ops::Range;

use super::lanes::Lanes;

/// Some blocks of one slice.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub arrangements: &'a [u32],
    pub blocks: &'a [Lanes],
}

impl<'a> Listed<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (usize, Lanes)> + 'a {
        self.arrangements.iter().map(|&it| it as usize).zip(self.blocks.iter().copied())
    }
}

/// Some positions of one pair of kings, such as those that the last ply decided.
#[derive(Clone, Default)]
pub struct Frontier {
    /// The set of each slice, in rising order, and where its blocks end.
    slices: Vec<(u32, u32)>,
    /// While they are filled, these two have room to spare at the end.
    arrangements: Vec<u32>,
    blocks: Vec<Lanes>,
}

impl Frontier {
    /// The number of blocks.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slices.last().map_or(0, |&(_, end)| end as usize)
    }

    /// Adds what `block` gives for each of a slice's `count` arrangements. Whether a block is
    /// empty is anyone's guess, so nothing branches on it.
    #[inline(always)]
    pub fn add(&mut self, set: usize, count: usize, mut block: impl FnMut(usize) -> Lanes) {
        let start = self.len();
        if self.blocks.len() < start + count {
            self.arrangements.resize(start + count, 0);
            self.blocks.resize(start + count, Lanes::EMPTY);
        }
        let (arrangements, blocks) = (&mut self.arrangements[start..], &mut self.blocks[start..]);
        let mut len = 0;
        for arrangement in 0..count {
            let lanes = block(arrangement);
            (arrangements[len], blocks[len]) = (arrangement as u32, lanes);
            len += usize::from(!lanes.is_empty());
        }
        self.end_slice(set as u32, start + len);
    }

    /// Those of `set`, which no other slice may have been added after.
    #[inline(always)]
    pub fn arrangements(&self, set: usize) -> &[u32] {
        &self.arrangements[self.last_span(set)]
    }

    /// Replaces each block of `set` by what `narrow` makes of its place in the list, its
    /// arrangement and it. No other slice may have been added after that.
    #[inline(always)]
    pub fn narrow(&mut self, set: usize, mut narrow: impl FnMut(usize, usize, Lanes) -> Lanes) {
        let span = self.last_span(set);
        self.slices.pop_if(|_| !span.is_empty());
        let (arrangements, blocks) =
            (&mut self.arrangements[span.clone()], &mut self.blocks[span.clone()]);
        let mut len = 0;
        for number in 0..span.len() {
            let lanes = narrow(number, arrangements[number] as usize, blocks[number]);
            (arrangements[len], blocks[len]) = (arrangements[number], lanes);
            len += usize::from(!lanes.is_empty());
        }
        self.end_slice(set as u32, span.start + len);
    }

    #[inline(always)]
    fn last_span(&self, set: usize) -> Range<usize> {
        match self.slices[..] {
            [.., (_, start), (last, end)] if last as usize == set => start as usize..end as usize,
            [(last, end)] if last as usize == set => 0..end as usize,
            _ => 0..0,
        }
    }

    #[inline(always)]
    fn end_slice(&mut self, set: u32, end: usize) {
        if end > self.len() {
            self.slices.push((set, end as u32));
        }
    }

    /// Moves the positions to a frontier that has no room to spare, and keeps the room.
    pub fn take(&mut self) -> Frontier {
        let len = self.len();
        let (arrangements, blocks) = (self.arrangements[..len].into(), self.blocks[..len].into());
        Frontier { slices: self.slices.drain(..).collect(), arrangements, blocks }
    }

    pub fn clear(&mut self) {
        self.slices.clear();
    }

    /// Each slice that has blocks, by its set.
    #[inline(always)]
    pub fn slices(&self) -> impl Iterator<Item = (usize, Listed<'_>)> {
        self.slices.iter().scan(0, |start, &(set, end)| {
            let span = std::mem::replace(start, end as usize)..end as usize;
            let arrangements = &self.arrangements[span.clone()];
            Some((set as usize, Listed { arrangements, blocks: &self.blocks[span] }))
        })
    }

    #[inline(always)]
    pub fn positions(&self) -> usize {
        self.blocks[..self.len()].iter().map(|block| block.len()).sum()
    }
}

/// A frontier for each pair of kings, or none at all.
pub type Frontiers = Vec<Frontier>;

pub fn block_count(frontiers: &[Frontier]) -> usize {
    frontiers.iter().map(Frontier::len).sum()
}
