use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;

/// A file that any number of threads read in pieces.
pub struct OpenFile {
    file: File,
    /// As it was when the file was opened.
    pub length: u64,
}

impl OpenFile {
    pub fn open(path: &Path) -> io::Result<OpenFile> {
        // Opening a pipe would wait for its writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = File::open(path)?;
        Ok(OpenFile { length: file.metadata()?.len(), file })
    }

    pub fn read_span(&self, span: Range<usize>) -> io::Result<Vec<u8>> {
        if span.end as u64 > self.length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut buffer = vec![0; span.len()];
        read_at(&self.file, &mut buffer, span.start as u64)?;
        Ok(buffer)
    }
}

#[cfg(unix)]
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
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
