//! Appends games to a results file, which may hold those of an earlier run.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::header::FORMAT;
use super::{Cause, Header, Played, Reader, ResultsError};
use crate::notation::MAX_LINE_BYTES;

pub struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Opens the file for this match alone, and shows `recall` each game that it already holds.
    ///
    /// A file that holds games of another match, or anything else, is left as it is.
    pub fn resume(
        path: &Path,
        header: &Header,
        recall: impl FnMut(Played),
    ) -> Result<Self, ResultsError> {
        let fail = |cause: Cause| ResultsError::new(path, cause);
        let mut writer = Self { path: path.to_owned(), file: open_locked(path).map_err(fail)? };
        let has_games = !writer.is_blank().map_err(fail)? && writer.replay(header, recall)?;
        let ready = if has_games { writer.end_last_line() } else { writer.start(header) };
        ready.map(|()| writer).map_err(|error| fail(error.into()))
    }

    pub fn append(&mut self, played: &Played) -> Result<(), ResultsError> {
        self.write_line(played).map_err(|error| ResultsError::new(&self.path, error))
    }

    /// Whether the file holds at most the start of a header.
    fn is_blank(&mut self) -> Result<bool, Cause> {
        let mut start = Vec::new();
        (&self.file).take(MAX_LINE_BYTES as u64).read_to_end(&mut start)?;
        self.file.rewind()?;
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = start[..] {
            return Err(Cause::Utf16);
        }
        let (text, label) = (start.trim_ascii(), format!(r#"{{"format":"{FORMAT}""#));
        let is_ours = text.iter().zip(label.as_bytes()).all(|(byte, expected)| byte == expected);
        Ok(is_ours
            && serde_json::from_slice::<serde::de::IgnoredAny>(text)
                .is_err_and(|error| error.is_eof()))
    }

    /// Says whether the file holds a game.
    fn replay(
        &mut self,
        header: &Header,
        mut recall: impl FnMut(Played),
    ) -> Result<bool, ResultsError> {
        let mut reader = Reader::new(&self.file, &self.path)?;
        let stored = reader.header();
        let other_shard = || Some(format!("it has shard {}, not {}", stored.shard, header.shard));
        let mut difference =
            stored.difference(header).or(other_shard().filter(|_| stored.shard != header.shard));
        let mut has_games = false;
        for played in reader.by_ref() {
            if let Some(reason) = difference.take() {
                return Err(ResultsError::new(&self.path, Cause::OtherMatch(reason)));
            }
            recall(played?);
            has_games = true;
        }
        if reader.is_cut_short() {
            self.drop_last_line().map_err(|error| ResultsError::new(&self.path, error))?;
        }
        Ok(has_games)
    }

    fn start(&mut self, header: &Header) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.write_line(header)
    }

    fn drop_last_line(&self) -> io::Result<()> {
        let (offset, tail) = self.tail(2 * MAX_LINE_BYTES as u64)?;
        let kept = tail.trim_ascii_end().iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        self.file.set_len(offset + kept.map_or(0, |end| end as u64 + 1))
    }

    /// Leaves the cursor at the start of a new line.
    fn end_last_line(&mut self) -> io::Result<()> {
        if self.tail(1)?.1 == b"\n" { Ok(()) } else { self.file.write_all(b"\n") }
    }

    /// The last bytes of the file, and where they start.
    fn tail(&self, length: u64) -> io::Result<(u64, Vec<u8>)> {
        let (mut file, mut tail) = (&self.file, Vec::new());
        let offset = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(length)))?;
        file.read_to_end(&mut tail)?;
        Ok((offset, tail))
    }

    /// One write, so that a kill leaves at worst one line unfinished.
    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        let end = self.file.stream_position()?;
        self.file.write_all(&line).inspect_err(|_| {
            // A full disk must not leave half a line for the next game to follow.
            let _ = self.file.set_len(end).and(self.file.seek(SeekFrom::Start(end)));
        })
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.file.sync_data();
    }
}

/// Some network file systems have no locks, which is no reason to refuse a match.
fn open_locked(path: &Path) -> Result<File, Cause> {
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(Cause::NotAFile);
    }
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Cause::Locked),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
