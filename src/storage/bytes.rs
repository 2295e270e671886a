use std::borrow::Cow;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;

/// Bytes that any number of threads read in pieces, from memory or from a file.
pub enum Bytes {
    Memory(Vec<u8>),
    File { file: File, length: u64 },
}

impl Bytes {
    pub fn open(path: &Path) -> io::Result<Bytes> {
        // Opening a pipe would wait for its writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = File::open(path)?;
        Ok(Bytes::File { length: file.metadata()?.len(), file })
    }

    /// For a file, the length that it had when it was opened.
    pub fn len(&self) -> u64 {
        match self {
            Bytes::Memory(bytes) => bytes.len() as u64,
            Bytes::File { length, .. } => *length,
        }
    }

    pub fn read(&self, span: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        match self {
            _ if span.end as u64 > self.len() => Err(io::ErrorKind::UnexpectedEof.into()),
            Bytes::Memory(bytes) => Ok(Cow::Borrowed(&bytes[span])),
            Bytes::File { file, .. } => {
                let mut buffer = vec![0; span.len()];
                read_at(file, &mut buffer, span.start as u64)?;
                Ok(Cow::Owned(buffer))
            }
        }
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let mut filled = 0;
    while filled < buffer.len() {
        let rest = &mut buffer[filled..];
        match std::os::windows::fs::FileExt::seek_read(file, rest, offset + filled as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => filled += read,
        }
    }
    Ok(())
}
