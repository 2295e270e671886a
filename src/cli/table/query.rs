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

impl<'a> Query<'a> {
    /// Of a row that this command wrote, only the first column counts. Other tabs are spaces.
    pub fn parse(line: &'a str, variant: Variant) -> Result<Self, GameTextError> {
        if let Some(query) = Self::of_sfen(line, variant) {
            return Ok(query);
        }
        let first_column =
            line.split_once('\t').and_then(|(text, _)| Query::parse_text(text, variant).ok());
        match first_column {
            Some(query) if !line.contains("moves") => Ok(query),
            _ => Query::parse_text(line, variant),
        }
    }

    /// The usual line of a bulk probe, which needs no [`Game`](crate::Game) and no copy.
    fn of_sfen(line: &'a str, variant: Variant) -> Option<Self> {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
        let written = line.split(' ').all(is_word).then(|| sfen::parse_strictly(line).ok())??;
        let (setup, letters) = written.resolve(variant).ok()?;
        let (position, letters) = (Position::new(&setup).ok()?, letters.unwrap_or_default());
        Some(Self { sfen: line.into(), letters, position, move_number: setup.move_number })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Game;

    #[test]
    fn the_short_way_reads_every_sound_sfen_and_never_disagrees_with_the_long_one() {
        let mut rng = fastrand::Rng::with_seed(12);
        let symbols: Vec<_> = "01234/+- \tbwLlGeCcHhKpSé".chars().collect();
        for variant in [Variant::Dobutsu, Variant::TwelveJanggi].repeat(100) {
            let mut game = Game::new(variant);
            while game.outcome().is_none() {
                let letters = rng.choice([Letters::Own, Letters::Lishogi]).unwrap();
                let sound = sfen::write(&game.setup(), letters);
                let expected = Query::parse_text(&sound, variant).unwrap();
                assert_eq!(Query::of_sfen(&sound, variant), Some(expected));
                for _ in 0..30 {
                    let (mut line, at) = (sound.clone(), rng.usize(..sound.len()));
                    let new = rng.choice(&symbols).unwrap().to_string();
                    let new = if rng.u8(..4) == 0 { "" } else { &new };
                    line.replace_range(at..at + rng.usize(..2), new);
                    if let Some(query) = Query::of_sfen(&line, variant) {
                        assert_eq!(Query::parse_text(&line, variant), Ok(query), "{line}");
                    }
                }
                game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            }
        }
    }
}
