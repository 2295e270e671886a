//! From a file's bytes to its lines, however it was saved.

use encoding_rs::{DecoderResult, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::error::{Fault, RecordError};

/// The largest record. One with analysis on every move has a few hundred KiB.
pub const MAX_BYTES: usize = 8 << 20;

/// The text of a file in UTF-8, UTF-16 or Shift-JIS, with LF after each line.
pub fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let (encodings, mark) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (vec![encoding], mark),
        None => (unmarked_encodings(bytes), 0),
    };
    // The encoding that gets furthest is the likeliest, so its fault is the one to report.
    let mut line = 1;
    for encoding in encodings {
        match decode_as(encoding, &bytes[mark..]) {
            Ok(text) => return Ok(text),
            Err(sound_part) => line = line.max(sound_part.split('\n').count()),
        }
    }
    Err(Fault::Encoding.at(line))
}

/// Only UTF-16 has many zero bytes, as the upper halves of its ASCII characters.
fn unmarked_encodings(bytes: &[u8]) -> Vec<&'static Encoding> {
    let zeros = |half| bytes.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    let stray_zeros = 1 + bytes.len() / 1024;
    match (zeros(0), zeros(1)) {
        (even, odd) if even.max(odd) <= stray_zeros => vec![UTF_8, SHIFT_JIS],
        (even, odd) if even > odd => vec![UTF_16BE],
        _ => vec![UTF_16LE],
    }
}

/// The text, or else as much of it as comes before a fault.
fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, String> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if result == DecoderResult::InputEmpty { Ok(text) } else { Err(text) }
}

/// Each line that is not blank, without its padding, and its number from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| line.trim_matches(is_padding));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Space, a byte-order mark, or the Control-Z with which DOS programs end a file.
pub fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || "\u{feff}\x1a".contains(symbol)
}

/// A line break in a name must not start a line of the record.
pub fn one_line(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_control() || "\u{2028}\u{2029}".contains(symbol), " ")
}
