//! Keeps the losses of each ply, and packs them into a table at the end.

use std::ops::Range;

use super::Workers;
use super::lanes::Lanes;
use super::packed::{Packed, Packer};
use super::positions::Positions;
use super::space::Space;
use crate::machine::with_bit_instructions;
use crate::tablebase::lanes::{Block, Lane, NOT_LOST};
use crate::tablebase::layout::Layout;
use crate::tablebase::model::{Counts, MAX_ENTRIES, Model};
use crate::tablebase::{CodedPart, Distances, TableError, record};
use crate::types::Score;

/// The model learns as much from so many records as from all.
const SAMPLE_RECORDS: usize = 320;

pub struct LossLog<'a> {
    layout: &'a Layout,
    distances: Distances,
    /// For each pair of kings.
    pairs: Vec<Vec<Losses>>,
}

/// The positions of one pair with one entry. They take far less than an array would.
struct Losses {
    entry: u16,
    positions: Packed,
}

impl<'a> LossLog<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let pairs = layout.pairs.iter().map(|_| Vec::new()).collect();
        LossLog { layout, distances: Distances::default(), pairs }
    }

    /// For the [`Observer`](super::analysis::Observer) of an analysis.
    pub fn record(
        &mut self,
        space: &Space,
        score: Score,
        positions: &Positions,
    ) -> Result<(), TableError> {
        let packed = space.each_task(
            self.layout.pairs.iter().filter(|_| score < Score::Draw),
            #[inline(always)]
            |pair, _, _, _| {
                let mut packer = Packer::new(score);
                positions.for_each_block(
                    space,
                    pair,
                    #[inline(always)]
                    |block, lanes| packer.add(block, lanes),
                );
                packer.finish(space.layout)
            },
        )?;
        self.add(score, packed)
    }

    /// The same for positions that are packed already, by pair. A win needs none.
    pub fn add(&mut self, score: Score, packed: Vec<Option<Packed>>) -> Result<(), TableError> {
        match score {
            Score::Loss(plies) => self.distances.losses.push(plies),
            Score::ENDLESS_LOSS => self.distances.endless += 1,
            Score::Win(plies) => self.distances.longest_win = Some(plies),
            _ => {}
        }
        if self.distances.entries() > MAX_ENTRIES {
            return Err(TableError::TOO_LONG);
        }
        let entry = self.distances.entries() as u16 - 1;
        for (log, packed) in self.pairs.iter_mut().zip(packed) {
            log.extend(packed.map(|positions| Losses { entry, positions }));
        }
        Ok(())
    }

    pub fn pack(self, workers: &Workers) -> Result<CodedPart, TableError> {
        let (model, layout) = (self.fit_model(workers), self.layout);
        let records = workers.map(self.pairs.into_iter().enumerate(), |(pair, log)| {
            workers.report(100 * pair / layout.pairs.len());
            let (mut lengths, mut bytes, mut blocks) = (Vec::new(), Vec::new(), new_blocks());
            for record in 0..record::per_pair(layout) {
                let (span, start) = (unpack(layout, &log, record, &mut blocks), bytes.len());
                with_bit_instructions(
                    #[inline(always)]
                    || {
                        record::encode(
                            &model,
                            &blocks[..span.len()],
                            layout.stored_lanes(pair, span),
                            &mut bytes,
                        );
                    },
                );
                lengths.push((bytes.len() - start) as u32);
                workers.pause_at(record);
            }
            bytes.shrink_to_fit();
            (lengths, bytes)
        })?;
        Ok(CodedPart { distances: self.distances, model, records })
    }

    fn fit_model(&self, workers: &Workers) -> Model {
        let per_pair = record::per_pair(self.layout);
        let records = per_pair * self.pairs.len();
        let (mut counts, mut blocks) =
            (Counts::new(self.layout, self.distances.entries()), new_blocks());
        for (turn, number) in (0..records).step_by((records / SAMPLE_RECORDS) | 1).enumerate() {
            let (pair, record) = (number / per_pair, number % per_pair);
            let span = unpack(self.layout, &self.pairs[pair], record, &mut blocks);
            self.layout
                .stored_lanes(pair, span)
                .zip(&*blocks)
                .for_each(|(lanes, block)| counts.add(lanes, block));
            workers.pause_at(turn);
        }
        counts.model()
    }
}

fn new_blocks() -> Box<[Block; record::BLOCKS]> {
    bytemuck::zeroed_box()
}

/// Fills `blocks` with the entries of one of a pair's records, and gives the numbers of those.
fn unpack(
    layout: &Layout,
    log: &[Losses],
    record: usize,
    blocks: &mut [Block; record::BLOCKS],
) -> Range<usize> {
    blocks.fill([NOT_LOST; Lane::COUNT]);
    with_bit_instructions(
        #[inline(always)]
        || {
            for &Losses { entry, ref positions } in log {
                positions.read(
                    record,
                    #[inline(always)]
                    |block, bit| blocks[block][usize::from(Lanes::lane(bit).0)] = entry,
                );
            }
        },
    );
    record * record::BLOCKS..layout.blocks_per_pair().min((record + 1) * record::BLOCKS)
}
