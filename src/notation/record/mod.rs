//! Game records: a tree of moves with its headers, and the files that hold one.

mod csa;
mod ending;
mod error;
mod file;
mod format;
mod headers;
mod jkf;
mod kif;
mod main_line;
mod node;
mod omission;
pub mod pgn;
mod point;
mod relative;
mod sheet;
mod source;
pub mod starts;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod usi;
mod verdict;
mod walk;
mod written;

use crate::variant::Variant;

pub use csa::check_game as check_csa_game;
pub use error::{Fault, MAX_BYTES, MoveFault, Place, RecordError, Unwritable};
pub use file::{RecordFile, write};
pub use kif::write_ki2;
#[cfg(feature = "cli")]
pub use kif::{NUMERALS, in_diagram, read_typed};
pub use node::{End, NodeId, Notes, Step, Unplayed};
pub use omission::Omission;
pub use point::Point;
pub use source::{Source, SourceError};
pub use text::decode;
pub use tree::Record;
pub use verdict::{Reason, Verdict};
#[cfg(feature = "web")]
pub use {
    error::MAX_MOVES,
    kif::{read_unplayed, write_unplayed},
};

type Records<'a> = Box<dyn Iterator<Item = Result<Record, RecordError>> + 'a>;

/// Reads the games of a text in KIF, KI2, CSA, JKF or PGN, or of its USI `position` lines.
///
/// `variant` overrules the one that the text names or implies.
pub fn parse(text: &str, variant: Option<Variant>) -> Records<'_> {
    if pgn::is_pgn(text) {
        Box::new(pgn::read(text.lines().map(Ok), variant))
    } else if jkf::is_jkf(text) {
        Box::new(jkf::read(text, variant))
    } else if usi::is_usi(text) {
        Box::new(usi::read(text, variant))
    } else if csa::is_csa(text) {
        Box::new(csa::read(text, variant))
    } else {
        Box::new(kif::read(text, variant))
    }
}

/// Whether a text has the marks of a format other than USI's lines. KIF has few, but is Japanese.
pub fn is_record(text: &str) -> bool {
    let is_japanese = |line: &str| line.split('#').next().is_some_and(|it| !it.is_ascii());
    pgn::is_pgn(text)
        || jkf::is_jkf(text)
        || csa::is_csa(text)
        || text::numbered_lines(text).any(|(_, line)| is_japanese(line))
}

/// The games of what a person pastes, which may also be a bare SFEN. USI text may name one of the
/// `loaded` games. If it names none, and fits several, it is taken for the `likely` one.
#[cfg(feature = "web")]
pub fn parse_pasted(
    text: &str,
    likely: Option<Variant>,
    loaded: &super::Variants,
) -> Vec<Result<Record, RecordError>> {
    let is_sfen =
        text.split_whitespace().next().is_some_and(|it| super::looks_like_board(it, None));
    let text = if is_sfen { &format!("sfen {}", text.trim_start()) } else { text };
    if jkf::is_jkf(text) || !usi::is_usi(text) {
        return parse(text, None).collect();
    }
    let named = |name: &str| {
        let game = likely.filter(|game| game.is_named(name)).or(loaded.get(name).ok());
        game.map(Some).ok_or_else(|| Fault::UnknownStart(name.into()))
    };
    let readings = usi::read_named(text, likely, named).zip(usi::read_named(text, None, named));
    readings.map(|(as_likely, as_written)| as_likely.or(as_written)).collect()
}
