//! A KIF text sorted into its parts, before any of it is held against the rules.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, one_of, space0, space1, u32 as number};
use nom::combinator::{opt, recognize};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};
use unicode_normalization::UnicodeNormalization;

use super::diagram::{self, Row};
use super::ending::Close;
use super::moves::KifMove;
use super::{FORMAT, FORMAT_LINE, words};
use crate::notation::record::MAX_MOVES;
use crate::notation::record::error::{Fault, RecordError};
use crate::notation::record::text::numbered_lines;
use crate::types::{ByColor, Color, Hand};

const PLAYER_MARKS: &str = "▲△▽☗☖";

#[derive(Default)]
pub struct Sheet<'a> {
    /// The game or handicap that `手合割` names, and its line.
    pub start_name: Option<(usize, String)>,
    pub rows: Vec<(usize, Row)>,
    pub hands: ByColor<Hand>,
    pub turn: Option<Color>,
    pub names: ByColor<&'a str>,
    pub entries: Vec<Entry<'a>>,
    /// Each line of comment, after so many entries.
    pub comments: Vec<(usize, &'a str)>,
    pub close: Close,
    has_heading: bool,
    last_number: u64,
}

/// The line of one move.
pub struct Entry<'a> {
    pub line: usize,
    pub text: &'a str,
    pub mv: KifMove,
    pub time: Option<Duration>,
}

impl<'a> Sheet<'a> {
    /// Reads the main line, which ends where the first variation starts.
    pub fn parse(text: &'a str) -> Result<Self, RecordError> {
        let mut sheet = Self::default();
        for (line, raw) in numbered_lines(text).take_while(|(_, raw)| !raw.starts_with("変化")) {
            sheet.read_line(line, raw).map_err(|fault| fault.at(line))?;
        }
        let has_start = sheet.start_name.is_some() || !sheet.rows.is_empty();
        match numbered_lines(text).next() {
            _ if has_start || sheet.has_heading || !sheet.entries.is_empty() => Ok(sheet),
            Some((line, raw)) => Err(Fault::UnknownFormat(raw.into()).at(line)),
            None => Err(RecordError::Empty),
        }
    }

    fn read_line(&mut self, line: usize, raw: &'a str) -> Result<(), Fault> {
        if let Some(comment) = raw.strip_prefix(['*', '＊']) {
            self.comments.push((self.entries.len(), comment.trim()));
            return Ok(());
        }
        if let Some(format) = raw.strip_prefix(FORMAT_LINE).map(str::trim) {
            let is_known = format.parse().is_ok_and(|format: u32| format <= FORMAT);
            return if is_known { Ok(()) } else { Err(Fault::LaterFormat(format.into())) };
        }
        if raw.starts_with(['#', '＃', '&']) {
            return Ok(());
        }
        // This folds full-width digits, brackets, colons and spaces into ASCII.
        let plain: String = raw.nfkc().collect();
        if self.read_move_line(line, raw, &plain)? {
            Ok(())
        } else if plain.starts_with("まで") {
            self.close.read_summary(&plain);
            Ok(())
        } else if self.entries.is_empty() {
            self.read_header_line(line, raw, &plain)
        } else if plain.starts_with("手合割") || plain.starts_with("手数--") {
            Err(Fault::SecondGame)
        } else if self.close.is_stated() {
            Ok(())
        } else {
            Err(Fault::BadMove(raw.into()))
        }
    }

    /// A header may hold any field and any title, so what is not known is passed over.
    fn read_header_line(&mut self, line: usize, raw: &'a str, plain: &str) -> Result<(), Fault> {
        let (key, value) = plain.split_once(':').unwrap_or((plain, ""));
        let (key, value) = (key.trim(), value.trim());
        let is_numbered = plain.starts_with(|first: char| first.is_ascii_digit());
        match words::strip_player(key) {
            Some((color, "")) => {
                self.names[color] = raw.split_once([':', '：']).unwrap_or_default().1.trim();
            }
            Some((color, "の持駒" | "の持ち駒")) => {
                self.hands[color] = diagram::parse_hand(value)?
            }
            Some((color, "番")) => self.turn = Some(color),
            _ if key == "手合割" && !value.is_empty() => {
                self.start_name = Some((line, value.into()))
            }
            _ if key.contains("持駒") => return Err(Fault::BadHand(raw.into())),
            _ if key.starts_with('|') => self.rows.push((line, diagram::parse_row(plain)?)),
            _ if key.starts_with("手数--") => self.has_heading = true,
            _ if plain.starts_with("1 ") || self.has_heading && is_numbered => {
                return Err(Fault::BadMove(raw.into()));
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes in the line if it holds a move, or a word that ends the game.
    fn read_move_line(&mut self, line: usize, raw: &'a str, plain: &str) -> Result<bool, Fault> {
        let Ok((text, number)) = numbering(plain) else { return Ok(false) };
        if (number.is_some() || !self.entries.is_empty()) && self.close.read_word(text) {
            return Ok(true);
        }
        let Ok((rest, mv)) = KifMove::parse(text) else { return Ok(false) };
        if rest.trim_start().starts_with(|next| PLAYER_MARKS.contains(next)) {
            return Err(Fault::Ki2);
        }
        let (written, comment) = raw.split_once('*').unwrap_or((raw, ""));
        let Ok(("", time)) = remarks(rest.split(['*', '#']).next().unwrap_or_default()) else {
            return Err(Fault::BadMove(raw.into()));
        };
        self.count_move(number)?;
        let text = written.rsplit_once('(').filter(|_| time.is_some()).unwrap_or((written, "")).0;
        self.entries.push(Entry { line, text: text.trim(), mv, time });
        if !comment.is_empty() {
            self.comments.push((self.entries.len(), comment.trim()));
        }
        Ok(true)
    }

    fn count_move(&mut self, number: Option<u32>) -> Result<(), Fault> {
        // A diagram may be from the middle of a game.
        let may_start_anywhere = self.entries.is_empty() && !self.rows.is_empty();
        let expected = self.last_number + 1;
        self.last_number = number.map_or(expected, u64::from);
        match number {
            _ if self.close.is_stated() => Err(Fault::MoveAfterEnd),
            _ if self.entries.len() == MAX_MOVES => Err(Fault::TooManyMoves),
            Some(found) if self.last_number != expected && !may_start_anywhere => {
                Err(Fault::MoveNumber { expected, found })
            }
            _ => Ok(()),
        }
    }
}

/// What may precede a move: its number and its player's mark.
fn numbering(input: &str) -> IResult<&str, Option<u32>> {
    let gap = alt((space1, recognize((char('.'), space0)), recognize(one_of(PLAYER_MARKS))));
    terminated(opt(terminated(number, gap)), opt(one_of(PLAYER_MARKS))).parse(input)
}

/// What may follow a move: marks of praise or blame, `( 0:16/00:01:16)`, and `+` for a variation.
fn remarks(input: &str) -> IResult<&str, Option<Duration>> {
    let marks = || take_while(|symbol: char| symbol.is_whitespace() || "!?+".contains(symbol));
    let spent = separated_pair(number, (char(':'), space0), number).map(|(minutes, seconds)| {
        Duration::from_secs(60 * u64::from(minutes) + u64::from(seconds))
    });
    let total = take_while(|symbol: char| symbol.is_ascii_digit() || "/:. ".contains(symbol));
    let time = preceded((char('('), space0), terminated(opt(spent), (total, char(')'))));
    (marks(), opt(time), marks()).map(|(_, time, _)| time.flatten()).parse(input)
}
