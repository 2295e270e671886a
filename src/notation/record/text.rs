//! From a file's bytes to its lines, however it was saved.

use super::error::{Fault, MAX_BYTES, RecordError};
use crate::encoding::{self, Decoded};

/// A line's number from 1, and its text.
pub type Line<'a> = (usize, &'a str);

/// The text of a file, with LF after each line.
pub fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let Decoded { text, has_errors } = encoding::decode(bytes);
    if has_errors {
        // Damage misleads the guess, so the message has the line that UTF-8 gets to, if that is later.
        let line =
            first_damaged_line(&text).max(first_damaged_line(&encoding::decode_utf8(bytes).text));
        return Err(Fault::Encoding.at(line));
    }
    Ok(with_line_feeds(&text))
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn first_damaged_line(text: &str) -> usize {
    let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    with_line_feeds(sound).split('\n').count()
}

/// Each line that is not blank, without its padding, and its number from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().map(|line| line.trim_matches(is_padding));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Space, or what joining files leaves between them: U+FEFF, and the Control-Z of DOS.
pub fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || "\u{feff}\x1a".contains(symbol)
}

/// Whether any program might end a line there, or a terminal obey it.
pub fn breaks_line(symbol: char) -> bool {
    symbol.is_control() || "\u{2028}\u{2029}".contains(symbol)
}
