//! The table file, which docs/tablebase.md describes byte by byte.
//!
//! A probe reads the one slice that it needs and checks it. The system's page cache is thus the
//! only copy of a table, and a file that changes under a running engine gives an error, where a
//! mapped one would give a wrong answer or a crash.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::coded_slice::CodedSlice;
use super::decoded::{Decoded, Memory};
use super::header::{HEADER_BYTES, MAGIC, VERSION};
use super::layout::Layout;
use super::model::{Block, Model};
use super::pieces::Lane;
use super::spot::Spot;
use super::{TableError, TableId};
use crate::host::{Blob, Host};

/// The exact values of one game with one material.
pub struct Table {
    id: TableId,
    layout: Layout,
    model: Model,
    /// Where each slice starts, and where the file ends.
    offsets: Vec<u32>,
    source: Source,
    decoded: OnceLock<Option<Decoded>>,
}

impl Table {
    /// A table in memory, from the bytes of each slice.
    pub fn assemble(id: TableId, model: Model, slices: Vec<Vec<u8>>) -> Table {
        let start = HEADER_BYTES + 2 * model.bounds().len() + 4 * (slices.len() + 1) + 4;
        let mut offsets = vec![start as u32];
        let mut end = start;
        for coded in &slices {
            end += coded.len();
            offsets.push(end as u32);
        }
        let mut bytes = Vec::with_capacity(end);
        bytes.extend(MAGIC);
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(id.to_bytes());
        bytes.extend(u32::from(model.longest()).to_le_bytes());
        bytes.extend(model.bounds().iter().flat_map(|bound| bound.to_le_bytes()));
        bytes.extend(offsets.iter().flat_map(|offset| offset.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        slices.into_iter().for_each(|coded| bytes.extend(coded));
        let source = Source { path: id.file_name().into(), bytes: Box::new(bytes) };
        Table {
            id,
            layout: Layout::new(id.material),
            model,
            offsets,
            source,
            decoded: OnceLock::new(),
        }
    }

    /// Opens a file and checks all of it, which takes a few milliseconds.
    pub fn open(host: &dyn Host, path: &Path) -> Result<Table, TableError> {
        Table::from_blob(host.open(path).map_err(|error| read_error(path, error))?, path)
    }

    /// As [`Table::open`], for bytes that errors call `path`.
    pub fn from_blob(bytes: Box<dyn Blob>, path: &Path) -> Result<Table, TableError> {
        let source = Source { path: path.to_owned(), bytes };
        let (id, longest) = source.header()?;
        let layout = Layout::new(id.material);
        let (model, offsets) = source.directory(longest, layout.slices.len())?;
        let table = Table { id, layout, model, offsets, source, decoded: OnceLock::new() };
        table.check_slices()?;
        Ok(table)
    }

    pub fn id(&self) -> TableId {
        self.id
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// The length of its file.
    pub fn size(&self) -> usize {
        self.span(0..self.layout.slices.len()).end
    }

    /// The contents of its file.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, TableError> {
        self.source.read(0..self.size())
    }

    /// Refuses to stand in for any other table.
    pub fn expect(&self, wanted: TableId) -> Result<(), TableError> {
        if self.id == wanted {
            return Ok(());
        }
        let (found, wanted) = (self.id.to_string(), wanted.to_string());
        Err(TableError::WrongTable { path: self.source.path.clone(), found, wanted })
    }

    /// From now on each block is decoded once and kept, which makes many probes several times as
    /// fast. Only the first call asks `allocate` for that many words, and it may refuse.
    pub fn keep_decoded_blocks(&self, allocate: impl FnOnce(usize) -> Option<Memory>) {
        self.decoded.get_or_init(|| Decoded::new(&self.layout, allocate));
    }

    /// Asks the memory for an entry that will soon be needed.
    #[inline]
    pub(super) fn prefetch(&self, spot: Spot) {
        if let Some(Some(decoded)) = self.decoded.get() {
            decoded.prefetch(spot.number(&self.layout));
        }
    }

    /// The entry of a position in which the mover cannot capture the lion.
    #[inline]
    pub(super) fn entry(&self, spot: Spot) -> Result<u8, TableError> {
        let slice = || spot.pair * self.layout.slices_per_pair() + spot.slice;
        let Some(Some(decoded)) = self.decoded.get() else { return self.read_entry(slice(), spot) };
        decoded
            .get(spot.number(&self.layout))
            .map_or_else(|| self.keep_entry(decoded, slice(), spot), Ok)
    }

    fn keep_entry(&self, decoded: &Decoded, slice: usize, spot: Spot) -> Result<u8, TableError> {
        let bytes = match decoded.slices[slice].get() {
            Some(bytes) => bytes,
            None => {
                let bytes = self.source.read(self.span(slice..slice + 1))?;
                self.checked(slice, &bytes)?;
                decoded.slices[slice].get_or_init(|| bytes.into())
            }
        };
        let coded =
            CodedSlice::new(bytes, self.block_count(slice)).ok_or_else(|| self.source.damaged())?;
        let block = self.block(slice, &coded, spot.arrangement, Lane(u8::MAX))?;
        decoded.keep(spot.number(&self.layout), &block);
        Ok(block[usize::from(spot.lane.0)])
    }

    fn read_entry(&self, slice: usize, spot: Spot) -> Result<u8, TableError> {
        let bytes = self.source.read(self.span(slice..slice + 1))?;
        let block =
            self.block(slice, &self.checked(slice, &bytes)?, spot.arrangement, spot.lane)?;
        Ok(block[usize::from(spot.lane.0)])
    }

    /// All entries of one of the layout's slices.
    pub fn blocks(&self, slice: usize) -> Result<Vec<Block>, TableError> {
        let bytes = self.source.read(self.span(slice..slice + 1))?;
        let coded = self.checked(slice, &bytes)?;
        let arrangements = 0..self.block_count(slice);
        arrangements.map(|number| self.block(slice, &coded, number, Lane(u8::MAX))).collect()
    }

    fn block(
        &self,
        slice: usize,
        coded: &CodedSlice,
        number: usize,
        last: Lane,
    ) -> Result<Block, TableError> {
        let slice = &self.layout.slices[slice];
        let lanes = self.layout.arrangements(slice.slots())[number].unguarded(&slice.capture());
        let bytes = coded.block(number).ok_or_else(|| self.source.damaged())?;
        Ok(self.model.decode(lanes, bytes, last))
    }

    fn checked<'a>(&self, slice: usize, bytes: &'a [u8]) -> Result<CodedSlice<'a>, TableError> {
        CodedSlice::check(bytes, self.block_count(slice)).ok_or_else(|| self.source.damaged())
    }

