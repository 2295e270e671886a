use std::fmt::{self, Write};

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
        f.write_char('"')?;
        for symbol in self.0.chars() {
            match symbol {
                '\\' | '\'' | '"' => f.write_char(symbol)?,
                _ => symbol.escape_debug().fmt(f)?,
            }
        }
        f.write_char('"')
    }
}
