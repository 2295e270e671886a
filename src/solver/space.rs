//! A layout as the solver's threads work on it.
//!
//! Moves of the pieces do not depend on where the kings are, unless a king is in the way. So they
//! are listed once for each *set* of occupied squares, and a pair of kings and a set make a slice.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Workers;
use super::frontier::{Frontier, Frontiers, Listed};
use super::lanes::Lanes;
use super::plane::Plane;
use super::shuffles::{Instructions, Scratch};
use crate::machine::with_bit_instructions;
use crate::tablebase::TableError;
use crate::tablebase::layout::{Layout, Slice, squares_of};
use crate::tablebase::subsets::Subsets;

/// In place of a slice's first block, where a king stands on one of the set's squares.
const NO_SLICE: u32 = u32::MAX;

pub struct Space<'a> {
    pub layout: &'a Layout,
    pub instructions: Instructions,
    pub workers: &'a Workers,
    pub sets: Vec<u128>,
    pub set_numbers: Subsets,
    /// By pair and set.
    first_blocks: Vec<Vec<u32>>,
    /// Scratch memory that outlasts the threads of a ply.
    spare: Mutex<Vec<(Workspace, Frontier)>>,
}

/// A slice, and where its blocks are.
#[derive(Clone)]
pub struct Span {
    pub pair: usize,
    pub set: usize,
    pub slice: Slice,
    /// Among those of the pair.
    pub blocks: Range<usize>,
    first_of_pair: usize,
}

impl Span {
    /// Its blocks in a whole plane.
    #[inline(always)]
    pub fn of<'b>(&self, plane: &'b Plane) -> &'b [Lanes] {
        &plane[self.first_of_pair..][self.blocks.clone()]
    }
}

/// What a thread needs to work on a pair.
pub struct Workspace {
    pub scratch: Scratch,
    /// Where the predecessors of a frontier are gathered. It is empty between tasks.
    pub gathered: Plane,
    /// A bit for each set that has some.
    pub touched: Vec<u64>,
}

impl<'a> Space<'a> {
    pub fn new(
        layout: &'a Layout,
        instructions: Instructions,
        workers: &'a Workers,
    ) -> Result<Self, TableError> {
        let set_numbers =
            Subsets::new(layout.rules.geometry.area(), vec![1; layout.most_slots() + 1]);
        let sets: Vec<_> = set_numbers.from(0).collect();
        let first_blocks = workers.map(&layout.pairs, |&kings| {
            let mut next = 0;
            let first_block = |&set: &u128| match set & squares_of(kings) {
                0 => {
                    let count = layout.arrangements(set.count_ones() as usize).len() as u32;
                    next += count;
                    next - count
                }
                _ => NO_SLICE,
            };
            sets.iter().map(first_block).collect()
        })?;
        Ok(Space {
            layout,
            instructions,
            workers,
            sets,
            set_numbers,
            first_blocks,
            spare: Mutex::default(),
        })
    }

    /// Among the blocks of the pair.
    #[inline(always)]
    pub fn first_block(&self, pair: usize, set: usize) -> Option<usize> {
        Some(self.first_blocks[pair][set]).filter(|&it| it != NO_SLICE).map(|it| it as usize)
    }

    #[inline(always)]
    pub fn span(&self, pair: usize, set: usize) -> Option<Span> {
        let first = self.first_block(pair, set)?;
        let slice = Slice { kings: self.layout.pairs[pair], occupied: self.sets[set] };
        let count = self.layout.arrangements(slice.slots()).len();
        let (blocks, first_of_pair) = (first..first + count, pair * self.layout.blocks_per_pair());
        Some(Span { pair, set, slice, blocks, first_of_pair })
    }

    pub fn empty_plane(&self) -> Result<Plane, TableError> {
        Plane::empty(self.layout.block_count())
    }

    /// Does some work for each pair, on its blocks of `plane` and with an empty frontier to fill.
    #[inline(always)]
    pub fn each_pair<T: Send>(
        &self,
        plane: &mut Plane,
        work: impl Fn(usize, &mut [Lanes], &mut Workspace, &mut Frontier) -> T + Sync,
    ) -> Result<Vec<T>, TableError> {
        let tasks = plane.chunks_mut(self.layout.blocks_per_pair()).enumerate();
        let results = self.workers.map(tasks, |(pair, blocks)| {
            let (mut workspace, mut frontier) = self.borrow_workspace()?;
            let result = with_bit_instructions(
                #[inline(always)]
                || work(pair, blocks, &mut workspace, &mut frontier),
            );
            frontier.clear();
            self.spare.lock().unwrap_or_else(PoisonError::into_inner).push((workspace, frontier));
            Ok(result)
        });
        results?.into_iter().collect()
    }