    fn block_count(&self, slice: usize) -> usize {
        self.layout.blocks(&self.layout.slices[slice]).len()
    }

    /// Where some slices are in the file.
    fn span(&self, slices: Range<usize>) -> Range<usize> {
        self.offsets[slices.start] as usize..self.offsets[slices.end] as usize
    }

    fn check_slices(&self) -> Result<(), TableError> {
        /// So many slices fit the processor's cache.
        const BATCH: usize = 32;
        let slices = self.layout.slices.len();
        for first in (0..slices).step_by(BATCH) {
            let batch = first..slices.min(first + BATCH);
            let span = self.span(batch.clone());
            let bytes = self.source.read(span.clone())?;
            for slice in batch {
                let Range { start, end } = self.span(slice..slice + 1);
                self.checked(slice, &bytes[start - span.start..end - span.start])?;
            }
        }
        if self.source.bytes.size() == self.size() as u64 {
            Ok(())
        } else {
            Err(self.source.damaged())
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.id)
    }
}

/// A table's bytes, and what to call them in an error.
struct Source {
    path: PathBuf,
    bytes: Box<dyn Blob>,
}

impl Source {
    fn read(&self, span: Range<usize>) -> Result<Cow<'_, [u8]>, TableError> {
        self.bytes.read(span).map_err(|error| read_error(&self.path, error))
    }

    fn damaged(&self) -> TableError {
        TableError::Damaged(self.path.clone())
    }

    /// What the table solves, and its largest entry.
    fn header(&self) -> Result<(TableId, u8), TableError> {
        let start = self.read(0..self.bytes.size().min(MAGIC.len() as u64) as usize)?;
        if !MAGIC.starts_with(&start) {
            return Err(TableError::NotATable(self.path.clone()));
        }
        let header = self.read(MAGIC.len()..HEADER_BYTES)?;
        let &[version, id, longest] = header.as_chunks().0 else { return Err(self.damaged()) };
        match u32::from_le_bytes(version) {
            VERSION => {}
            other => return Err(TableError::Version(self.path.clone(), other)),
        }
        let longest = u8::try_from(u32::from_le_bytes(longest)).ok();
        TableId::from_bytes(id).zip(longest).ok_or_else(|| self.damaged())
    }

    /// The model and the offsets, once they and the header match their checksum.
    fn directory(&self, longest: u8, slices: usize) -> Result<(Model, Vec<u32>), TableError> {
        let model_end = HEADER_BYTES + 2 * Model::length(longest);
        let offsets_end = model_end + 4 * (slices + 1);
        let bytes = self.read(0..offsets_end + 4)?;
        if crc32fast::hash(&bytes[..offsets_end]).to_le_bytes() != bytes[offsets_end..] {
            return Err(self.damaged());
        }
        let bounds = bytes[HEADER_BYTES..model_end].as_chunks().0.iter().copied();
        let model = Model::from_bounds(bounds.map(u16::from_le_bytes).collect());
        let offsets = bytes[model_end..offsets_end].as_chunks().0.iter().copied();
        let offsets: Vec<_> = offsets.map(u32::from_le_bytes).collect();
        model.filter(|_| offsets.is_sorted()).zip(Some(offsets)).ok_or_else(|| self.damaged())
    }
}

fn read_error(path: &Path, source: io::Error) -> TableError {
    match source.kind() {
        io::ErrorKind::UnexpectedEof => TableError::Truncated(path.to_owned()),
        _ => TableError::Unreadable { path: path.to_owned(), source },
    }
}
