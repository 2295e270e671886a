//! Keeps the losses of each ply, and packs them into a table at the end.

use std::ops::Range;

use super::Workers;
use super::frontier::Frontier;
use super::lanes::Lanes;
use super::space::Space;
use crate::machine::with_bit_instructions;
use crate::tablebase::lanes::Lane;
use crate::tablebase::layout::Layout;
use crate::tablebase::model::{Block, Counts, MAX_ENTRIES, Model, NOT_LOST};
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

/// The positions of one pair with one entry. At little over a byte each, they take far less than
/// an array would.
struct Losses {
    entry: u16,
    /// Where the gaps of each record start, and where those of the last one end.
    starts: Vec<u32>,
    /// From one lost bit of a record's blocks to the next: doubled, and plus one if that takes two bytes.
    gaps: Vec<u8>,
}

impl Losses {
    #[inline(always)]
    fn new(space: &Space, pair: usize, frontiers: &[Frontier], entry: u16) -> Losses {
        let records = space.layout.blocks_per_pair().div_ceil(record::BLOCKS);
        // The last gap too is read as two bytes.
        let (mut starts, mut gaps) =
            (Vec::with_capacity(records + 1), vec![0; 2 * frontiers[pair].positions() + 1]);
        let (mut end, mut last) = (0, 0);
        for (span, listed) in space.listed(pair, frontiers) {
            for (arrangement, lanes) in listed.iter() {
                let block = span.blocks.start + arrangement;
                if starts.len() <= block / record::BLOCKS {
                    starts.resize(block / record::BLOCKS + 1, end as u32);
                    last = 0;
                }
                lanes.for_each_bit(|bit| {
                    let place = u16::from_le_bytes([bit, (block % record::BLOCKS) as u8]);
                    let gap = place - std::mem::replace(&mut last, place);
                    let is_long = gap > 127;
                    gaps[end..end + 2]
                        .copy_from_slice(&(2 * gap + u16::from(is_long)).to_le_bytes());
                    end += 1 + usize::from(is_long);
                });
            }
        }
        starts.resize(records + 1, u32::try_from(end).expect("a pair has fewer losses in a ply"));
        Losses { entry, starts, gaps: gaps[..=end].to_vec() }
    }

    #[inline(always)]
    fn enter(&self, record: usize, blocks: &mut [Block; record::BLOCKS]) {
        let (gaps, mut next, mut place) = (&*self.gaps, self.starts[record] as usize, 0);
        while next < self.starts[record + 1] as usize {
            let is_long = gaps[next] & 1;
            place += u16::from_le_bytes([gaps[next], gaps[next + 1] * is_long]) / 2;
            next += 1 + usize::from(is_long);
            let [bit, block] = place.to_le_bytes();
            blocks[usize::from(block) % record::BLOCKS][usize::from(Lanes::lane(bit).0)] =
                self.entry;
        }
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
        positions: &[Frontier],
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
        let tasks = self.pairs.iter_mut().zip(positions).enumerate();
        let tasks = tasks.filter(|(_, (_, frontier))| score < Score::Draw && frontier.len() > 0);
        let add = |(pair, (log, _)): (usize, (&mut Vec<Losses>, _))| {
            log.push(with_bit_instructions(
                #[inline(always)]
                || Losses::new(space, pair, positions, entry),
            ));
        };
        space.workers.map(tasks, add).map(drop)
    }

    pub fn pack(self, workers: &Workers) -> Result<CodedPart, TableError> {
        let (model, layout) = (self.fit_model(workers), self.layout);
        let records = workers.map(self.pairs.into_iter().enumerate(), |(pair, log)| {
            workers.report(100 * pair / layout.pairs.len());
            let (mut lengths, mut bytes, mut blocks) = (Vec::new(), Vec::new(), new_blocks());
            for record in 0..layout.blocks_per_pair().div_ceil(record::BLOCKS) {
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
        let per_pair = self.layout.blocks_per_pair().div_ceil(record::BLOCKS);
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
    log.iter().for_each(|losses| losses.enter(record, blocks));
    record * record::BLOCKS..layout.blocks_per_pair().min((record + 1) * record::BLOCKS)
}
