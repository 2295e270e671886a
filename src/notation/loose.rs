//! A position on a line, in whichever form a person has copied it.

use super::sfen::{self, SfenError};
use super::{GameText, GameTextError, MoveText, fen};
use crate::types::Geometry;
use crate::variant::Variant;

impl GameText {
    /// Reads `[position] [sfen|fen] <start> [moves <move>...]`. The start is `startpos`, an SFEN or
    /// a FEN, and a move is USI's or else UCI's on a board of `geometry`.
    pub fn parse_loosely(text: &str, geometry: Geometry) -> Result<Self, GameTextError> {
        let mut words = text.split_whitespace().peekable();
        words.next_if_eq(&"position");
        let keyword = words.next_if(|&word| word == "sfen" || word == "fen");
        // One field too many is enough to report.
        let fields: Vec<_> = words.by_ref().take_while(|&word| word != "moves").take(8).collect();
        let mut game = Self::default();
        match fields[..] {
            ["startpos"] => {}
            ["startpos", other, ..] => return Err(GameTextError::NoMovesKeyword(other.into())),
            _ => {
                game.start = Some(match keyword {
                    Some("fen") => fen::parse(&fields.join(" "), None).map_err(SfenError::from)?,
                    _ => sfen::parse(&fields.join(" "))?,
                });
            }
        }
        for (number, word) in (1..).zip(words) {
            let mv = MoveText::parse(word)
                .or_else(|fault| fen::parse_move(word, geometry).or(Err(fault)));
            let fault = |reason| GameTextError::Move { number, text: word.into(), reason };
            game.moves.push(mv.map_err(fault)?);
        }
        Ok(game)
    }
}

/// Whether `word` is meant as the first field of an SFEN or a FEN, and not as a path or a date.
pub fn looks_like_board(word: &str, variant: Option<Variant>) -> bool {
    let is_known = |symbol: char| symbol.is_ascii_alphanumeric() || "/+[]-".contains(symbol);
    let ranks = word.split('/').count();
    (ranks > 3 || variant.is_some_and(|game| ranks == usize::from(game.size().1)))
        && !word.starts_with('/')
        && word.contains(|symbol: char| symbol.is_ascii_digit())
        && word.chars().all(is_known)
}
