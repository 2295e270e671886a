use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit0, digit1};
use nom::combinator::{opt, value};
use nom::{IResult, Parser};

use super::board::{Draft, Statement};
use super::{header, words};
use crate::notation::record::ending::{Close, Word};
use crate::notation::record::error::{Fault, Place, RecordError};
use crate::notation::record::sheet::Sheet;
use crate::notation::record::text::numbered_lines;
use crate::notation::record::tree::Record;
use crate::notation::record::verdict::Reason;
use crate::notation::record::written::{Origin, WrittenMove};
use crate::position::{Ending, Game};
use crate::types::{ByColor, Color};
use crate::variant::Variant;

/// Whether a line sets up a board or moves a piece as only CSA does.
pub fn is_csa(text: &str) -> bool {
    // What follows a comma in another format's name or comment is no statement.
    let mut openings = numbered_lines(text).flat_map(|(_, line)| {
        statements(line).take(if line.starts_with("V2") { usize::MAX } else { 1 })
    });
    openings.any(|statement| {
        let is_board = statement.len() > 2 || statement == "PI";
        is_board && matches!(Statement::parse(statement), Ok(("", _)))
            || parse_move(statement).is_ok()
    })
}

/// The games of a file, which a line with only `/` keeps apart. In files that were simply joined,
/// the next game's version does.
pub fn read(
    text: &str,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut lines = numbered_lines(text).peekable();
    std::iter::from_fn(move || {
        while lines.next_if(|&(_, raw)| raw == "/").is_some() {}
        let &(first, _) = lines.peek()?;
        let (mut reader, mut read) = (Reader::default(), Ok(()));
        while let Some((line, raw)) = lines.next_if(|(_, raw)| !reader.is_ended_by(raw)) {
            let mut all = statements(raw);
            read = read.and_then(|()| {
                all.try_for_each(|one| reader.read(line, one)).map_err(|fault| fault.at(line))
            });
        }
        Some(read.and_then(|()| reader.finish(first, variant)))
    })
}

/// Commas part the statements of a line, but a name or a comment runs to its end.
fn statements(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?.trim();
        let parts = text.split_once(',').filter(|_| !text.starts_with(['\'', 'N', '$']));
        rest = parts.map(|(_, tail)| tail);
        Some(parts.map_or(text, |(head, _)| head.trim_end()))
    })
}

#[derive(Default)]
struct Reader {
    sheet: Sheet,
    /// With its first line.
    board: Option<(usize, Draft)>,
    turn: Option<Color>,
    names: ByColor<String>,
}

impl Reader {
    fn is_ended_by(&self, line: &str) -> bool {
        let is_first = line.starts_with(header::DECLARATION) || is_version(line);
        line == "/" || is_first && (self.turn.is_some() || self.sheet.has_moves())
    }

    fn read(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        let sheet = &mut self.sheet;
        let has_begun = self.turn.is_some() || sheet.has_moves();
        if text.is_empty() || text.starts_with(header::DECLARATION) || is_version(text) {
        } else if let Some(comment) = text.strip_prefix("'*") {
            sheet.notes().add_comment(comment);
        } else if let Some(summary) = text.strip_prefix(header::SUMMARY) {
            self.read_summary(summary);
        } else if let Some(field) = text.strip_prefix('$').and_then(header::parse) {
            sheet.headers.push(field);
        } else if let Some(remark) = text.strip_prefix(['\'', '#']) {
            sheet.notes().remarks.push(remark.into());
        } else if let Some(Ok((name, color))) = text.strip_prefix('N').map(words::player) {
            self.names[color] = name.trim().into();
        } else if let Ok(("", turn)) = words::player(text)
            && !sheet.has_moves()
        {
            self.turn = Some(turn);
        } else if let Ok((rest, mut mv)) = parse_move(text)
            && !rest.starts_with(char::is_alphanumeric)
        {
            if let Some((_, board)) = &self.board {
                mv.kind = board.kind(mv.kind).map_err(|_| bad_move(text))?;
            }
            sheet.add_move(Place::Line(line), text.into(), mv)?;
        } else if let Some(time) = text.strip_prefix('T').and_then(parse_time) {
            let follows_step = sheet.has_moves() || sheet.close().is_some();
            sheet.notes().time = follows_step.then_some(time);
        } else if let Some(special) = text.strip_prefix('%') {
            if sheet.close().is_none() {
                sheet.set_close(words::close(special));
            }
        } else if let Ok((rest, statement)) = Statement::parse(text) {
            let is_board = matches!(statement, Statement::Even(_) | Statement::Row(0, _));
            match rest {
                "" if sheet.has_moves() || has_begun && is_board && self.board.is_some() => {
                    return Err(Fault::SecondGame);
                }
                "" => {
                    let new = || (line, Draft::for_first(&statement));
                    self.board.get_or_insert_with(new).1.apply(statement)?;
                }
                // A title may start like a board.
                _ if text.starts_with("PI") && rest.starts_with(char::is_alphabetic) => {
                    sheet.notes().remarks.push(text.into())
                }
                _ => return Err(Fault::BadRow(rest.trim_start().into())),
            }
        } else {
            let looks_like_move =
                words::player(text).is_ok_and(|(rest, _)| rest.starts_with(char::is_numeric));
            let is_due = has_begun && sheet.close().is_none() && !text.starts_with('$');
            if looks_like_move || is_due {
                return Err(bad_move(text));
            }
            sheet.notes().remarks.push(text.into());
        }
        Ok(())
    }

