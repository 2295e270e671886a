//! The games of a PGN file, one at a time, so that a file may be of any size.

use std::time::Duration;

use super::moves;
use super::tags::Tags;
use super::tokens::{Token, Tokens, tag};
use crate::notation::record::error::{Fault, MAX_MOVES, RecordError};
use crate::notation::record::node::{Notes, Step};
use crate::notation::record::text::numbered_lines;
use crate::notation::record::tree::Record;
use crate::notation::record::verdict::{Reason, Verdict};
use crate::notation::san::{self, Style};
use crate::types::Color;
use crate::variant::Variant;

/// Whether a line is one of the usual tags, or the text starts with a first move.
pub fn is_pgn(text: &str) -> bool {
    const USUAL: [&str; 5] = ["Event", "White", "Result", "Variant", "FEN"];
    let is_tag =
        |line| matches!(tag(line), Ok((_, Token::Tag(name, _))) if USUAL.contains(&&*name));
    let first = numbered_lines(text).next().and_then(|(_, line)| line.strip_prefix("1."));
    first.and_then(|rest| rest.split_whitespace().next()).is_some_and(san::is_move)
        || numbered_lines(text).any(|(_, line)| is_tag(line))
}

/// The games of a file with these lines. `variant` overrules the one that a game names.
pub fn read<E: From<RecordError>>(
    mut lines: impl Iterator<Item = Result<impl AsRef<str>, E>>,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<Record, E>> {
    let mut tokens = Tokens::default();
    let mut next = move || {
        let mut draft = Draft::default();
        while !draft.is_closed {
            match tokens.ready.front() {
                Some((_, token)) if draft.is_ended_by(token) => break,
                Some(_) => tokens.ready.pop_front().map_or(Ok(()), |it| draft.read(it))?,
                None => match lines.next() {
                    Some(line) => tokens.read_line(line?.as_ref())?,
                    None => {
                        tokens.finish()?;
                        break;
                    }
                },
            }
        }
        Ok(draft.first_line.map(|line| draft.finish(line, variant)).transpose()?)
    };
    std::iter::from_fn(move || next().transpose())
}

/// A game as it was written.
#[derive(Default)]
struct Draft {
    /// `None` until the game has begun. Titles and the like before that are passed over.
    first_line: Option<usize>,
    tags: Tags,
    start_notes: Notes,
    /// Each with its line.
    moves: Vec<(usize, String, Notes)>,
    /// The line in which each open variation began.
    variations: Vec<usize>,
    result: Option<Option<Color>>,
    is_closed: bool,
}

impl Draft {
    /// The result may be missing between two games.
    fn is_ended_by(&self, token: &Token) -> bool {
        let Token::Tag(name, _) = token else { return false };
        let has_it = || self.tags.0.iter().any(|(_, known, _)| known == name);
        !self.moves.is_empty() || matches!(name.as_str(), "Event" | "FEN") && has_it()
    }

    fn read(&mut self, (line, token): (usize, Token)) -> Result<(), RecordError> {
        let starts_game = match &token {
            Token::Word(word) => word.starts_with("1."),
            token => matches!(token, Token::Tag(..)),
        };
        self.first_line = self.first_line.or(starts_game.then_some(line));
        match token {
            _ if self.first_line.is_none() => {}
            Token::Tag(name, value) => self.tags.0.push((line, name, value)),
            Token::OpenVariation => {
                if self.variations.is_empty() {
                    self.notes().remarks.push(String::new());
                }
                self.variations.push(line);
                self.add_to_remark("(");
            }
            Token::CloseVariation if self.variations.pop().is_some() => self.add_to_remark(")"),
            Token::CloseVariation => return self.read_word(line, ")"),
            Token::Comment(text) if self.variations.is_empty() => {
                let notes = self.notes();
                notes.time = notes.time.or_else(|| move_time(&text));
                notes.add_comment(text.trim());
            }
            Token::Comment(text) => self.add_to_remark(&format!("{{{}}}", text.replace('\n', " "))),
            Token::Word(word) if self.variations.is_empty() => return self.read_word(line, &word),
            Token::Word(word) => self.add_to_remark(&word),
        }
        Ok(())
    }

    fn read_word(&mut self, line: usize, word: &str) -> Result<(), RecordError> {
        let is_number = |it: char| it.is_ascii_digit() || ".…".contains(it);
        let is_annotation = |it: char| "!?+-=/±∓∞".contains(it);
        match (result(word), word.trim_start_matches(is_number)) {
            (Some(result), _) => (self.result, self.is_closed) = (Some(result), true),
            (None, "*") => self.is_closed = true,
            (None, text) if text.starts_with('$') || text.chars().all(is_annotation) => {}
            _ if self.moves.len() == MAX_MOVES => return Err(Fault::TooManyMoves.at(line)),
            (None, text) if !san::is_move(text) => {
                return Err(Fault::BadMove(word.into(), "b2b3, Sxb3+ or P@a2").at(line));
            }
            (None, text) => self.moves.push((line, text.into(), Notes::default())),
        }
        Ok(())
    }

    fn notes(&mut self) -> &mut Notes {
        self.moves.last_mut().map_or(&mut self.start_notes, |(_, _, notes)| notes)
    }

    /// A variation is kept as text, and is not played.
    fn add_to_remark(&mut self, text: &str) {
        self.notes().remarks.last_mut().into_iter().for_each(|remark| remark.extend([" ", text]));
    }

    fn finish(self, line: usize, variant: Option<Variant>) -> Result<Record, RecordError> {
        if let Some(&line) = self.variations.first() {
            return Err(Fault::Unclosed('(').at(line));
        }
        let mut record = Record::without_end(self.tags.start(line, variant)?);
        let texts: Vec<_> = self.moves.iter().map(|(_, text, _)| text.as_str()).collect();
        let likely = if self.tags.are_of_fairy_stockfish() { Style::Chess } else { Style::Shogi };
        let moves =
            moves::resolve(&texts, record.game.start(), likely).map_err(|(index, fault)| {
                Fault::Algebraic(texts[index].into(), fault.to_string()).at(self.moves[index].0)
            })?;
        let stated = self.verdict();
        self.tags.add_headers(&mut record);
        *record.notes_mut(record.root()) = Notes { time: None, ..self.start_notes };
        for (mv, (_, _, notes)) in moves.into_iter().zip(self.moves) {
            let node = record.push(record.last(), Step::Move(mv));
            *record.notes_mut(node) = notes;
        }
        if let Some(verdict) = Verdict::reconcile(stated, record.game.outcome()) {
            record.push_end(record.last(), Some(verdict));
        }
        Ok(record)
    }

    /// XBoard gives the reason only in the last comment.
    fn verdict(&self) -> Option<Verdict> {
        let winner = self.result.or_else(|| result(self.tags.get("Result")?.1))?;
        let notes = self.moves.last().map_or(&self.start_notes, |(_, _, notes)| notes);
        let comment = notes.comment_lines().last().unwrap_or_default();
        let reason = self.tags.termination().unwrap_or(match winner {
            None => Reason::Adjudication,
            Some(_) if comment.contains("on time") => Reason::Time,
            Some(_) if comment == "declaration" => Reason::Declaration,
            Some(_) if comment.contains("Forfeit") => Reason::Forfeit,
            Some(_) if comment.contains("adjudication") => Reason::Adjudication,
            Some(_) => Reason::Resignation,
        });
        Some(Verdict { winner, reason })
    }
}

/// The winner, if `word` is a result.
fn result(word: &str) -> Option<Option<Color>> {
    match word.replace('–', "-").as_str() {
        "1-0" => Some(Some(Color::First)),
        "0-1" => Some(Some(Color::Second)),
        "1/2-1/2" | "½-½" => Some(None),
        _ => None,
    }
}

/// The time in a comment such as `+0.35/12 0.51s`, after which Cute Chess may put the result.
fn move_time(comment: &str) -> Option<Duration> {
    let words: Vec<_> = comment.split(',').next()?.split_whitespace().collect();
    let ([time] | [_, time]) = words[..] else { return None };
    Duration::try_from_secs_f64(time.strip_suffix('s')?.parse().ok()?).ok()
}