    /// Does some work for each slice, on its blocks of `plane`. Gives what that adds to a frontier.
    #[inline(always)]
    pub fn each_slice(
        &self,
        plane: &mut Plane,
        work: impl Fn(&Span, &mut [Lanes], &mut Scratch, &mut Frontier) + Sync,
    ) -> Result<Frontiers, TableError> {
        self.each_pair(
            plane,
            #[inline(always)]
            |pair, blocks, workspace, frontier| {
                for set in 0..self.sets.len() {
                    if let Some(span) = self.span(pair, set) {
                        work(
                            &span,
                            &mut blocks[span.blocks.clone()],
                            &mut workspace.scratch,
                            frontier,
                        );
                        self.workers.pause_at(set);
                    }
                }
                frontier.take()
            },
        )
    }

    /// A plane of what `block` gives for each slice and arrangement.
    #[inline(always)]
    pub fn plane_of<F: FnMut(usize) -> Lanes>(
        &self,
        slice: impl Fn(&Span) -> F + Sync,
    ) -> Result<Plane, TableError> {
        let mut plane = self.empty_plane()?;
        self.each_slice(&mut plane, |span, blocks, _, _| {
            let mut block = slice(span);
            blocks.iter_mut().enumerate().for_each(|(number, lanes)| *lanes = block(number));
        })?;
        Ok(plane)
    }

    /// Combines each listed block with that of `plane`.
    pub fn merge(
        &self,
        plane: &mut Plane,
        frontiers: &[Frontier],
        combine: impl Fn(Lanes, Lanes) -> Lanes,
    ) {
        for (pair, blocks) in plane.chunks_mut(self.layout.blocks_per_pair()).enumerate() {
            for (span, listed) in self.listed(pair, frontiers) {
                let blocks = &mut blocks[span.blocks];
                listed
                    .iter()
                    .for_each(|(number, lanes)| blocks[number] = combine(blocks[number], lanes));
            }
        }
    }

    /// The slices of a pair that have blocks in the frontiers.
    #[inline(always)]
    pub fn listed<'b>(
        &'b self,
        pair: usize,
        frontiers: &'b [Frontier],
    ) -> impl Iterator<Item = (Span, Listed<'b>)> {
        let slices = frontiers.get(pair).into_iter().flat_map(Frontier::slices);
        slices.map(move |(set, listed)| {
            (self.span(pair, set).expect("a frontier lists slices"), listed)
        })
    }

    fn borrow_workspace(&self) -> Result<(Workspace, Frontier), TableError> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.map_or_else(
            || {
                let gathered = Plane::empty(self.layout.blocks_per_pair())?;
                let touched = vec![0; self.sets.len().div_ceil(64)];
                Ok((
                    Workspace { scratch: Scratch::default(), gathered, touched },
                    Frontier::default(),
                ))
            },
            Ok,
        )
    }
}

impl Workspace {
    /// Gathers the positions of `pair` in the frontiers as they are.
    pub fn gather(&mut self, space: &Space, pair: usize, frontiers: &[Frontier]) {
        for (span, listed) in space.listed(pair, frontiers) {
            self.touched[span.set / 64] |= 1 << (span.set % 64);
            listed
                .iter()
                .for_each(|(number, lanes)| self.gathered[span.blocks.start + number] = lanes);
        }
    }

    /// Visits each slice of `pair` for which something was gathered. The visitor must empty its blocks.
    #[inline(always)]
    pub fn drain(
        &mut self,
        space: &Space,
        pair: usize,
        mut visit: impl FnMut(&Span, &mut [Lanes], &mut Scratch),
    ) {
        for (word, bits) in self.touched.iter_mut().enumerate() {
            while *bits != 0 {
                let set = 64 * word + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                let span = space.span(pair, set).expect("only slices are touched");
                visit(&span, &mut self.gathered[span.blocks.clone()], &mut self.scratch);
                space.workers.pause_at(set);
            }
        }
    }
}