    /// Reads floodgate's `time up:A win:B lose`, which knows ends that CSA has no word for.
    fn read_summary(&mut self, summary: &str) {
        let (cause, players) = summary.split_once(':').unwrap_or_default();
        let known = self.sheet.close().cloned().unwrap_or_default();
        let winner = match players.rsplit(' ').next() {
            Some("win") => Some(Color::Second),
            Some("lose") => Some(Color::First),
            _ => known.winner,
        };
        let word = match cause {
            "illegal move" | "illegal kachi" | "uchifuzume" | "oute_kaihimore" => {
                Word::Lost(Reason::IllegalMove)
            }
            "time up" => Word::Lost(Reason::Time),
            "abnormal" => Word::Stopped(Reason::Forfeit),
            "max_moves" => Word::Drawn(Reason::Adjudication),
            "sennichite" => Word::Drawn(Reason::Rule(Ending::Repetition)),
            _ if winner.is_some() => return self.sheet.set_close(Close { winner, ..known }),
            _ => return,
        };
        let spelling = known.spelling.filter(|_| known.word == Some(word));
        self.sheet.set_close(Close { word: Some(word), spelling, winner });
    }

    fn finish(self, first_line: usize, variant: Option<Variant>) -> Result<Record, RecordError> {
        let (line, mut start) = match self.board {
            Some((line, draft)) => (line, draft.finish().map_err(|fault| fault.at(line))?),
            None if !self.sheet.has_moves() => return Err(Fault::NoGame.at(first_line)),
            None => (first_line, Game::new(Variant::Shogi).setup()),
        };
        start.turn = self.turn.or(self.sheet.first_mover()).unwrap_or(start.turn);
        let mut record = self.sheet.replay(&[start], variant, Place::Line(line))?;
        let named = Color::ALL.into_iter().filter(|&color| !self.names[color].is_empty());
        let names = named.map(|color| (record.player(color).into(), self.names[color].clone()));
        let names: Vec<_> = names.collect();
        record.headers.splice(..0, names);
        Ok(record)
    }
}

fn bad_move(text: &str) -> Fault {
    Fault::BadMove(text.into(), "+7776FU or -0055KA")
}

/// Such as `V2.2`.
fn is_version(text: &str) -> bool {
    let number = text.strip_prefix('V').and_then(|rest| rest.split(',').next());
    number.is_some_and(|number| number.parse::<f32>().is_ok())
}

/// Reads `+7776FU`.
fn parse_move(input: &str) -> IResult<&str, WrittenMove> {
    let origin = alt((value(Origin::Hand, tag("00")), words::coord.map(Origin::Square)));
    (words::player, origin, words::coord, words::piece)
        .map(|(player, origin, to, kind)| WrittenMove {
            player: Some(player),
            to: Some(to),
            kind,
            promotes: None,
            origin,
        })
        .parse(input)
}

/// Seconds, which may have a fraction.
fn parse_time(text: &str) -> Option<Duration> {
    let number: IResult<_, _> = (digit1, opt((char('.'), digit0))).parse(text);
    number.ok().filter(|(rest, _)| rest.is_empty())?;
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}
