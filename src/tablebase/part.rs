//! The entries of a table with one player to move, or with either if the two are alike.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::TableError;
use super::decoded::Decoded;
use super::header::Distances;
use super::lanes::{Block, Lane};
use super::layout::Layout;
use super::model::Model;
use super::record::{self, Address};
use super::source::Source;
use super::spot::Spot;

/// How the blocks are shared out among the records.
pub enum Records {
    /// In their order, [`record::BLOCKS`] to each.
    Runs,
    /// As in an older version of the format.
    Other(Box<Addresses>),
}

type Addresses = dyn Fn(&Layout, Spot) -> Address + Send + Sync;

pub struct Part {
    pub layout: Layout,
    pub distances: Distances,
    pub model: Model,
    pub records: Records,
    /// Where each record starts, and where the last one ends.
    pub offsets: Vec<usize>,
    pub decoded: OnceLock<Option<Decoded>>,
}

impl Part {
    /// Reads the model and the records' lengths that begin at `start`.
    pub fn read(
        source: &Source,
        start: usize,
        layout: Layout,
        distances: Distances,
    ) -> Result<Part, TableError> {
        let records = layout.pairs.len() * record::per_pair(&layout);
        let model_bytes = 2 * Model::length(distances.entries());
        let end = start + model_bytes + 4 * records;
        let bytes = source.read_checked(start..end)?;
        let (model, lengths) = bytes.split_at(model_bytes);
        let model = Model::from_bytes(&layout, model).ok_or_else(|| source.damaged())?;
        let mut offsets = vec![end + 4];
        for &length in lengths.as_chunks().0 {
            offsets.push(
                offsets[offsets.len() - 1].saturating_add(u32::from_le_bytes(length) as usize),
            );
        }
        Ok(Part {
            layout,
            distances,
            model,
            records: Records::Runs,
            offsets,
            decoded: OnceLock::new(),
        })
    }

    pub fn end(&self) -> usize {
        self.offsets[self.offsets.len() - 1]
    }

    /// Asks the memory for an entry that will soon be needed.
    #[inline]
    pub fn prefetch(&self, spot: Spot) {
        if let Some(Some(decoded)) = self.decoded.get() {
            decoded.prefetch(spot.number(&self.layout));
        }
    }

    /// The entry of a position in which the mover cannot capture the king.
    #[inline]
    pub fn entry(&self, source: &Source, spot: Spot) -> Result<u16, TableError> {
        let decoded = self.decoded.get().and_then(Option::as_ref);
        let kept = decoded.and_then(|decoded| decoded.get(spot.number(&self.layout)));
        kept.map_or_else(|| self.read_entry(source, decoded, spot), Ok)
    }

    fn read_entry(
        &self,
        source: &Source,
        decoded: Option<&Decoded>,
        spot: Spot,
    ) -> Result<u16, TableError> {
        let Some(decoded) = decoded else {
            return Ok(self.block(source, spot)?[usize::from(spot.lane.0)]);
        };
        let address = self.address(spot);
        let bytes = match decoded.records[address.record].get() {
            Some(bytes) => bytes,
            None => {
                let bytes = self.record(source, address.record)?;
                decoded.records[address.record].get_or_init(|| bytes.into())
            }
        };
        let code = address.code(bytes).ok_or_else(|| source.damaged())?;
        let block = self.decode(code, Spot { lane: Lane::LAST, ..spot });
        decoded.keep(spot.number(&self.layout), &block);
        Ok(block[usize::from(spot.lane.0)])
    }

    /// The block of a spot, decoded at least as far as its lane.
    pub fn block(&self, source: &Source, spot: Spot) -> Result<Block, TableError> {
        let address = self.address(spot);
        let bytes = self.record(source, address.record)?;
        Ok(self.decode(address.code(&bytes).ok_or_else(|| source.damaged())?, spot))
    }

    fn decode(&self, code: &[u8], Spot { pair, block, lane }: Spot) -> Block {
        let lanes = self.layout.stored_lanes(pair, block..block + 1).next();
        self.model.decode(lanes.expect("the layout has the block"), code, lane)
    }

    fn address(&self, spot: Spot) -> Address {
        if let Records::Other(address) = &self.records {
            return address(&self.layout, spot);
        }
        let (blocks, number) = (self.layout.blocks_per_pair(), spot.block % record::BLOCKS);
        Address {
            record: spot.pair * record::per_pair(&self.layout) + spot.block / record::BLOCKS,
            number,
            count: record::BLOCKS.min(blocks - (spot.block - number)),
        }
    }

    fn record<'a>(&self, source: &'a Source, number: usize) -> Result<Cow<'a, [u8]>, TableError> {
        let bytes = source.read(self.span(number..number + 1))?;
        if record::matches_checksum(&bytes) { Ok(bytes) } else { Err(source.damaged()) }
    }

    /// Where some records are in the file.
    fn span(&self, records: Range<usize>) -> Range<usize> {
        self.offsets[records.start]..self.offsets[records.end]
    }

    /// Reads every record, and holds it against its checksum.
    pub fn check(&self, source: &Source) -> Result<(), TableError> {
        /// So many records fit the processor's cache.
        const BATCH: usize = 32;
        let records = self.offsets.len() - 1;
        for first in (0..records).step_by(BATCH) {
            let mut batch = first..records.min(first + BATCH);
            let span = self.span(batch.clone());
            let bytes = source.read(span.clone())?;
            if !batch.all(|number| {
                let Range { start, end } = self.span(number..number + 1);
                record::matches_checksum(&bytes[start - span.start..end - span.start])
            }) {
                return Err(source.damaged());
            }
        }
        Ok(())
    }
}
