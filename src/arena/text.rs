//! Small pieces of text that the files and the reports share.

/// `text` with its control characters written out, so that it stays on its line of a terminal.
pub fn printable(text: &str) -> String {
    let is_unsafe = |symbol: char| {
        symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_unsafe(symbol) { shown.extend(symbol.escape_default()) } else { shown.push(symbol) }
    }
    shown
}

/// Stores a field as the text that it displays and parses.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
