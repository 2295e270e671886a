//! Makes opening books, from records or by search.

mod records;
mod search;

use std::collections::BTreeMap;
use std::io::Read;

pub use search::{Expansion, SearchPlan};

use crate::book::format::{self, HEADER};
use crate::book::{BookMove, Entry};
use crate::notation::Lines;
use crate::position::Game;
use crate::variant::Variant;

const VERSION: u32 = 1;

/// A book in the making.
pub struct Draft {
    /// Says for which rules and by which method it is made.
    comment: String,
    /// By their SFENs without the move number, which is the order of the file.
    entries: BTreeMap<String, Entry>,
}

impl Draft {
    pub fn new(variant: Variant, method: &str) -> Self {
        let rules = crc32fast::hash(&variant.rules().digest());
        let comment = format!("// raion book {VERSION} {variant} {rules:08x} {method}");
        Self { comment, entries: BTreeMap::new() }
    }

    /// The draft that `file` was written from, if that had the same comment and nobody has edited it.
    pub fn reread(&self, file: impl Read) -> Option<Self> {
        let mut lines = Lines::of_file(file);
        let (header, second) = (lines.next()?.ok()?, lines.next()?.ok()?);
        if header != HEADER || !second.starts_with(&self.comment) {
            return None;
        }
        let mut checksum = crc32fast::Hasher::new();
        let mut note = |line: &String| checksum.update(format!("{line}\n").as_bytes());
        let entries = format::entries(lines.map(|line| line.inspect(&mut note)));
        let keyed = entries.map(|entry| entry.ok().map(|it| (position_of(&it.sfen).into(), it)));
        let draft = Self { comment: self.comment.clone(), entries: keyed.collect::<Option<_>>()? };
        (second == self.comment_with(checksum.finalize())).then_some(draft)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn to_text(&self) -> String {
        let body: String = self.entries.values().map(Entry::to_string).collect();
        format!("{HEADER}\n{}\n{body}", self.comment_with(crc32fast::hash(body.as_bytes())))
    }

    fn comment_with(&self, checksum: u32) -> String {
        format!("{} {checksum:08x}", self.comment)
    }

    /// The moves of the current position, which gets an entry if it has none.
    fn moves_of(&mut self, game: &Game) -> &mut Vec<BookMove> {
        let sfen = game.sfen();
        let entry = self.entries.entry(position_of(&sfen).into());
        &mut entry.or_insert(Entry { sfen, moves: Vec::new() }).moves
    }
}

fn position_of(sfen: &str) -> &str {
    sfen.rsplit_once(' ').map_or(sfen, |(position, _)| position)
}
