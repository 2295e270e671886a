//! A file whose format is not yet known, which may be a pipe.

use std::io::{self, Cursor, Read};

use thiserror::Error;

use super::error::{MAX_BYTES, RecordError};
use super::tree::Record;
use super::{pgn, text};
use crate::encoding;
use crate::notation::{LineError, Lines};
use crate::variant::Variant;

#[derive(Debug, Error)]
pub enum SourceError {
    #[error("line {0}: {1}")]
    Line(usize, LineError),
    #[error(transparent)]
    Record(#[from] RecordError),
}

pub struct Source<'a> {
    /// The whole file, or enough to show that it is past the limit for a record.
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

impl<'a> Source<'a> {
    pub fn new(mut file: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        file.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut head)?;
        Ok(Self { head, rest: Box::new(file) })
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub fn is_large(&self) -> bool {
        self.head.len() > MAX_BYTES
    }

    /// Enough of the text to tell its format.
    pub fn preview(&self) -> String {
        const BYTES: usize = 1 << 16;
        encoding::decode(&self.head[..self.head.len().min(BYTES)]).text.replace('\r', "\n")
    }

    pub fn into_reader(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    /// Gives `take` the games. PGN is streamed, so it alone may be of any size.
    pub fn with_records<T>(
        self,
        variant: Option<Variant>,
        take: impl FnOnce(&mut dyn Iterator<Item = Result<Record, SourceError>>) -> T,
    ) -> Result<T, RecordError> {
        if self.is_large() && pgn::is_pgn(&self.preview()) {
            let lines = (1..).zip(Lines::of_file(self.into_reader()));
            let lines =
                lines.map(|(number, line)| line.map_err(|it| SourceError::Line(number, it)));
            return Ok(take(&mut pgn::read(lines, variant)));
        }
        let text = text::decode(&self.head)?;
        Ok(take(&mut super::parse(&text, variant).map(|record| Ok(record?))))
    }
}
