//! From a file's bytes to its lines, however it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::error::{Fault, MAX_BYTES, RecordError};

/// A line's number from 1, and its text.
pub type Line<'a> = (usize, &'a str);

/// The text of a file, with LF after each line. Where encodings tie, a Japanese one is likeliest.
pub fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A file that is cut off inside a character is damaged, and not in another encoding.
    detector.feed(bytes, false);
    let guess = detector.guess(Some(b"jp"), Utf8Detection::Allow);
    let text = |encoding: &'static Encoding| {
        let (text, _, is_damaged) = encoding.decode(bytes);
        (text.replace("\r\n", "\n").replace('\r', "\n"), is_damaged)
    };
    match text(guess) {
        (text, false) => Ok(text),
        // Damage misleads the guess, so the message has the line that UTF-8 gets to, if that is later.
        (damaged, true) => Err(Fault::Encoding.at(damage(&damaged).max(damage(&text(UTF_8).0)))),
    }
}

/// The line of the first character that could not be decoded.
fn damage(text: &str) -> usize {
    text.split(char::REPLACEMENT_CHARACTER).next().map_or(1, |sound| sound.split('\n').count())
}

/// Each line that is not blank, without its padding, and its number from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().map(|line| line.trim_matches(is_padding));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Space, a byte-order mark, or the Control-Z with which DOS programs end a file.
pub fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || "\u{feff}\x1a".contains(symbol)
}

/// Whether any program might end a line there, or a terminal obey it.
pub fn breaks_line(symbol: char) -> bool {
    symbol.is_control() || "\u{2028}\u{2029}".contains(symbol)
}
