use std::fmt;

/// A piece of a user's input, fit for quoting in a one-line message however long or odd it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl Excerpt {
    const MAX_CHARS: usize = 48;

    pub fn new(text: &str) -> Self {
        Self(match text.char_indices().nth(Self::MAX_CHARS) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text.to_owned(),
        })
    }
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", printable(&self.0))
    }
}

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
