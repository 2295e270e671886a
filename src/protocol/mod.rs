//! The dialects. Each turns a line into requests and an event into lines, and none searches.

mod catalog;
mod choice;
mod game_options;
pub mod go;
mod status;
pub mod uci;
pub mod usi;
mod western;
pub mod xboard;

pub use catalog::Catalog;
pub use choice::Undecided;

use crate::notation::LineError;
use crate::session::{Event, Request};

pub const NAME: &str = concat!("Raion ", env!("CARGO_PKG_VERSION"));
pub const AUTHOR: &str = "the Raion authors";

/// What a dialect wants done, in order.
#[derive(Default)]
pub struct Outbox {
    pub requests: Vec<Request>,
    pub lines: Vec<String>,
}

pub trait Dialect {
    /// Takes a line from the client that is not blank.
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox);

    fn write(&mut self, event: Event, outbox: &mut Outbox);

    /// False while the dialect holds back so many lines that the client must wait.
    fn wants_input(&self) -> bool {
        true
    }

    /// Whether the next line belongs to the text of a `load`.
    fn is_loading(&self) -> bool {
        false
    }

    fn catalog(&self) -> &Catalog;
}

/// The first word of `text`, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
