//! The file of `raion review --kif`.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::notation::record::{Record, RecordFile};
use crate::storage::Guard;

/// Only the same file is replaced, since a reader may have added to an earlier one.
pub fn write(guard: &mut Guard, path: &Path, record: Record) -> Result<(), Box<dyn Error>> {
    let RecordFile { bytes, omissions } = RecordFile::new(&[record], path)?;
    let is_same = |file: File| {
        let mut old = Vec::new();
        file.take(bytes.len() as u64 + 1).read_to_end(&mut old).is_ok() && old == bytes
    };
    let out = guard.claim(path, "this very review", is_same)?;
    omissions.iter().for_each(|omission| log::warn!("the format of {out} cannot hold {omission}"));
    Ok(out.write(&bytes)?)
}
