//! Games that wait on disk to be exported, so that memory need not hold them.

use std::io;
use std::path::Path;

use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use crate::arena::results::Played;
use crate::notation::record::Record;
use crate::storage::scratch_file;
use crate::variant::Variant;

/// A results file cannot take its place, for that may be a pipe, or change meanwhile.
pub struct Spool {
    /// Each game as JSON, after its length.
    file: RandomAccessFile,
    length: u64,
}

impl Spool {
    pub fn beside(neighbour: &Path) -> io::Result<Self> {
        let file = scratch_file(neighbour).and_then(RandomAccessFile::try_new).map_err(explain)?;
        Ok(Self { file, length: 0 })
    }

    /// Returns the game's offset.
    pub fn push(&mut self, played: &Played) -> io::Result<u64> {
        let json = serde_json::to_vec(played)?;
        let entry = [&json.len().to_ne_bytes()[..], &json].concat();
        self.file.write_all_at(self.length, &entry).map_err(explain)?;
        self.length += entry.len() as u64;
        Ok(self.length - entry.len() as u64)
    }

    pub fn get(&self, offset: u64, variant: Variant) -> io::Result<(Played, Record)> {
        let mut length = [0; size_of::<usize>()];
        self.file.read_exact_at(offset, &mut length)?;
        let mut json = vec![0; usize::from_ne_bytes(length)];
        self.file.read_exact_at(offset + length.len() as u64, &mut json)?;
        let played: Played = serde_json::from_slice(&json)?;
        let record = played.to_record(variant).map_err(io::Error::other)?;
        Ok((played, record))
    }
}

fn explain(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot keep the games on disk: {error}"))
}
