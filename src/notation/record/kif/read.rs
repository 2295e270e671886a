use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, space0, space1, u32 as number};
use nom::combinator::{opt, peek, recognize};
use nom::multi::fold_many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};
use unicode_normalization::UnicodeNormalization;

use super::additions::Additions;
use super::header::Header;
use super::names::{self, Names};
use super::{ending, guess, moves, words};
use crate::notation::record::Record;
use crate::notation::record::ending::{Close, Word};
use crate::notation::record::error::{Fault, Place, RecordError};
use crate::notation::record::sheet::{Entry, Sheet};
use crate::notation::record::text::numbered_lines;
use crate::variant::Variant;

/// Reads the main line, which ends where the first variation starts. `variant` overrules the game
/// that the text names.
pub fn read(text: &str, variant: Option<Variant>) -> Result<Record, RecordError> {
    let main_line = || numbered_lines(text).take_while(|(_, raw)| !raw.starts_with("変化"));
    let additions = Additions::read(text)?;
    // Rules that are overruled need not be sound.
    let defined = additions.game().or_else(|fault| variant.map(Some).ok_or(fault))?;
    let game = variant.or(defined).or_else(|| guess::game(main_line().map(|(_, raw)| raw)));
    let mut reader = Reader {
        names: Names::of(game.unwrap_or(Variant::Shogi)),
        header: Header::new(defined, additions.checks_left),
        sheet: Sheet::default(),
        has_heading: false,
        has_animals: false,
        last_number: 0,
    };
    for (line, raw) in main_line() {
        reader.read_line(line, raw).map_err(|fault| fault.at(line))?;
    }
    let Reader { header, sheet, has_heading, has_animals, .. } = reader;
    if header.has_start() || has_heading || !sheet.entries.is_empty() {
        // lishogi's analysis board calls the start of every game 平手.
        let even = if has_animals { Variant::Dobutsu } else { Variant::Shogi };
        return header.replay(&sheet, variant, game.unwrap_or(even));
    }
    let is_remark = |raw: &str| raw.starts_with(['#', '＃', '*', '＊', '\'']);
    Err(match numbered_lines(text).min_by_key(|&(_, raw)| is_remark(raw)) {
        Some((line, raw)) if is_remark(raw) => Fault::NoGame.at(line),
        Some((line, raw)) => Fault::UnknownFormat(raw.into()).at(line),
        None => RecordError::Empty,
    })
}

struct Reader {
    names: Names,
    header: Header,
    sheet: Sheet,
    has_heading: bool,
    has_animals: bool,
    last_number: u64,
}

impl Reader {
    fn read_line(&mut self, line: usize, raw: &str) -> Result<(), Fault> {
        if let Some(comment) = raw.strip_prefix(['*', '＊']) {
            self.sheet.add_comment(comment);
            return Ok(());
        }
        if raw.starts_with(['#', '＃', '&']) {
            return Ok(());
        }
        // This folds full-width digits, brackets, colons and spaces into ASCII.
        let plain: String = raw.nfkc().collect();
        let is_header = self.sheet.entries.is_empty();
        if self.read_moves(line, raw, &plain)? {
            Ok(())
        } else if plain.starts_with("手数--") && is_header {
            self.has_heading = true;
            Ok(())
        } else if is_header && !self.is_meant_as_move(&plain) {
            self.header.read_line(&mut self.sheet, &self.names, line, raw, &plain)
        } else if plain.starts_with("手合割") || plain.starts_with("手数--") {
            Err(Fault::SecondGame)
        } else if self.sheet.close.is_stated() {
            Ok(())
        } else {
            Err(bad_move(raw))
        }
    }

    fn is_meant_as_move(&self, plain: &str) -> bool {
        let is_numbered = plain.starts_with(|first: char| first.is_ascii_digit());
        plain.starts_with("1 ")
            || self.has_heading && is_numbered
            || moves::mark(plain)
                .is_ok_and(|(rest, _)| rest.starts_with(|next: char| next.is_ascii_digit()))
    }

