//! A table's bytes, and what to call them in an error.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::TableError;
use crate::host::{Blob, Host};

pub struct Source {
    pub path: PathBuf,
    pub bytes: Box<dyn Blob>,
}

impl Source {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Source, TableError> {
        let bytes = host.open(path).map_err(|error| read_error(path, error))?;
        Ok(Source { path: path.to_owned(), bytes })
    }

    pub fn read(&self, span: Range<usize>) -> Result<Cow<'_, [u8]>, TableError> {
        // A damaged length must not be taken for a size to allocate.
        if span.end as u64 > self.bytes.size() {
            return Err(TableError::Truncated(self.path.clone()));
        }
        self.bytes.read(span).map_err(|error| read_error(&self.path, error))
    }

    /// The bytes of `span`, if they match the checksum that follows them.
    pub fn read_checked(&self, span: Range<usize>) -> Result<Vec<u8>, TableError> {
        let mut bytes = self.read(span.start..span.end.saturating_add(4))?.into_owned();
        let checksum = bytes.split_off(span.len());
        let matches = crc32fast::hash(&bytes).to_le_bytes()[..] == checksum;
        matches.then_some(bytes).ok_or_else(|| self.damaged())
    }

    pub fn read_u32(&self, start: usize) -> Result<u32, TableError> {
        Ok(u32::from_le_bytes(self.read(start..start + 4)?.as_chunks().0[0]))
    }

    pub fn damaged(&self) -> TableError {
        TableError::Damaged(self.path.clone())
    }
}

/// Appends the checksum of the bytes from `start` on.
pub fn append_checksum(bytes: &mut Vec<u8>, start: usize) {
    bytes.extend(crc32fast::hash(&bytes[start..]).to_le_bytes());
}

fn read_error(path: &Path, source: io::Error) -> TableError {
    match source.kind() {
        io::ErrorKind::UnexpectedEof => TableError::Truncated(path.to_owned()),
        _ => TableError::Unreadable { path: path.to_owned(), source },
    }
}
