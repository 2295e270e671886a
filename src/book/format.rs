//! The lines of a book in YaneuraOu's format. docs/books.md describes it.

use std::fmt;

use crate::notation::MoveText;

pub const HEADER: &str = "#YANEURAOU-DB2016 1.00";

const POSITION: &str = "sfen ";
const NONE: &str = "none";

/// A position, and the moves that are listed for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub sfen: String,
    pub moves: Vec<BookMove>,
}

/// A move as the book has it, which may be illegal. A number that is missing is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: MoveText,
    pub reply: Option<MoveText>,
    /// For the mover.
    pub value: i32,
    pub depth: u32,
    /// How often it was played.
    pub count: u64,
}

/// The SFEN of a line that starts an entry.
pub fn sfen_of(line: &str) -> Option<&str> {
    line.strip_prefix(POSITION).map(str::trim_start)
}

/// What a book is sorted by: the board and the turn. Books differ in how they write the rest.
pub fn key(sfen: &str) -> &str {
    sfen.match_indices(' ').nth(1).map_or(sfen, |(end, _)| &sfen[..end])
}

pub fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

/// The entries of `lines`. Whatever comes before the first is skipped.
pub fn entries<E>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> impl Iterator<Item = Result<Entry, E>> {
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let start =
            |line: Result<String, E>| line.map(|it| sfen_of(&it).map(String::from)).transpose();
        Some(lines.find_map(start)?.map(|sfen| {
            let is_ours =
                |line: &Result<String, E>| line.as_ref().is_ok_and(|it| sfen_of(it).is_none());
            let own_lines = std::iter::from_fn(|| lines.next_if(is_ours)?.ok());
            Entry { sfen, moves: own_lines.filter_map(|line| BookMove::parse(&line)).collect() }
        }))
    })
}

impl BookMove {
    /// `None` for a comment, or for a word such as `resign`.
    fn parse(line: &str) -> Option<Self> {
        // ShogiHome 1.20 writes a missing number as an empty field, so such a line has just five.
        let is_sparse = line.split(' ').count() == 5;
        let mut fields =
            line.split(char::is_whitespace).filter(|field| is_sparse || !field.is_empty());
        let mut next = || fields.next().unwrap_or_default();
        Some(Self {
            mv: MoveText::parse(next()).ok()?,
            reply: MoveText::parse(next()).ok(),
            value: next().parse().unwrap_or_default(),
            depth: next().parse().unwrap_or_default(),
            count: next().parse().unwrap_or_default(),
        })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{POSITION}{}", self.sfen)?;
        self.moves.iter().try_for_each(|BookMove { mv, reply, value, depth, count }| {
            let reply = reply.map_or(NONE.into(), |reply| reply.to_string());
            writeln!(f, "{mv} {reply} {value} {depth} {count}")
        })
    }
}
