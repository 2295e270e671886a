//! The tags, comments and words of a PGN file, a line at a time.

use std::collections::VecDeque;

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{anychar, char, one_of, space0};
use nom::combinator::map;
use nom::multi::many_till;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::notation::record::error::{Fault, MAX_BYTES, RecordError};
use crate::notation::record::text::is_padding;

#[derive(Debug)]
pub enum Token {
    Tag(String, String),
    Comment(String),
    /// A move, its number, a result or an annotation.
    Word(String),
    OpenVariation,
    CloseVariation,
}

#[derive(Default)]
pub struct Tokens {
    /// Each with its line.
    pub ready: VecDeque<(usize, Token)>,
    lines: usize,
    /// A comment that goes on, and the line of its brace.
    comment: Option<(usize, String)>,
}

impl Tokens {
    pub fn read_line(&mut self, line: &str) -> Result<(), RecordError> {
        self.lines += 1;
        let mut rest = line.trim_matches(is_padding);
        if rest.starts_with('%') && self.comment.is_none() {
            return Ok(());
        }
        while !rest.is_empty() {
            rest = self.read_token(rest)?.trim_start_matches(is_padding);
        }
        match &mut self.comment {
            Some((_, text)) if text.len() > MAX_BYTES => return self.finish(),
            Some((_, text)) => text.push('\n'),
            None => {}
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), RecordError> {
        self.comment.take().map_or(Ok(()), |(line, _)| Err(Fault::Unclosed('{').at(line)))
    }

    /// Returns what follows the token.
    fn read_token<'a>(&mut self, text: &'a str) -> Result<&'a str, RecordError> {
        if let Some((line, comment)) = self.comment.take() {
            let Some((end, rest)) = text.split_once('}') else {
                self.comment = Some((line, comment + text));
                return Ok("");
            };
            self.ready.push_back((line, Token::Comment(comment + end)));
            return Ok(rest);
        }
        let (rest, token) = match text.split_at_checked(1).unwrap_or_default() {
            ("{", rest) => {
                self.comment = Some((self.lines, String::new()));
                return Ok(rest);
            }
            (";", comment) => ("", Token::Comment(comment.into())),
            ("(", rest) => (rest, Token::OpenVariation),
            (")", rest) => (rest, Token::CloseVariation),
            ("[", _) => tag(text).map_err(|_| Fault::BadTag(text.into()).at(self.lines))?,
            _ => {
                let ends =
                    |&(at, it): &(usize, char)| at > 0 && (is_padding(it) || "{;()[$".contains(it));
                let end = text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
                (&text[end..], Token::Word(text[..end].into()))
            }
        };
        self.ready.push_back((self.lines, token));
        Ok(rest)
    }
}

/// Reads `[Name "value"]`. Not every program escapes the quotation marks within a value.
pub fn tag(input: &str) -> IResult<&str, Token> {
    let name = take_while1(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let symbol = alt((preceded(char('\\'), one_of("\\\"")), anychar));
    let value = preceded(char('"'), many_till(symbol, (char('"'), space0, char(']'))));
    let pair = (delimited((char('['), space0), name, space0), value);
    map(pair, |(name, (value, _)): (&str, _)| Token::Tag(name.into(), String::from_iter(value)))
        .parse(input)
}
