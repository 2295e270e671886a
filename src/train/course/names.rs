//! The names that a course gives its files.

use std::fmt;
use std::path::Path;

use crate::storage::resolve;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Journal,
    /// A copy of the last network that was kept.
    Best,
    /// That of a round. They count from 1, and the start is round 0.
    Network(usize),
    Games(usize),
    /// That of one of the fits in the current round.
    Checkpoint(usize),
}

impl Name {
    pub fn parse(text: &str) -> Option<Self> {
        let number = text.trim_matches(|it: char| !it.is_ascii_digit()).parse().unwrap_or_default();
        let numbered = [Self::Network, Self::Games, Self::Checkpoint].map(|name| name(number));
        let mut names = [Self::Journal, Self::Best].into_iter().chain(numbered);
        // Many file systems ignore case.
        names.find(|name| name.to_string().eq_ignore_ascii_case(text))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Journal => write!(f, "course.json"),
            Self::Best => write!(f, "best.nnue"),
            Self::Network(round) => write!(f, "round-{round}.nnue"),
            Self::Games(round) => write!(f, "round-{round}.jsonl"),
            Self::Checkpoint(fit) => write!(f, "fit-{fit}.checkpoint"),
        }
    }
}

/// Whether a course writes `path`, now or in a later round.
pub fn is_kept_by_course(path: &Path) -> bool {
    let path = resolve(path);
    path.file_name().and_then(|name| Name::parse(name.to_str()?)).is_some()
        && path.with_file_name(Name::Journal.to_string()).is_file()
}
