//! Lines of text from a pipe or a file, in bounded memory, however they were saved.

use std::io::{self, BufRead, BufReader, Read};

use thiserror::Error;

use crate::encoding::{self, Decoded};

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line that has not ended after so many bytes is taken to be endless.
const MAX_SKIPPED_BYTES: usize = 1 << 30;

/// How much of a refused line is kept: enough to tell which command it was.
const HEAD_BYTES: usize = 64;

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
/// A line ends with LF, CRLF or CR. One that is too long is refused at once, and its rest is
/// skipped only if another is asked for.
pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    decode: fn(&[u8]) -> Result<String, LineError>,
    is_at_start: bool,
    follows_carriage_return: bool,
    is_within_line: bool,
}

impl<'a> Lines<'a> {
    /// The lines of a protocol, each in any encoding. A damaged one is refused.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(BufReader::new(source)),
            decode: decode_whole,
            is_at_start: true,
            follows_carriage_return: false,
            is_within_line: false,
        }
    }

    /// The lines of a file in any encoding. Each is decoded by itself, since the file may have
    /// been joined from several, or added to after an editor saved it.
    pub fn of_file(source: impl Read + 'a) -> Self {
        Self { decode: |bytes| Ok(trim(&encoding::decode(bytes).text)), ..Self::new(source) }
    }

    /// The next line's bytes, cut one past the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_at_start) {
            let source = std::mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = encoding::ascii_compatible(source)?;
        }
        if self.is_within_line {
            self.read_line(MAX_SKIPPED_BYTES, |_| ())?;
        }
        if self.is_within_line {
            return Err(io::Error::other("a line has not ended after 1 GiB"));
        }
        let mut line = Vec::new();
        let has_more = self.read_line(MAX_LINE_BYTES + 1, |part| line.extend_from_slice(part))?;
        Ok((has_more || !line.is_empty()).then_some(line))
    }

    /// Gives `take` the rest of the line, up to `most` bytes. False at the end of the input.
    fn read_line(&mut self, mut most: usize, mut take: impl FnMut(&[u8])) -> io::Result<bool> {
        self.is_within_line = false;
        while most > 0 {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(false),
                buffer => buffer?,
            };
            if std::mem::take(&mut self.follows_carriage_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(most)];
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            take(&buffer[..length]);
            most -= length;
            self.follows_carriage_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
        self.is_within_line = true;
        Ok(true)
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_bytes() {
            Ok(Some(bytes)) if bytes.len() > MAX_LINE_BYTES => {
                Some(Err(LineError::TooLong { head: head(&bytes) }))
            }
            Ok(bytes) => bytes.map(|bytes| (self.decode)(&bytes)),
            Err(error) => {
                *self = Self::new(io::empty());
                Some(Err(error.into()))
            }
        }
    }
}

fn decode_whole(bytes: &[u8]) -> Result<String, LineError> {
    let Decoded { text, has_errors } = encoding::decode(bytes);
    if has_errors {
        let valid = bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
        return Err(LineError::NotUtf8 { head: head(bytes), position: valid + 1 });
    }
    Ok(trim(&text))
}

fn head(bytes: &[u8]) -> String {
    let start = bytes.trim_ascii_start();
    trim(&encoding::decode_utf8(&start[..start.len().min(HEAD_BYTES)]).text)
}

/// Control-Z is how DOS programs end a file.
fn trim(line: &str) -> String {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\x1a').to_owned()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, SHIFT_JIS};

    use super::*;

    #[test]
    fn a_file_may_be_joined_from_files_in_different_encodings() {
        let (line, marked) = ("先手のライオン\r\n", "\u{feff}先手のライオン\n".as_bytes());
        let parts = [marked, &SHIFT_JIS.encode(line).0, marked, &EUC_JP.encode(line).0];
        let lines: Result<Vec<_>, _> = Lines::of_file(&parts.concat()[..]).collect();
        assert_eq!(lines.unwrap(), [line.trim(); 4]);
    }

    #[test]
    fn a_path_from_a_japanese_gui_is_read() {
        for path in [
            r"C:\将棋\raion.nnue",
            r"C:\Users\山田\デスクトップ\評価関数\raion.nnue",
            r"D:\ソフト\表.tb",
            r"どうぶつ.ini",
            r"C:\Users\林\a.ini",
            r"C:\ｼｮｳｷﾞ\定跡.ini",
        ] {
            let line = format!("setoption name EvalFile value {path}");
            assert_eq!(Lines::new(&*SHIFT_JIS.encode(&line).0).next().unwrap().unwrap(), line);
        }
    }

    #[test]
    fn the_lines_after_one_that_is_too_long_are_read() {
        for excess in [0, 1, 2, 3 * MAX_LINE_BYTES] {
            for end in ["\n", "\r\n", "\r"] {
                let text = format!("{}{end}next{end}", "x".repeat(MAX_LINE_BYTES + excess));
                let lengths = Lines::new(text.as_bytes()).map(|line| Some(line.ok()?.len()));
                let first = (excess == 0).then_some(MAX_LINE_BYTES);
                assert_eq!(lengths.collect::<Vec<_>>(), [first, Some(4)]);
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused_and_then_ends_the_input() {
        let mut source = io::repeat(b'x').take(u64::MAX);
        assert!(matches!(Lines::new(&mut source).next(), Some(Err(LineError::TooLong { .. }))));
        assert!(u64::MAX - source.limit() < 2 * MAX_LINE_BYTES as u64);

        let lines: Vec<_> = Lines::new(io::repeat(0)).collect();
        assert!(matches!(lines[..], [Err(LineError::TooLong { .. }), Err(LineError::Io(_))]));
    }
}
