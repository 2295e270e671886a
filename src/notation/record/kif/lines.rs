//! What kind of line a line is, as far as that shows without the game's pieces. A `plain` line is in
//! NFKC, which folds full-width digits, brackets, colons and spaces into ASCII.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, space0, space1, u32 as number};
use nom::combinator::{opt, peek, recognize};
use nom::multi::fold_many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::{ending, moves};
use crate::notation::record::starts;

/// The first line of a file, which gives its format and its encoding.
pub fn is_declaration(raw: &str) -> bool {
    raw.starts_with("#KIF version") || raw.starts_with("#KI2 version")
}

/// A comment, a bookmark or a remark.
pub fn is_note(raw: &str) -> bool {
    raw.starts_with(['*', '＊', '&', '#', '＃'])
}

/// The key and the value of a line.
pub fn field(plain: &str) -> (&str, &str) {
    let (key, value) = plain.split_once(':').unwrap_or((plain, ""));
    (key.trim(), value.trim())
}

/// The line above the moves.
pub fn is_heading(plain: &str) -> bool {
    plain.starts_with("手数--")
}

/// Whether only a header has such a line, and not the text after a game.
pub fn is_of_header(plain: &str) -> bool {
    is_heading(plain) || plain.starts_with(starts::KEY) || plain.starts_with('|')
}

/// The files' numbers above a diagram, or one of its edges.
pub fn is_frame(plain: &str) -> bool {
    let is_files = plain.ends_with(" 1") && plain.chars().all(|it| it == ' ' || it.is_numeric());
    is_files || plain.starts_with("+-") && plain.chars().all(|it| "+-".contains(it))
}

/// `変化：12手`, with the number of the variation's first move if it can be read.
pub fn variation(plain: &str) -> Option<Option<u32>> {
    let rest = plain.strip_prefix("変化")?.trim_start_matches([':', ' ']);
    Some(number::<_, ()>(rest).ok().map(|(_, number)| number))
}

/// Whether a number or a player's mark comes before what can only be a move or an end.
pub fn is_step(plain: &str) -> bool {
    let text = numbering(plain).map_or(plain, |(text, _)| text);
    let text = moves::mark(text).map_or(text, |(text, _)| text);
    let is_step = moves::coord(text).is_ok()
        || text.starts_with(['同', '仝'])
        || ending::word_at(text).is_some();
    is_step && text.len() < plain.len() || plain.starts_with("まで")
}

/// The number before a move.
pub fn numbering(input: &str) -> IResult<&str, u32> {
    let gap = alt((space1, recognize((char('.'), space0)), recognize(peek(moves::mark))));
    terminated(number, gap).parse(input)
}

/// A word with nothing in it of a square, and what may follow a move.
pub fn other_word(input: &str) -> IResult<&str, &str> {
    terminated(take_while1(ending::is_letter), suffix).parse(input)
}

/// What may follow a move: marks of praise or blame, `( 0:16/00:01:16)`, and `+` for a variation.
/// Some programs write the time twice.
pub fn suffix(input: &str) -> IResult<&str, Option<Duration>> {
    let marks = || take_while(|symbol: char| symbol.is_whitespace() || "!?+,、".contains(symbol));
    let spent = separated_pair(number, (char(':'), space0), number).map(|(minutes, seconds)| {
        Duration::from_secs(60 * u64::from(minutes) + u64::from(seconds))
    });
    let total = take_while(|symbol: char| symbol.is_ascii_digit() || "/:. -".contains(symbol));
    let time = preceded((char('('), space0), terminated(opt(spent), (total, char(')'), marks())));
    preceded(marks(), fold_many0(time, || None, Option::or)).parse(input)
}
