//! A line that asks `raion probe` about a position.

use std::borrow::Cow;

use crate::notation::{GameText, GameTextError, Letters, fen, sfen};
use crate::position::Position;
use crate::variant::Variant;

#[derive(Debug, PartialEq, Eq)]
pub struct Query<'a> {
    pub sfen: Cow<'a, str>,
    pub letters: Letters,
    pub position: Position,
    pub move_number: u32,
}

impl Query<'_> {
    /// Of a row that this command wrote, only the first column counts. Other tabs are spaces.
    pub fn parse(line: &str, variant: Variant) -> Result<Self, GameTextError> {
        let first_column =
            line.split_once('\t').and_then(|(text, _)| Query::parse_text(text, variant).ok());
        match first_column {
            Some(query) if !line.contains("moves") => Ok(query),
            _ => Query::parse_text(line, variant),
        }
    }

    fn parse_text(text: &str, variant: Variant) -> Result<Self, GameTextError> {
        let written = GameText::parse_loosely(text, variant.rules().geometry)?;
        let (game, letters) = written.resolve(variant)?;
        // A plain SFEN comes back as it was written, so that a script can match the rows up.
        let words = text.split_whitespace().skip_while(|&word| matches!(word, "position" | "sfen"));
        let words: Vec<_> = words.collect();
        let text = words.join(" ");
        let is_plain = !words.iter().any(|&word| matches!(word, "startpos" | "fen" | "moves"))
            && !fen::is_unmistakable(&text);
        let sfen = if is_plain { text } else { sfen::write(&game.setup(), letters) };
        Ok(Query {
            sfen: sfen.into(),
            letters,
            position: *game.position(),
            move_number: game.move_number(),
        })
    }
}
