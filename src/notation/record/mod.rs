//! Game records: a game with its players, its end and its comments, and the files that hold one.

mod csa;
mod ending;
mod error;
mod format;
mod jkf;
mod kif;
mod relative;
mod sheet;
mod starts;
#[cfg(test)]
mod tests;
mod text;
mod usi;
mod verdict;
mod written;

use std::collections::BTreeMap;
use std::time::Duration;

use crate::position::{Game, Position};
use crate::types::{ByColor, Move};
use crate::variant::Variant;

pub use error::RecordError;
use format::Format;
pub use text::{MAX_BYTES, decode};
pub use verdict::{Reason, Verdict};

/// The most moves that a record may have. The longest real games have a few hundred.
pub const MAX_MOVES: usize = 10_000;

/// Reads the games of a text in KIF, KI2, CSA or JKF, or of its USI `position` lines.
///
/// `variant` overrules the one that the text names or implies.
pub fn parse(
    text: &str,
    variant: Option<Variant>,
) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
    if jkf::is_jkf(text) {
        Box::new(jkf::read(text, variant))
    } else if usi::is_usi(text) {
        Box::new(usi::read(text, variant))
    } else if csa::is_csa(text) {
        Box::new(csa::read(text, variant))
    } else {
        Box::new(std::iter::once(kif::read(text, variant)))
    }
}

/// The first game of what a person pastes, which may also be a bare SFEN. USI text that fits
/// several games is taken for the `likely` one.
#[cfg(feature = "web")]
pub fn parse_pasted(text: &str, likely: Option<Variant>) -> Option<Result<Record, RecordError>> {
    let is_sfen =
        text.split_whitespace().next().is_some_and(|it| super::looks_like_board(it, None));
    let text = if is_sfen { &format!("sfen {}", text.trim_start()) } else { text };
    let as_likely = likely.filter(|_| usi::is_usi(text)).and_then(|likely| {
        usi::read(&format!("setoption name USI_Variant value {likely}\n{text}"), None).next()?.ok()
    });
    as_likely.map(Ok).or_else(|| parse(text, None).next())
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

    /// The comment on the position after `plies` moves, in lines that cannot break.
    fn comment_lines(&self, plies: usize) -> impl Iterator<Item = String> {
        self.comments.get(&plies).into_iter().flat_map(|text| text.lines()).map(text::one_line)
    }

    /// Each move, between the position that it was played in and the move before it.
    fn plies(&self) -> impl Iterator<Item = (Position, Move, Option<Move>)> {
        self.game.moves().iter().scan((*self.game.start(), None), |next, &mv| {
            let (position, previous) = std::mem::replace(next, (next.0.after(mv), Some(mv)));
            Some((position, mv, previous))
        })
    }

    /// What each move took and its player's total so far, then `None` for ever.
    fn clocks(&self) -> impl Iterator<Item = Option<(Duration, Duration)>> {
        (0..).scan([Duration::ZERO; 2], |totals, index: usize| {
            Some(self.times.get(index).map(|&time| {
                totals[index % 2] = totals[index % 2].saturating_add(time);
                (time, totals[index % 2])
            }))
        })
    }
}
