//! The table file, which docs/solver.md describes byte by byte.
//!
//! A probe reads the one record that it needs and checks it. The system's page cache is thus the
//! only copy of a table, and a file that changes under a running engine gives an error, where a
//! mapped one would give a wrong answer or a crash.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::axes::Axes;
use super::decoded::{Decoded, Memory};
use super::header::{self, Distances, Header};
use super::lanes::Block;
use super::layout::Layout;
use super::model::Model;
use super::part::Part;
use super::source::{Source, append_checksum};
use super::spot::Spot;
use super::{TableError, TableId, version_1};
use crate::host::{Blob, Host};
use crate::types::Color;

/// A larger file would take too long to read whenever it is opened.
const CHECKED_BYTES: usize = 128 << 20;

/// The exact values of one game with one material.
pub struct Table {
    id: TableId,
    /// As in [`TableId::parts`].
    parts: Vec<Part>,
    pub(super) source: Source,
}

/// What the solver has made of one of [`TableId::parts`].
pub struct CodedPart {
    pub distances: Distances,
    pub model: Model,
    /// For each pair of kings, the length of each record, and the records end to end.
    pub records: Vec<(Vec<u32>, Vec<u8>)>,
}

impl Table {
    /// A table in memory.
    pub fn assemble(id: TableId, parts: Vec<CodedPart>) -> Result<Table, TableError> {
        let distances = parts.iter().map(|part| part.distances.clone()).collect();
        let mut bytes = Header { id, fingerprint: id.fingerprint(), parts: distances }.to_bytes();
        for CodedPart { model, records, .. } in parts {
            let start = bytes.len();
            bytes.extend(model.bounds().iter().flat_map(|bound| bound.to_le_bytes()));
            let lengths = records.iter().flat_map(|(lengths, _)| lengths);
            bytes.extend(lengths.flat_map(|length| length.to_le_bytes()));
            append_checksum(&mut bytes, start);
            bytes.reserve_exact(records.iter().map(|(_, coded)| coded.len()).sum());
            records.into_iter().for_each(|(_, coded)| bytes.extend(coded));
        }
        Table::from_blob(Box::new(bytes), id.file_name().as_ref())
    }

    /// Opens a file and checks it: all of it, unless it is large. Each probe checks what it reads.
    pub fn open(host: &dyn Host, path: &Path) -> Result<Table, TableError> {
        Table::read(Source::open(host, path)?)
    }

    /// As [`Table::open`], for bytes that errors call `path`.
    pub fn from_blob(bytes: Box<dyn Blob>, path: &Path) -> Result<Table, TableError> {
        Table::read(Source { path: path.to_owned(), bytes })
    }

    /// What a file solves, by its first bytes alone.
    pub fn peek(host: &dyn Host, path: &Path) -> Result<TableId, TableError> {
        let source = Source::open(host, path)?;
        match header::version(&source)? {
            1 => version_1::read_id(&source),
            _ => Ok(Header::read(&source)?.0.id),
        }
    }

    fn read(source: Source) -> Result<Table, TableError> {
        let (id, parts) = match header::version(&source)? {
            1 => {
                let id = version_1::read_id(&source)?;
                (id, vec![version_1::read_part(&source, id)?])
            }
            _ => read_parts(&source)?,
        };
        let table = Table { id, parts, source };
        if table.source.bytes.size() > table.size() as u64 {
            return Err(table.source.damaged());
        } else if table.source.bytes.size() < table.size() as u64 {
            return Err(TableError::Truncated(table.source.path));
        } else if table.size() <= CHECKED_BYTES {
            table.check_records()?;
        }
        Ok(table)
    }

    /// Holds a file against its checksums that was too large for that when it was opened.
    pub fn check_if_large(&self) -> Result<(), TableError> {
        if self.size() > CHECKED_BYTES { self.check_records() } else { Ok(()) }
    }

    fn check_records(&self) -> Result<(), TableError> {
        self.parts.iter().try_for_each(|part| part.check(&self.source))
    }

    pub fn id(&self) -> TableId {
        self.id
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// The length of its file.
    pub fn size(&self) -> usize {
        self.parts.last().map_or(0, Part::end)
    }

    /// The contents of its file.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, TableError> {
        self.source.read(0..self.size())
    }

    /// The plies of the longest win in any position, reachable or not, if the file tells.
    pub fn longest_win(&self) -> Option<u16> {
        self.parts.iter().filter_map(|part| part.distances.longest_win).max()
    }

    /// Refuses to stand in for a table whose positions it lacks.
    pub fn expect(&self, wanted: TableId) -> Result<(), TableError> {
        if self.id.covers(wanted) {
            return Ok(());
        }
        let (mut found, wanted) = (self.id.to_string(), wanted.to_string());
        if found == wanted {
            found += " under other rules";
        }
        Err(TableError::WrongTable { path: self.source.path.clone(), found, wanted })
    }

    /// From now on each block is decoded once and kept, which makes many probes several times as
    /// fast. Only the first call asks `allocate` for that many words, and it may refuse.
    pub fn keep_decoded_blocks(&self, allocate: impl Fn(usize) -> Option<Memory>) {
        for Part { layout, offsets, decoded, .. } in &self.parts {
            decoded.get_or_init(|| Decoded::new(layout.block_count(), offsets.len(), &allocate));
        }
    }

    /// The players whose positions the table tells apart.
    pub fn movers(&self) -> &'static [Color] {
        &Color::ALL[..self.parts.len()]
    }

    pub fn layout(&self, mover: Color) -> &Layout {
        &self.part(mover).layout
    }

    pub fn distances(&self, mover: Color) -> &Distances {
        &self.part(mover).distances
    }

    /// The entries of a spot's block, at least as far as its lane.
    pub fn block(&self, mover: Color, spot: Spot) -> Result<Block, TableError> {
        self.part(mover).block(&self.source, spot)
    }

    #[inline]
    pub(super) fn part(&self, mover: Color) -> &Part {
        self.parts.get(mover as usize).unwrap_or(&self.parts[0])
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.id)
    }
}

fn read_parts(source: &Source) -> Result<(TableId, Vec<Part>), TableError> {
    let (Header { id, parts: distances, .. }, start) = Header::read(source)?;
    let mut parts = Vec::<Part>::new();
    for (rules, distances) in id.parts().iter().zip(distances) {
        let axes = Axes::of(rules, id.material).ok_or_else(|| source.damaged())?;
        let start = parts.last().map_or(start, Part::end);
        parts.push(Part::read(source, start, Layout::new(rules, axes), distances)?);
    }
    Ok((id, parts))
}
