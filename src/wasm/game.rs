//! A game and its result, to and from a board.

use serde::{Deserialize, Serialize};

use super::questions::Answer;
use crate::notation::Excerpt;
use crate::notation::json::Side;
use crate::notation::record::{MAX_MOVES, Reason, Verdict};
use crate::position::Game;
use crate::variant::Variant;

pub fn built_in(name: &str) -> Answer<Variant> {
    Ok(name.parse().map_err(|_| format!("{} is no built-in game", Excerpt::new(name)))?)
}

#[derive(Deserialize, Serialize)]
pub struct GameJson {
    pub variant: String,
    pub start: Option<String>,
    pub moves: Vec<String>,
}

impl GameJson {
    pub fn of(game: &Game) -> Self {
        let start = game.restarted();
        Self {
            variant: game.variant().to_string(),
            start: (start != Game::new(game.variant())).then(|| start.sfen()),
            moves: game.moves().iter().map(|&mv| game.format_move(mv)).collect(),
        }
    }

    pub fn resolve(self) -> Answer<Game> {
        if self.moves.len() > MAX_MOVES {
            return Err(format!("a game may have {MAX_MOVES} moves").into());
        }
        let variant = built_in(&self.variant)?;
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

#[derive(Deserialize, Serialize)]
pub struct VerdictJson {
    winner: Option<Side>,
    reason: String,
}

impl VerdictJson {
    pub fn of(Verdict { winner, reason }: Verdict) -> Self {
        Self { winner: winner.map(Side::from), reason: reason.to_string() }
    }

    pub fn resolve(&self) -> Answer<Verdict> {
        let reason = Reason::ALL.into_iter().find(|reason| reason.to_string() == self.reason);
        let reason =
            reason.ok_or_else(|| format!("no game ends by {}", Excerpt::new(&self.reason)))?;
        Ok(Verdict { winner: self.winner.map(Side::into), reason })
    }
}
