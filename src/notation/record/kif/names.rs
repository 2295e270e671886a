//! What a record calls the pieces of one game.

use nom::IResult;
use nom::error::{Error, ErrorKind};
use unicode_normalization::is_nfkc;

use super::words::{self, NUMERALS};
use crate::types::PieceKind;
use crate::variant::{Letters, Names, Variant};

/// What the writer puts right after a name, beside the numerals.
const SUFFIXES: &str = "成不打左直右上寄引";

/// A piece goes by its Japanese names where they can be read back, and always by its letter.
pub struct Vocabulary {
    pub game: Variant,
    known: Vec<(String, PieceKind)>,
}

impl Vocabulary {
    pub fn of(game: Variant) -> Self {
        let (rules, names) = (game.rules(), game.names());
        let own = japanese(names).filter(|&(name, kind)| is_clear(names, name, kind));
        // The games that `Variant` names share their slots, and people name the pieces of one after another's.
        let is_kin = game.twin().is_some();
        let borrowed = [Variant::Shogi, Variant::Dobutsu].map(Variant::names).into_iter();
        let borrowed = borrowed.flat_map(japanese).filter(|&(_, kind)| is_kin && rules.has(kind));
        let named = own.chain(borrowed).map(|(name, kind)| (name.to_owned(), kind));
        let letter = |(kind, _)| (Letters::Own.of_kind(names, kind).to_string(), kind);
        Self { game, known: named.chain(rules.pieces.iter().map(letter)).collect() }
    }

    /// A piece by the longest of its names that fits.
    pub fn piece<'a>(&self, input: &'a str) -> IResult<&'a str, PieceKind> {
        let fitting = self
            .known
            .iter()
            .filter_map(|(name, kind)| input.strip_prefix(name.as_str()).map(|rest| (rest, *kind)));
        let longest = fitting.min_by_key(|(rest, _)| rest.len());
        longest.ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
    }
}

pub fn in_move(names: &Names, kind: PieceKind) -> String {
    written(names, kind, 0)
}

pub fn in_diagram(names: &Names, kind: PieceKind) -> String {
    written(names, kind, 1)
}

/// Whether a piece in `text` goes by its animal's name.
pub fn has_animal(text: &str) -> bool {
    japanese(Variant::Dobutsu.names()).any(|(name, _)| text.contains(name))
}

fn written(names: &Names, kind: PieceKind, index: usize) -> String {
    let name = names.get(kind).and_then(|piece| piece.japanese().nth(index));
    let symbol = Letters::Own.of_kind(names, kind);
    match name.filter(|name| is_clear(names, name, kind)) {
        Some(name) => name.into(),
        None if symbol.has_plus => symbol.to_string(),
        // As wide as a kanji, so that a diagram keeps its columns.
        None => {
            ('A'..).zip('Ａ'..='Ｚ').filter(|it| it.0 == symbol.letter).map(|it| it.1).collect()
        }
    }
}

fn japanese(names: &Names) -> impl Iterator<Item = (&str, PieceKind)> {
    names.pieces().flat_map(|(kind, piece)| piece.japanese().map(move |name| (name, kind)))
}

/// Whether `name` can be taken neither for another piece nor for other words of a record.
fn is_clear(names: &Names, name: &str, kind: PieceKind) -> bool {
    let is_letter = |(at, symbol): (usize, char)| {
        let is_word = NUMERALS.contains(&symbol)
            || "十同仝".contains(symbol)
            || at > 0 && SUFFIXES.contains(symbol);
        symbol.is_alphabetic() && !symbol.is_ascii() && !is_word
    };
    name.char_indices().all(is_letter)
        && is_nfkc(name)
        && !words::is_nothing(name)
        && !words::is_all_the_rest(name)
        && japanese(names).all(|(other, its_kind)| other != name || its_kind == kind)
}
