//! The kinds of value that keys take.

use super::Cause;
use crate::types::{Coord, Geometry, Region};
use crate::variant::{Symbol, Wdl, placement};

pub fn bad(expected: &'static str, found: &str) -> Cause {
    Cause::BadValue { expected, found: found.into() }
}

pub fn flag(value: &str) -> Result<bool, Cause> {
    value.to_ascii_lowercase().parse().map_err(|_| bad("true or false", value))
}

pub fn count(value: &str) -> Result<u16, Cause> {
    value.parse().ok().filter(|&it| it <= 10_000).ok_or_else(|| bad("a number up to 10000", value))
}

pub fn rules_version(value: &str) -> Result<u8, Cause> {
    value.parse().ok().filter(|it| (1..=2).contains(it)).ok_or_else(|| bad("1 or 2", value))
}

pub fn verdict(value: &str) -> Result<Wdl, Cause> {
    match value.to_ascii_lowercase().as_str() {
        "win" => Ok(Wdl::Win),
        "loss" => Ok(Wdl::Loss),
        "draw" => Ok(Wdl::Draw),
        _ => Err(bad("win, loss or draw", value)),
    }
}

/// The last rank or file, as a number or a file's letter.
pub fn side(value: &str) -> Result<u8, Cause> {
    let number = match *value.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => u64::from(letter - b'a') + 1,
        _ => value.parse().ok().filter(|&it| it > 0).ok_or_else(|| bad("1 to 9", value))?,
    };
    let side = u8::try_from(number).ok().filter(|&side| side <= Geometry::MAX_SIDE);
    side.ok_or(Cause::Unsupported("boards past 9x9"))
}

/// In upper case.
pub fn letter(value: &str) -> Result<char, Cause> {
    let letter = value.parse().ok().filter(char::is_ascii_alphabetic);
    letter.map(|it| it.to_ascii_uppercase()).ok_or_else(|| bad("a letter", value))
}

/// Pairs such as `+c:hen`, with the symbols in upper case.
pub fn by_symbol(value: &str) -> Result<Vec<(Symbol, &str)>, Cause> {
    let pair = |word| match placement::symbol(word).map(|(rest, it)| (rest.strip_prefix(':'), it)) {
        Ok((Some(text), symbol)) if !text.is_empty() => {
            Ok((Symbol { letter: symbol.letter.to_ascii_uppercase(), ..symbol }, text))
        }
        _ => Err(bad("a letter, a colon and a value", word)),
    };
    value.split_whitespace().map(pair).collect()
}

/// Squares as FEN names them, whatever the board's size turns out to be.
#[derive(Clone, Debug, Default)]
pub struct Area(Vec<(Option<u8>, Option<u8>)>);

impl Area {
    /// Reads squares such as `a1`, with `*` for any file or rank, or `-`.
    pub fn parse(value: &str) -> Result<Self, Cause> {
        let square = |word: &str| {
            let (file, rank) = word.split_at_checked(1)?;
            let file = match file.as_bytes()[0].to_ascii_lowercase() {
                b'*' => None,
                letter @ b'a'..=b'l' => Some(letter - b'a'),
                _ => return None,
            };
            Some((
                file,
                if matches!(rank, "*") {
                    None
                } else {
                    Some(rank.parse::<u8>().ok()?.checked_sub(1)?)
                },
            ))
        };
        let words = value.split_whitespace().filter(|&word| word != "-");
        let squares =
            words.map(|word| square(word).ok_or_else(|| bad("squares such as a1 or *4", word)));
        squares.collect::<Result<_, _>>().map(Self)
    }

    pub fn everywhere() -> Self {
        Self(vec![(None, None)])
    }

    /// Counted from zero at the bottom.
    pub fn ranks(ranks: impl IntoIterator<Item = u8>) -> Self {
        Self(ranks.into_iter().map(|rank| (None, Some(rank))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn on(&self, geometry: Geometry) -> Region {
        let covers = |Coord { file, rank }| {
            let is = |pattern: Option<u8>, value| pattern.is_none_or(|it| it == value);
            let (file, rank) = (geometry.files - 1 - file, geometry.ranks - 1 - rank);
            self.0.iter().any(|&(files, ranks)| is(files, file) && is(ranks, rank))
        };
        let squares = geometry.squares().filter(|&square| covers(geometry.coord(square)));
        Region(squares.map(|square| 1 << square.index()).sum())
    }
}
