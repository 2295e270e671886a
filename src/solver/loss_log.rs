//! Keeps the losses of each ply, and packs them into a table at the end.

use std::ops::Range;

use super::lanes::Lanes;
use super::positions::Positions;
use super::space::Space;
use super::{Workers, gaps};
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
    /// Where the list of each record starts, and where the last one ends.
    starts: Vec<u32>,
    /// Each list has the numbers of the lost bits among its record's blocks.
    lists: Vec<u8>,
}

impl Losses {
    #[inline(always)]
    fn new(space: &Space, pair: usize, positions: &Positions, entry: u16) -> Option<Losses> {
        let (mut starts, mut writer) = (Vec::new(), gaps::Writer::default());
        positions.for_each_block(
            space,
            pair,
            #[inline(always)]
            |block, lanes| {
                if starts.len() <= block / record::BLOCKS {
                    starts.resize(
                        block / record::BLOCKS + 1,
                        writer.begin(record::BLOCKS * Lane::COUNT) as u32,
                    );
                }
                lanes.for_each_bit(
                    #[inline(always)]
                    |bit| writer.push(u16::from_le_bytes([bit, (block % record::BLOCKS) as u8])),
                );
            },
        );
        let end = u32::try_from(writer.begin(0)).expect("a pair has fewer losses in a ply");
        (end > 0).then(|| {
            starts.resize(record::per_pair(space.layout) + 1, end);
            Losses { entry, starts: starts[..].into(), lists: writer.finish() }
        })
    }

    #[inline(always)]
    fn enter(&self, record: usize, blocks: &mut [Block; record::BLOCKS]) {
        let (start, end) = (self.starts[record] as usize, self.starts[record + 1] as usize);
        gaps::read(
            &self.lists[start..],
            end - start,
            #[inline(always)]
            |number| {
                let [bit, block] = number.to_le_bytes();
                blocks[usize::from(block) % record::BLOCKS][usize::from(Lanes::lane(bit).0)] =
                    self.entry;
            },
        );
    }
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
        let logs = self.pairs.iter_mut().filter(|_| score < Score::Draw);
        space
            .each_task(
                logs,
                #[inline(always)]
                |pair, log, _, _| log.extend(Losses::new(space, pair, positions, entry)),
            )
            .map(drop)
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
            for losses in log {
                losses.enter(record, blocks);
            }
        },
    );
    record * record::BLOCKS..layout.blocks_per_pair().min((record + 1) * record::BLOCKS)
}
