//! Files of JSON Lines, to which one process adds while others read.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::IgnoredAny;

use super::{Output, OutputError};
use crate::encoding::is_utf16;
use crate::notation::MAX_LINE_BYTES;

/// Why nothing can be added to a file. Its caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum AppendError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}", .0.cause)]
    Output(OutputError),
    #[error("another run is writing to this file")]
    Locked,
    #[error("the file was saved as UTF-16; save it as UTF-8 to add games to it")]
    Utf16,
}

/// The only writer of a file, for as long as it lives.
pub struct Appender {
    file: File,
    is_stream: bool,
}

impl Appender {
    /// Opens or makes a file. It changes nothing, unless the contents were given up by force.
    pub fn open(output: &Output) -> Result<Self, AppendError> {
        if output.is_stream() {
            return Ok(Self {
                file: output.append().map_err(AppendError::Output)?,
                is_stream: true,
            });
        }
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let mut appender =
            Self { file: open_alone(&mut options, output.path())?, is_stream: false };
        if output.is_foreign() {
            appender.clear()?;
        }
        let mut mark = Vec::new();
        appender.contents()?.take(2).read_to_end(&mut mark)?;
        if is_utf16(&mark) { Err(AppendError::Utf16) } else { Ok(appender) }
    }

    /// What the file holds, from its start.
    pub fn contents(&self) -> io::Result<Box<dyn Read + '_>> {
        if self.is_stream {
            return Ok(Box::new(io::empty()));
        }
        (&self.file).rewind()?;
        Ok(Box::new(&self.file))
    }

    pub fn clear(&mut self) -> io::Result<()> {
        if self.is_stream { Ok(()) } else { self.file.set_len(0) }
    }

    /// Makes way for a new line: drops the last one if it `is_cut_short`, and ends it otherwise.
    pub fn mend_last_line(&mut self, is_cut_short: bool) -> io::Result<()> {
        if self.is_stream {
            return Ok(());
        }
        if is_cut_short {
            let (offset, tail) = self.tail(2 * MAX_LINE_BYTES as u64)?;
            let kept = tail.trim_ascii_end().iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
            self.file.set_len(offset + kept.map_or(0, |end| end as u64 + 1))?;
        }
        match self.tail(1)?.1[..] {
            [] | [b'\n'] => Ok(()),
            _ => self.file.write_all(b"\n"),
        }
    }

    /// One write, so that a kill leaves at worst one line unfinished.
    pub fn append(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        if self.is_stream {
            return self.file.write_all(&line);
        }
        let end = self.file.seek(SeekFrom::End(0))?;
        // A full disk must not leave half a line for the next to follow.
        self.file.write_all(&line).inspect_err(|_| drop(self.file.set_len(end)))
    }

    /// The last bytes of the file, and where they start.
    fn tail(&mut self, length: u64) -> io::Result<(u64, Vec<u8>)> {
        let (offset, mut tail) = (self.file.metadata()?.len().saturating_sub(length), Vec::new());
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_to_end(&mut tail)?;
        Ok((offset, tail))
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        let _ = self.file.sync_data();
    }
}

/// Whether `line` is the start of a JSON value, and no more, as a kill may leave it.
pub fn is_cut_short(line: &[u8]) -> bool {
    // After a power cut, a line can end in zeros.
    let line = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let runs_out =
        |text: &[u8]| serde_json::from_slice::<IgnoredAny>(text).is_err_and(|error| error.is_eof());
    // The parser calls a number that stops at its sign or its point invalid, not unfinished.
    runs_out(line) || runs_out(&[line, b"0"].concat())
}

/// Some network file systems have no locks, which is no reason to refuse the work.
#[cfg(not(windows))]
fn open_alone(options: &mut OpenOptions, path: &Path) -> Result<File, AppendError> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(AppendError::Locked),
        _ => Ok(file),
    }
}

/// Here a lock would stop readers too, so the file is shared with readers alone.
#[cfg(windows)]
fn open_alone(options: &mut OpenOptions, path: &Path) -> Result<File, AppendError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    options.share_mode(FILE_SHARE_READ).open(path).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => AppendError::Locked,
        _ => error.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Guard;

    #[test]
    fn a_writer_admits_readers_and_no_second_writer() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("lines");
        let output = Guard::new(false).claim(&path, "lines", |_| true).unwrap();
        let mut appender = Appender::open(&output).unwrap();
        appender.append(&[1, 2]).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"[1,2]\n");
        assert!(matches!(Appender::open(&output), Err(AppendError::Locked)));
    }

    #[test]
    fn every_cut_of_a_line_is_known_for_one() {
        let line = r#"{"a":[-1.5e-3,0,true,null],"b":"\u001b\"ラ"}"#.as_bytes();
        for length in 0..line.len() {
            assert!(is_cut_short(&line[..length]), "{length}");
            assert!(is_cut_short(&[&line[..length], &[0; 9]].concat()), "{length}");
        }
        assert!(![line, b"{\"a\":--", b"my notes"].into_iter().any(is_cut_short));
    }
}
