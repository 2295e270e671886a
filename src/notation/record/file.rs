//! Records as the bytes of a file.

use std::path::Path;

use encoding_rs::{SHIFT_JIS, UTF_8};

use super::error::{MAX_BYTES, Unwritable};
use super::format::{self, Format};
use super::omission::{Omission, Omissions};
use super::tree::Record;
use super::{csa, jkf, kif, text};
use crate::variant::Variant;

/// The contents of a file, and what its format could not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordFile {
    /// In the format and the encoding that the file's name asks for.
    pub bytes: Vec<u8>,
    /// Empty if the file holds all of the records.
    pub omissions: Vec<Omission>,
}

/// A file named `path` that holds these games.
pub fn write(records: &[Record], path: &Path) -> Result<RecordFile, Unwritable> {
    let mut lost = Omissions::default();
    let mut each = |write: fn(&Record, &mut Omissions) -> Result<String, Unwritable>| {
        records.iter().map(|record| write(record, &mut lost)).collect::<Result<Vec<_>, _>>()
    };
    let bytes = match Format::of(path) {
        Format::Csa => each(csa::write)?.join("/\n").into_bytes(),
        Format::Jkf => each(jkf::write)?.concat().into_bytes(),
        format => write_kif(records, format, path, &mut lost),
    };
    if bytes.len() > MAX_BYTES {
        return Err(Unwritable::TooLarge);
    }
    Ok(RecordFile { bytes, omissions: lost.0.into_iter().collect() })
}

impl Record {
    /// The bytes of a KIF file named `path`. KIF holds every game.
    pub(crate) fn to_kif_file(&self, path: &Path) -> Vec<u8> {
        write_kif(std::slice::from_ref(self), Format::Kif, path, &mut Omissions::default())
    }

    /// The bytes of a CSA file. A win that CSA has no word for is told as floodgate tells it.
    pub(crate) fn into_csa_file(self) -> Result<Vec<u8>, Unwritable> {
        csa::write_with_summary(self).map(String::into_bytes)
    }
}

/// Shogi gets Shift-JIS where the name asks for it, unless its text would suffer. All else is UTF-8.
fn write_kif(records: &[Record], format: Format, path: &Path, lost: &mut Omissions) -> Vec<u8> {
    let mut write = |encoding| {
        let games = records.iter().map(|record| kif::write(record, format, encoding, lost));
        games.collect::<Vec<_>>().join("\n")
    };
    let is_shogi = |record: &Record| record.game.variant() == Variant::Shogi;
    if format::means_shift_jis(path) && records.iter().all(is_shogi) {
        let written = write(SHIFT_JIS.name());
        let (bytes, ..) = SHIFT_JIS.encode(&written);
        if text::decode(&bytes).is_ok_and(|read| read == written) {
            return bytes.into_owned();
        }
    }
    write(UTF_8.name()).into_bytes()
}
