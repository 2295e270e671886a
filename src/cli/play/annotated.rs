//! The file of `raion review --kif`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::notation::record::{MAX_BYTES, Record};
use crate::storage::{Guard, Output, OutputError};

/// A reader may have added to an earlier review, so only an unedited one is replaced.
pub fn claim(guard: &mut Guard, path: &Path, source: &Record) -> Result<Output, OutputError> {
    let is_own = |file: File| {
        let (source, mut old) = (source.to_kif_file(path), Vec::new());
        file.take(MAX_BYTES as u64).read_to_end(&mut old).is_ok()
            && old
                .split_at_checked(old.len().wrapping_sub(last_line(&source, &[]).len()))
                .is_some_and(|(body, line)| line == last_line(&source, body))
    };
    guard.claim(path, "an unedited review of this record", is_own)?.writable()
}

pub fn to_bytes(source: &Record, annotated: &Record, path: &Path) -> Vec<u8> {
    let mut bytes = annotated.to_kif_file(path);
    bytes.extend(last_line(&source.to_kif_file(path), &bytes));
    bytes
}

/// A comment with a version, and a CRC-32 of the reviewed record and of the lines above.
fn last_line(source: &[u8], body: &[u8]) -> Vec<u8> {
    let checksum = crc32fast::hash(&[source, body].concat());
    format!("# raion review 1 {checksum:08x}\n").into_bytes()
}
