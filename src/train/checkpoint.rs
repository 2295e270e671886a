//! A fit's state on disk, from which it goes on after a kill.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{TrainError, save};

/// With the version.
const MAGIC: &[u8] = b"RAIONFIT\x01\0\0\0";

const INTERVAL: Duration = Duration::from_secs(10);

pub struct Checkpoint {
    path: PathBuf,
    /// Starts the file, and tells this fit from any other.
    header: Vec<u8>,
    saved: Instant,
}

impl Checkpoint {
    /// `fit` is a hash of all that fixes the fit.
    pub fn new(path: PathBuf, fit: u64) -> Self {
        Self { path, header: [MAGIC, &fit.to_le_bytes()].concat(), saved: Instant::now() }
    }

    /// Leaves `state` as it is unless the file is whole, and of the same fit.
    pub fn restore(&self, state: Vec<&mut [u8]>) {
        let bytes = fs::read(&self.path).unwrap_or_default();
        if let Some((contents, seal)) = bytes.split_last_chunk()
            && crc32fast::hash(contents).to_le_bytes() == *seal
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
        save(&self.path, &bytes)
    }
}
