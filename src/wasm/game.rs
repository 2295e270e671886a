//! A game and its result, to and from a board.

use serde::{Deserialize, Serialize};

use super::variant::{Answer, VariantJson};
use crate::notation::json::VerdictJson;
use crate::notation::record::{MAX_MOVES, Reason, Verdict};
use crate::notation::{Excerpt, Variants};
use crate::position::Game;

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Game"))]
pub struct GameJson {
    #[serde(flatten)]
    pub variant: VariantJson,
    /// An SFEN, or `null` for the game's own start.
    pub start: Option<String>,
    /// In USI.
    pub moves: Vec<String>,
}

impl GameJson {
    pub fn of(game: &Game) -> Self {
        let start = game.restarted();
        Self {
            variant: VariantJson::of(game.variant()),
            start: (start != Game::new(game.variant())).then(|| start.sfen()),
            moves: game.moves().iter().map(|&mv| game.format_move(mv)).collect(),
        }
    }

    pub fn resolve(self, loaded: &Variants) -> Answer<Game> {
        if self.moves.len() > MAX_MOVES {
            return Err(format!("a game may have {MAX_MOVES} moves").into());
        }
        let variant = self.variant.resolve(loaded)?;
        let mut game = match self.start {
            Some(sfen) => Game::from_sfen(variant, &sfen)?,
            None => Game::new(variant),
        };
        for (number, text) in (1..).zip(&self.moves) {
            let illegal =
                |cause| format!("move {number}, {}, is illegal: {cause}", Excerpt::new(text));
            game.parse_move(text).and_then(|mv| game.play(mv)).map_err(illegal)?;
        }
        Ok(game)
    }
}

impl VerdictJson {
    pub fn resolve(&self) -> Answer<Verdict> {
        let reason = Reason::all().find(|reason| reason.to_string() == self.reason);
        let reason =
            reason.ok_or_else(|| format!("no game ends by {}", Excerpt::new(&self.reason)))?;
        Ok(Verdict { winner: self.winner, reason })
    }
}
