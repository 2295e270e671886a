//! A layout as the solver's threads work on it.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Workers;
use super::frontier::{Frontier, Frontiers, Listed};
use super::lanes::Lanes;
use super::plane::Plane;
use super::sets::Sets;
use super::shuffles::{Instructions, Scratch};
use super::workspace::Workspace;
use crate::machine::with_bit_instructions;
use crate::tablebase::TableError;
use crate::tablebase::kings::squares_of;
use crate::tablebase::layout::{Layout, Slice};

/// In place of a slice's first block, where a king stands on one of the set's squares.
const NO_SLICE: u32 = u32::MAX;

pub struct Space<'a> {
    pub layout: &'a Layout,
    pub instructions: Instructions,
    pub workers: &'a Workers,
    pub sets: Sets,
    pub blocks_per_pair: usize,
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

impl<'a> Space<'a> {
    pub fn new(
        layout: &'a Layout,
        instructions: Instructions,
        workers: &'a Workers,
    ) -> Result<Self, TableError> {
        let sets = Sets::new(layout);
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
            sets.squares.iter().map(first_block).collect()
        })?;
        Ok(Space {
            layout,
            instructions,
            workers,
            sets,
            blocks_per_pair: layout.blocks_per_pair(),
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
        let slice = Slice { kings: self.layout.pairs[pair], occupied: self.sets.squares[set] };
        let count = self.layout.arrangements(slice.slots()).len();
        let (blocks, first_of_pair) = (first..first + count, pair * self.blocks_per_pair);
        Some(Span { pair, set, slice, blocks, first_of_pair })
    }

    #[inline(always)]
    pub fn spans(&self, pair: usize) -> impl Iterator<Item = Span> {
        (0..self.sets.count())
            .inspect(|&set| self.workers.pause_at(set))
            .filter_map(move |set| self.span(pair, set))
    }

    pub fn empty_plane(&self) -> Result<Plane, TableError> {
        Plane::empty(self.layout.block_count())
    }

    pub fn by_pair<'b>(
        &self,
        plane: &'b mut Plane,
    ) -> impl Iterator<Item = &'b mut [Lanes]> + use<'b> {
        plane.chunks_mut(self.blocks_per_pair)
    }

    /// Does some work for each pair, on its blocks of `plane` and with an empty frontier to fill.
    #[inline(always)]
    pub fn each_pair<T: Send>(
        &self,
        plane: &mut Plane,
        work: impl Fn(usize, &mut [Lanes], &mut Workspace, &mut Frontier) -> T + Sync,
    ) -> Result<Vec<T>, TableError> {
        self.each_task(self.by_pair(plane), work)
    }

    /// The same for whatever each pair has in `tasks`.
    #[inline(always)]
    pub fn each_task<U: Send, T: Send>(
        &self,
        tasks: impl Iterator<Item = U>,
        work: impl Fn(usize, U, &mut Workspace, &mut Frontier) -> T + Sync,
    ) -> Result<Vec<T>, TableError> {
        let results = self.workers.map(tasks.enumerate(), |(pair, task)| {
            let (mut workspace, mut frontier) = self.borrow_workspace()?;
            let result = with_bit_instructions(
                #[inline(always)]
                || work(pair, task, &mut workspace, &mut frontier),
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
                for span in self.spans(pair) {
                    work(&span, &mut blocks[span.blocks.clone()], &mut workspace.scratch, frontier);
                }
                frontier.take()
            },
        )
    }

    /// Combines each listed block with that of `plane`.
    pub fn merge(
        &self,
        plane: &mut Plane,
        frontiers: &[Frontier],
        combine: impl Fn(Lanes, Lanes) -> Lanes,
    ) {
        for (pair, blocks) in self.by_pair(plane).enumerate() {
            for (span, listed) in self.listed(pair, frontiers) {
                let blocks = &mut blocks[span.blocks];
                listed
                    .iter()
                    .for_each(|(number, lanes)| blocks[number] = combine(blocks[number], lanes));
            }
        }
    }

    /// A pair's positions in a plane.
    pub fn list(&self, plane: &Plane, pair: usize) -> Frontier {
        let mut frontier = Frontier::default();
        for span in self.spans(pair) {
            frontier.add(span.set, span.blocks.len(), |number| span.of(plane)[number]);
        }
        frontier.take()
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

    /// Moves the next slice that was gathered for `pair` to the end of a frontier.
    #[inline(always)]
    pub fn next_gathered(
        &self,
        pair: usize,
        workspace: &mut Workspace,
        frontier: &mut Frontier,
    ) -> Option<Span> {
        let span = self.span(pair, workspace.take_touched()?).expect("only slices are touched");
        workspace.move_to(frontier, span.set, span.blocks.clone());
        self.workers.pause_at(span.set);
        Some(span)
    }

    /// Gathers some positions of `pair` as they are.
    pub fn gather(&self, pair: usize, frontier: Option<&Frontier>, workspace: &mut Workspace) {
        for (set, listed) in frontier.into_iter().flat_map(Frontier::slices) {
            let span = self.span(pair, set).expect("a frontier lists slices");
            workspace.touch(span.set);
            let blocks = &mut workspace.gathered[span.blocks];
            listed.iter().for_each(|(number, lanes)| blocks[number] = blocks[number] | lanes);
        }
    }

    fn borrow_workspace(&self) -> Result<(Workspace, Frontier), TableError> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.map_or_else(
            || Ok((Workspace::new(self.blocks_per_pair, self.sets.count())?, Frontier::default())),
            Ok,
        )
    }
}
