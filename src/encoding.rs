//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;

/// Text without its byte-order mark.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether U+FFFD stands in for bytes that could not be decoded.
    pub has_errors: bool,
}

/// Decodes a file, or a line of one, however it was saved.
///
/// A byte-order mark decides. Without one the encoding is guessed, in favour of Japanese ones.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Text that is cut off inside a character is damaged, and not in another encoding.
    detector.feed(bytes, false);
    let (text, _, has_errors) = detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes);
    Decoded { text, has_errors }
}

/// Without a guess, for text that [`decode`] has found damaged.
pub fn decode_utf8(bytes: &[u8]) -> Decoded<'_> {
    let (text, has_errors) = UTF_8.decode_with_bom_removal(bytes);
    Decoded { text, has_errors }
}

/// Reads at most `limit` bytes, and decodes them.
pub fn read_text(source: impl Read, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).text.into_owned())
}

/// Whether `start` begins with the byte-order mark of UTF-16.
pub fn is_utf16(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_some_and(|(encoding, _)| !encoding.is_ascii_compatible())
}

/// Transcodes a stream in UTF-16, so that it can be split into lines as bytes. Any other passes.
///
/// It looks only at what has arrived, since a client may wait for the answer to one short line.
pub fn ascii_compatible<'a>(
    mut source: Box<dyn BufRead + 'a>,
) -> io::Result<Box<dyn BufRead + 'a>> {
    let start = source.fill_buf()?;
    // Two stray bytes that look like the mark must not garble all that follows.
    if is_utf16(start) && decode(start).text.starts_with(|first: char| first.is_ascii()) {
        source = Box::new(BufReader::new(DecodeReaderBytes::new(source)));
    }
    Ok(source)
}
