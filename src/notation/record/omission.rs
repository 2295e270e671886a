//! What a format cannot hold of a record.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use super::text;
use crate::notation::Excerpt;

/// A part of a record that a format has no place for. It is displayed as a noun, such as "variations".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Omission {
    /// Every line but the main one, in CSA.
    Variations,
    /// What the moves took, in KI2.
    Times,
    /// Times are cut to whole seconds, but in CSA.
    Fractions,
    /// Bookmarks, in CSA and JKF.
    Bookmarks,
    /// [Remarks](crate::Notes::remarks), in JKF.
    Remarks,
    /// A header with this key, which the format would read as something else, or holds only once.
    Header(String),
    /// A line break in a header, or another control character, which becomes a space. JKF holds them.
    ControlCharacters,
    /// The illegal move that lost a game, where CSA needs an origin and the record has none.
    IllegalMove,
    /// The word that ends a line, or a variation's result. The line is written as interrupted.
    Ending,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Variations => "variations",
            Self::Times => "times",
            Self::Fractions => "fractions of a second",
            Self::Bookmarks => "bookmarks",
            Self::Remarks => "remarks (lines that start with # or ')",
            Self::Header(key) => return write!(f, "the header {}", Excerpt::new(key)),
            Self::ControlCharacters => "control characters",
            Self::IllegalMove => "the illegal move",
            Self::Ending => "how a line ends",
        })
    }
}

/// What a writer has had to leave out, each kind once.
#[derive(Default)]
pub struct Omissions(pub BTreeSet<Omission>);

impl Omissions {
    pub fn add(&mut self, omission: Omission) {
        self.0.insert(omission);
    }

    /// `text`, such that it cannot start another line of the file.
    pub fn one_line(&mut self, text: &str) -> String {
        if text.contains(text::breaks_line) {
            self.add(Omission::ControlCharacters);
        }
        text.replace(text::breaks_line, " ")
    }

    /// The same for a line of a comment, which may be laid out with tabs.
    pub fn tabbed_line(&mut self, text: &str) -> String {
        text.split('\t').map(|part| self.one_line(part)).collect::<Vec<_>>().join("\t")
    }

    /// Notes that `time` is written in whole seconds.
    pub fn whole_seconds(&mut self, time: Duration) {
        if time.subsec_nanos() > 0 {
            self.add(Omission::Fractions);
        }
    }
}
