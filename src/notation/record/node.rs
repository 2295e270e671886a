//! What one node of a record's tree holds.

use std::fmt;
use std::time::Duration;

use super::verdict::Verdict;
use super::written::WrittenMove;
use crate::types::Move;

/// A node of one [`Record`](crate::Record) and of its clones. It stays the same while other nodes
/// are added, moved and removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) indextree::NodeId);

/// What leads to a node from its parent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Nothing does: this is the root, the start position.
    Start,
    /// A move that the rules allow.
    Move(Move),
    /// An illegal move in a file, or a move after one. It is kept to be written back.
    Unplayed(Unplayed),
    /// The line ends, as by a resignation. No node follows.
    End(End),
}

/// How a line ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// `None` if play only stopped.
    pub verdict: Option<Verdict>,
    /// The file's word, such as `封じ手`, if it is not the usual one for the verdict.
    pub word: Option<String>,
}

/// A move that cannot be played. It is displayed as it was written, with the rule that it breaks.
#[derive(Clone, Debug)]
pub struct Unplayed {
    pub(super) written: WrittenMove,
    pub(super) explanation: String,
}

/// What a record says about a node. All of it is anybody's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// It may have several lines.
    pub comment: Option<String>,
    /// The names of its bookmarks.
    pub bookmarks: Vec<String>,
    /// Lines that programs do not show: `#` in KIF, and `'` in CSA.
    pub remarks: Vec<String>,
    /// What the step took.
    pub time: Option<Duration>,
}

impl Notes {
    /// Adds a line to the comment.
    pub fn add_comment(&mut self, line: &str) {
        match &mut self.comment {
            Some(comment) => comment.extend(["\n", line]),
            None => self.comment = Some(line.into()),
        }
    }

    pub(super) fn comment_lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.comment.iter().flat_map(|comment| comment.split('\n'));
        lines.map(|line| line.trim_end_matches('\r'))
    }

    pub(super) fn has_text(&self) -> bool {
        self.comment.is_some() || !self.bookmarks.is_empty() || !self.remarks.is_empty()
    }
}

/// Each format spells the same move in its own way.
impl PartialEq for Unplayed {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for Unplayed {}

impl fmt::Display for Unplayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}
