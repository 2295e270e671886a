use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit0, digit1};
use nom::combinator::{opt, value};
use nom::{IResult, Parser};

use super::board::{Draft, Statement};
use super::words;
use crate::notation::record::ending::Word;
use crate::notation::record::error::{Fault, Place, RecordError};
use crate::notation::record::sheet::{Entry, Sheet};
use crate::notation::record::text::numbered_lines;
use crate::notation::record::written::{Origin, WrittenMove};
use crate::notation::record::{Reason, Record};
use crate::position::{Ending, Game};
use crate::types::Color;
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

/// The games of a file, which a line with only `/` keeps apart.
pub fn read(
    text: &str,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut lines = numbered_lines(text).peekable();
    std::iter::from_fn(move || {
        while lines.next_if(|&(_, raw)| raw == "/").is_some() {}
        let &(first, _) = lines.peek()?;
        let (mut reader, mut read) = (Reader::default(), Ok(()));
        for (line, raw) in lines.by_ref().take_while(|&(_, raw)| raw != "/") {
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
}

impl Reader {
    fn read(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        let sheet = &mut self.sheet;
        let has_begun = self.turn.is_some() || !sheet.entries.is_empty();
        if let Some(comment) = text.strip_prefix("'*") {
            sheet.add_comment(comment);
        } else if let Some(summary) = text.strip_prefix("'summary:") {
            self.read_summary(summary);
        } else if let Some(Ok((name, color))) = text.strip_prefix('N').map(words::player) {
            sheet.names[color] = name.trim().into();
        } else if let Ok(("", turn)) = words::player(text)
            && sheet.entries.is_empty()
        {
            self.turn = Some(turn);
        } else if let Ok((rest, mv)) = parse_move(text)
            && !rest.starts_with(char::is_alphanumeric)
        {
            sheet.add_entry(Entry {
                place: Place::Line(line),
                text: text.into(),
                mv,
                time: None,
            })?;
        } else if let Some(seconds) = text.strip_prefix('T').and_then(parse_time) {
            let last = sheet.entries.last_mut().filter(|_| !sheet.close.is_stated());
            last.into_iter().for_each(|entry| entry.time = Some(seconds));
        } else if let Some(special) = text.strip_prefix('%') {
            if !sheet.close.is_stated() {
                sheet.close = words::close(special);
            }
        } else if let Ok((rest, statement)) = Statement::parse(text) {
            match rest {
                "" if !sheet.entries.is_empty() => return Err(Fault::SecondGame),
                "" => self.board.get_or_insert_with(|| (line, Draft::new())).1.apply(statement)?,
                // A title may start like a board.
                _ if text.starts_with("PI") && rest.starts_with(char::is_alphabetic) => {}
                _ => return Err(Fault::BadRow(rest.trim_start().into())),
            }
        } else {
            let looks_like_move =
                words::player(text).is_ok_and(|(rest, _)| rest.starts_with(char::is_numeric));
            let is_remark = text.is_empty() || text.starts_with(['\'', '$', '#']);
            if looks_like_move || has_begun && !is_remark && !sheet.close.is_stated() {
                return Err(Fault::BadMove(text.into(), "+7776FU or -0055KA"));
            }
        }
        Ok(())
    }

    /// Reads floodgate's `time up:A win:B lose`, which knows ends that CSA has no word for.
    fn read_summary(&mut self, summary: &str) {
        let (cause, players) = summary.split_once(':').unwrap_or_default();
        let close = &mut self.sheet.close;
        close.winner = match players.rsplit(' ').next() {
            Some("win") => Some(Color::Second),
            Some("lose") => Some(Color::First),
            _ => close.winner,
        };
        close.word = Some(match cause {
            "illegal move" | "illegal kachi" | "uchifuzume" | "oute_kaihimore" => {
                Word::Lost(Reason::IllegalMove)
            }
            "time up" => Word::Lost(Reason::Time),
            "abnormal" => Word::Stopped(Reason::Forfeit),
            "max_moves" => Word::Drawn(Reason::Adjudication),
            "sennichite" => Word::Drawn(Reason::Rule(Ending::Repetition)),
            _ => return,
        });
    }

    fn finish(self, first_line: usize, variant: Option<Variant>) -> Result<Record, RecordError> {
        let (line, mut start) = match self.board {
            Some((line, draft)) => (line, draft.finish().map_err(|fault| fault.at(line))?),
            None if self.sheet.entries.is_empty() => return Err(Fault::NoGame.at(first_line)),
            None => (first_line, Game::new(Variant::Shogi).setup()),
        };
        let first_mover = self.sheet.entries.first().and_then(|entry| entry.mv.player);
        start.turn = self.turn.or(first_mover).unwrap_or(start.turn);
        self.sheet.replay(&[start], variant, Place::Line(line))
    }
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
