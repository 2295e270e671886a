//! Game records: a game with its players, its end and its comments, and the files that hold one.

mod error;
mod kif;
#[cfg(test)]
mod tests;
mod text;
mod usi;
mod verdict;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use encoding_rs::SHIFT_JIS;

use crate::position::Game;
use crate::types::ByColor;
use crate::variant::Variant;

pub use error::RecordError;
pub use text::{MAX_BYTES, decode};
pub use verdict::{Reason, Verdict};

/// The most moves that a record may have. The longest real games have a few hundred.
const MAX_MOVES: usize = 10_000;

/// Reads the game of a KIF text, or a game from each USI `position` line.
///
/// `variant` overrules the one that the text names or implies.
pub fn parse(
    text: &str,
    variant: Option<Variant>,
) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
    if usi::is_usi(text) {
        Box::new(usi::read(text, variant))
    } else {
        Box::new(std::iter::once(kif::read(text, variant)))
    }
}

/// A game as it is kept. Names and comments are anybody's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// Empty where unknown.
    pub names: ByColor<String>,
    /// `None` for an unfinished game.
    pub verdict: Option<Verdict>,
    /// By the number of moves played before the comment: 0 is on the start position.
    pub comments: BTreeMap<usize, String>,
    /// What each move took; empty where unknown.
    pub times: Vec<Duration>,
}

impl Record {
    /// A record without names, whose verdict is that of the rules, if they give one.
    pub fn new(game: Game) -> Self {
        Self {
            verdict: game.outcome().map(Verdict::from),
            game,
            names: ByColor::default(),
            comments: BTreeMap::new(),
            times: Vec::new(),
        }
    }

    /// The rules name an end more exactly than a file can, but the file says who won.
    fn with_stated_verdict(game: Game, stated: Option<Verdict>) -> Self {
        let record = Self::new(game);
        let agrees = |ruled: &Verdict| stated.is_none_or(|stated| stated.winner == ruled.winner);
        Self { verdict: record.verdict.filter(agrees).or(stated), ..record }
    }

    /// Adds a line to the comment on the position after `plies` moves.
    pub fn add_comment(&mut self, plies: usize, line: &str) {
        let comment = self.comments.entry(plies).or_default();
        if !comment.is_empty() {
            comment.push('\n');
        }
        comment.push_str(line);
    }

    /// The record as KIF, to be stored as UTF-8.
    pub fn to_kif(&self) -> String {
        kif::write(self, "UTF-8")
    }

    /// The bytes of a KIF file named `path`.
    ///
    /// Shogi programs take `.kif` to mean Shift-JIS, so a 9x9 game gets that unless its text
    /// would suffer. All else is UTF-8.
    pub fn to_kif_file(&self, path: &Path) -> Vec<u8> {
        let is_kif = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("kif"));
        if is_kif && self.game.variant() == Variant::Shogi {
            let text = kif::write(self, SHIFT_JIS.name());
            let (bytes, ..) = SHIFT_JIS.encode(&text);
            if SHIFT_JIS.decode_without_bom_handling(&bytes).0 == text {
                return bytes.into_owned();
            }
        }
        self.to_kif().into_bytes()
    }
}
