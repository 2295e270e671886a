use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;

use positioned_io::{RandomAccessFile, ReadAt};

/// A file that any number of threads read in pieces.
pub struct OpenFile {
    file: RandomAccessFile,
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
        Ok(OpenFile { length: file.metadata()?.len(), file: RandomAccessFile::try_new(file)? })
    }

    pub fn read_span(&self, span: Range<usize>) -> io::Result<Vec<u8>> {
        if span.end as u64 > self.length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut buffer = vec![0; span.len()];
        self.file.read_exact_at(span.start as u64, &mut buffer)?;
        Ok(buffer)
    }
}
