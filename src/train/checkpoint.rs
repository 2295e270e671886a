//! A fit's state on disk, from which it goes on after a kill.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use super::TrainError;
use crate::storage::{Guard, Output, OutputError};

const MAGIC: [u8; 8] = *b"RAIONFIT";
const VERSION: u32 = 1;

const INTERVAL: Duration = Duration::from_secs(10);

pub struct Checkpoint<'a> {
    output: &'a Output,
    /// Starts the file, and tells this fit from any other.
    header: Vec<u8>,
    saved: Instant,
}

impl<'a> Checkpoint<'a> {
    /// One of another fit is given up, but nothing else.
    pub fn claim(guard: &Guard, path: &Path) -> Result<Output, OutputError> {
        guard.check(path, "a checkpoint", |mut file: File| {
            let mut start = [0; MAGIC.len()];
            file.read_exact(&mut start).is_ok() && start == MAGIC
        })
    }

    /// `fit` is a hash of all that fixes the fit.
    pub fn new(output: &'a Output, fit: u64) -> Self {
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &fit.to_le_bytes()].concat();
        Self { output, header, saved: Instant::now() }
    }

    /// Leaves `state` as it is unless the file is whole, and of the same fit.
    pub fn restore(&self, state: Vec<&mut [u8]>) {
        let read = || fs::read(self.output.path()).ok();
        let bytes = self.output.is_own().then(read).flatten().unwrap_or_default();
        if let Some((contents, checksum)) = bytes.split_last_chunk()
            && crc32fast::hash(contents).to_le_bytes() == *checksum
            && let Some(mut rest) = contents.strip_prefix(&self.header[..])
            && rest.len() == state.iter().map(|piece| piece.len()).sum::<usize>()
        {
            for piece in state {
                piece.copy_from_slice(&rest[..piece.len()]);
                rest = &rest[piece.len()..];
            }
        }
    }

    pub fn is_due(&self) -> bool {
        self.saved.elapsed() >= INTERVAL
    }

    pub fn save(&mut self, state: Vec<&mut [u8]>) -> Result<(), TrainError> {
        let mut bytes = self.header.clone();
        state.into_iter().for_each(|piece| bytes.extend_from_slice(piece));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        self.saved = Instant::now();
        Ok(self.output.write(&bytes)?)
    }
}
