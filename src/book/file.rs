//! Finds a position in a book's file by bisection, so that its size does not matter.

use std::io::{self, Read};
use std::path::Path;

use thiserror::Error;

use super::format::{self, Entry, HEADER};
use crate::host::{Blob, Host};
use crate::notation::{LineError, Lines};

/// A file up to this size is sorted in memory, so it may be in any order.
const SMALL_BYTES: u64 = 4 << 20;

/// So is a larger one that is out of order, up to this size.
const MAX_UNSORTED_BYTES: u64 = 1 << 30;

/// At so many places a larger file's order is checked.
const SAMPLES: u64 = 256;

/// Bisection ends at a span of this size, which is read from its start.
const SPAN_BYTES: u64 = 4096;

pub struct BookFile(Box<dyn Blob>);

/// Why a book cannot be used.
#[derive(Debug, Error)]
pub enum BookError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a book: it starts with neither {HEADER} nor an sfen line")]
    NotABook,
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("it is not sorted by SFEN, which a book of over 1 GiB must be")]
    Unsorted,
}

impl BookFile {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Self, BookError> {
        let file = Self(host.open(path)?);
        let is_remark = |line: &String| format::is_comment(line) && !line.starts_with(HEADER);
        let first = file.lines_from(0).find(|line| !line.as_ref().is_ok_and(is_remark));
        let is_start = |line: &String| line.starts_with(HEADER) || format::sfen_of(line).is_some();
        if !first.is_some_and(|line| line.as_ref().is_ok_and(is_start)) {
            return Err(BookError::NotABook);
        }
        match file.0.size() {
            size if size > SMALL_BYTES && file.seems_sorted()? => Ok(file),
            ..=MAX_UNSORTED_BYTES => file.sorted(),
            _ => Err(BookError::Unsorted),
        }
    }

    /// The entries with this board and turn.
    pub fn find(&self, key: &str) -> Result<Vec<Entry>, BookError> {
        let (mut before, mut after) = (0, self.0.size());
        while after - before > SPAN_BYTES {
            let middle = before.midpoint(after);
            match self.next_key(middle)? {
                Some(found) if *found < *key => before = middle,
                _ => after = middle,
            }
        }
        let mut found = Vec::new();
        for entry in self.entries_from(before) {
            let entry = entry?;
            match format::key(&entry.sfen).cmp(key) {
                std::cmp::Ordering::Less => {}
                std::cmp::Ordering::Equal => found.push(entry),
                std::cmp::Ordering::Greater => break,
            }
        }
        Ok(found)
    }

    pub fn entries_from(&self, offset: u64) -> impl Iterator<Item = Result<Entry, LineError>> {
        format::entries(self.lines_from(offset))
    }

    /// The end is read whole, since that is where people add to a book.
    fn seems_sorted(&self) -> Result<bool, BookError> {
        let end = self.0.size() - SMALL_BYTES / 4;
        let samples = (0..SAMPLES).map(|sample| self.next_key(end / SAMPLES * sample));
        let last = self.entries_from(end).map(|entry| Ok(Some(format::key(&entry?.sfen).into())));
        let keys = samples.chain(last).collect::<Result<Vec<_>, LineError>>()?;
        // UTF-16 shows no entry from the middle on.
        Ok(keys.iter().all(Option::is_some) && keys.is_sorted())
    }

    fn sorted(&self) -> Result<Self, BookError> {
        let written = self.entries_from(0).map(|entry| Ok(entry?.to_string().into_boxed_str()));
        let mut entries = written.collect::<Result<Vec<_>, LineError>>()?;
        entries.sort_unstable();
        Ok(Self(Box::new(entries.concat().into_bytes())))
    }

    fn next_key(&self, offset: u64) -> Result<Option<String>, LineError> {
        let key = |line: String| format::sfen_of(&line).map(|sfen| format::key(sfen).into());
        self.lines_from(offset).find_map(|line| line.map(key).transpose()).transpose()
    }

    /// The lines that start after `offset`, or from 0 all of them.
    fn lines_from(&self, offset: u64) -> impl Iterator<Item = Result<String, LineError>> {
        Lines::of_file(Reader { blob: &*self.0, offset }).skip(usize::from(offset > 0))
    }
}

struct Reader<'a> {
    blob: &'a dyn Blob,
    offset: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (self.blob.size() - self.offset).min(buffer.len() as u64) as usize;
        let start = self.offset as usize;
        buffer[..length].copy_from_slice(&self.blob.read(start..start + length)?);
        self.offset += length as u64;
        Ok(length)
    }
}
