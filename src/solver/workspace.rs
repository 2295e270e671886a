//! What a thread needs to work on a pair of kings.

use std::mem;
use std::ops::Range;

use super::frontier::Frontier;
use super::plane::Plane;
use super::shuffles::{Neighbour, Scratch};
use crate::tablebase::TableError;

pub struct Workspace {
    pub scratch: Scratch,
    /// The edges by which the next slice is gathered.
    pub sources: Vec<Neighbour>,
    /// Where the predecessors of a frontier are gathered. It is empty between tasks.
    pub gathered: Plane,
    /// A bit for each set that has some, and the first word that may not be zero.
    touched: Vec<u64>,
    first: usize,
}

impl Workspace {
    pub fn new(blocks: usize, sets: usize) -> Result<Workspace, TableError> {
        let (gathered, touched) = (Plane::empty(blocks)?, vec![0; sets.div_ceil(64)]);
        Ok(Workspace {
            scratch: Scratch::default(),
            sources: Vec::new(),
            gathered,
            touched,
            first: 0,
        })
    }

    #[inline(always)]
    pub fn touch(&mut self, set: usize) {
        self.touched[set / 64] |= 1 << (set % 64);
    }

    /// The next set for which something was gathered. All must be taken before more is.
    #[inline(always)]
    pub fn take_touched(&mut self) -> Option<usize> {
        while let Some(bits) = self.touched.get_mut(self.first) {
            if *bits != 0 {
                return Some(
                    64 * self.first
                        + mem::replace(bits, *bits & (*bits - 1)).trailing_zeros() as usize,
                );
            }
            self.first += 1;
        }
        self.first = 0;
        None
    }

    /// Moves what was gathered for a slice's `blocks` to a frontier.
    #[inline(always)]
    pub fn move_to(&mut self, frontier: &mut Frontier, set: usize, blocks: Range<usize>) {
        let blocks = &mut self.gathered[blocks];
        frontier.add(set, blocks.len(), |number| mem::take(&mut blocks[number]));
    }
}