    /// Takes in the line if it starts with a move or the end of the game. KI2 has several on one.
    fn read_moves(&mut self, line: usize, raw: &str, plain: &str) -> Result<bool, Fault> {
        let whole = plain.split(['*', '#']).next().unwrap_or_default();
        let (mut rest, mut as_written) = (whole, raw.chars());
        while !rest.is_empty() {
            let (text, number) = numbering(rest).map_or((rest, None), |(text, n)| (text, Some(n)));
            if self.read_end(text, number) {
                break;
            }
            let Ok((tail, mut mv)) = moves::parse(text, &self.names) else {
                let is_untouched = rest.len() == whole.len();
                return if is_untouched { Ok(false) } else { Err(bad_move(raw)) };
            };
            let (next, time) = remarks(tail).map_err(|_| bad_move(raw))?;
            // Folding kept the number of characters, so messages can quote the file's own.
            let mut quote = |from: &str, to: &str| -> String {
                as_written.by_ref().take(from[..from.len() - to.len()].chars().count()).collect()
            };
            let (written, _) = (quote(rest, tail), quote(tail, next));
            self.has_animals |= names::has_animal(&text[..text.len() - tail.len()]);
            // Beside a number the mark is an ornament, which programs get wrong in handicap games.
            mv.player = mv.player.filter(|_| number.is_none());
            self.count_move(number)?;
            let text = written.as_str().into();
            self.sheet.add_entry(Entry { place: Place::Line(line), text, mv, time })?;
            rest = next;
        }
        if let Some((_, comment)) = raw.split_once('*') {
            self.sheet.add_comment(comment);
        }
        Ok(true)
    }

    /// Takes in `text` if it ends the game.
    fn read_end(&mut self, text: &str, number: Option<u32>) -> bool {
        let is_under_way = !self.sheet.entries.is_empty();
        if text.starts_with("まで") {
            ending::read_summary(&mut self.sheet.close, text);
            return true;
        }
        let text = moves::mark(text).map_or(text, |(rest, _)| rest);
        if let Some(word) = ending::word_at(text).filter(|_| number.is_some() || is_under_way) {
            self.sheet.close.word.get_or_insert(word);
            return true;
        }
        // Sites have words of their own, which say at least that play stopped.
        let is_due = number.is_some_and(|number| u64::from(number) == self.last_number + 1);
        match other_word(text) {
            Ok(("", word)) if is_due && is_under_way && !self.sheet.close.is_stated() => {
                self.sheet.close.word = Some(Word::INTERRUPTED);
                self.sheet.add_comment(word);
                true
            }
            _ => false,
        }
    }

    fn count_move(&mut self, number: Option<u32>) -> Result<(), Fault> {
        // A diagram may be from the middle of a game.
        let may_start_anywhere = self.sheet.entries.is_empty() && self.header.has_diagram();
        let expected = self.last_number + 1;
        self.last_number = number.map_or(expected, u64::from);
        match number {
            Some(_) if self.last_number == expected && self.sheet.close.is_adjourned() => {
                self.sheet.close = Close::default();
            }
            _ if self.sheet.close.is_stated() => return Err(Fault::MoveAfterEnd),
            Some(found) if self.last_number != expected && !may_start_anywhere => {
                return Err(Fault::MoveNumber { expected, found });
            }
            _ => {}
        }
        Ok(())
    }
}

fn bad_move(raw: &str) -> Fault {
    Fault::BadMove(raw.into(), "７六歩(77) or ▲５五角打")
}

/// The number before a move.
fn numbering(input: &str) -> IResult<&str, u32> {
    let gap = alt((space1, recognize((char('.'), space0)), recognize(peek(moves::mark))));
    terminated(number, gap).parse(input)
}

/// A word with nothing in it of a square, and what may follow a move.
fn other_word(input: &str) -> IResult<&str, &str> {
    let is_letter = |symbol: char| {
        symbol.is_alphabetic() && !"同仝".contains(symbol) && !words::NUMERALS.contains(&symbol)
    };
    terminated(take_while1(is_letter), remarks).parse(input)
}

/// What may follow a move: marks of praise or blame, `( 0:16/00:01:16)`, and `+` for a variation.
/// Some programs write the time twice.
fn remarks(input: &str) -> IResult<&str, Option<Duration>> {
    let marks = || take_while(|symbol: char| symbol.is_whitespace() || "!?+,、".contains(symbol));
    let spent = separated_pair(number, (char(':'), space0), number).map(|(minutes, seconds)| {
        Duration::from_secs(60 * u64::from(minutes) + u64::from(seconds))
    });
    let total = take_while(|symbol: char| symbol.is_ascii_digit() || "/:. -".contains(symbol));
    let time = preceded((char('('), space0), terminated(opt(spent), (total, char(')'), marks())));
    preceded(marks(), fold_many0(time, || None, Option::or)).parse(input)
}
