//! Lines of text from a pipe or a file, in bounded memory, however they were saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use thiserror::Error;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How much of a refused line is kept: enough to tell which command it was.
const HEAD_BYTES: usize = 64;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why a line cannot be read. The lines after it still can, unless the cause is `Io`.
#[derive(Debug, Error)]
pub enum LineError {
    #[error("the line is longer than 1 MiB")]
    TooLong { head: String },
    #[error("the line is not UTF-8 (byte {position})")]
    NotUtf8 { head: String, position: usize },
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
}

impl LineError {
    /// The start of the refused line.
    pub fn head(&self) -> &str {
        match self {
            Self::TooLong { head } | Self::NotUtf8 { head, .. } => head,
            Self::Io(_) => "",
        }
    }
}

/// Yields each line, blank ones too, without surrounding space or byte-order marks.
///
/// A line ends with LF, CRLF or CR. The text is UTF-8, or UTF-16 with a byte-order mark.
pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    is_at_start: bool,
    follows_carriage_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = Box::new(BufReader::new(source));
        Self { source, is_at_start: true, follows_carriage_return: false }
    }

    /// The mark alone could be stray bytes, so an ASCII character must follow it.
    fn decode_if_utf16(&mut self) -> io::Result<()> {
        if let [0xff, 0xfe, 1..0x80, 0, _, 0, ..] | [0xfe, 0xff, 0, 1..0x80, 0, ..] =
            self.source.fill_buf()?
        {
            let encoded = std::mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = Box::new(BufReader::new(DecodeReaderBytes::new(encoded)));
        }
        Ok(())
    }

    /// The next line's bytes, cut one past the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_at_start) {
            self.decode_if_utf16()?;
        }
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                buffer => buffer?,
            };
            if std::mem::take(&mut self.follows_carriage_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length.min(MAX_LINE_BYTES + 1 - line.len())]);
            self.follows_carriage_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_bytes() {
            Ok(bytes) => bytes.map(|bytes| decode(&bytes)),
            Err(error) => {
                self.source = Box::new(io::empty());
                Some(Err(error.into()))
            }
        }
    }
}

fn decode(bytes: &[u8]) -> Result<String, LineError> {
    let head = || {
        let start = bytes.trim_ascii_start();
        trim(&String::from_utf8_lossy(&start[..start.len().min(HEAD_BYTES)]))
    };
    if bytes.len() > MAX_LINE_BYTES {
        return Err(LineError::TooLong { head: head() });
    }
    let fault = |position| LineError::NotUtf8 { head: head(), position };
    str::from_utf8(bytes).map(trim).map_err(|error| fault(error.valid_up_to() + 1))
}

/// Control-Z is how DOS programs end a file.
fn trim(line: &str) -> String {
    let is_padding =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, BYTE_ORDER_MARK | '\x1a');
    line.trim_matches(is_padding).to_owned()
}
