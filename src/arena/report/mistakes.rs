//! Exactly where each engine went wrong, in a solved game.

use serde::Serialize;

use crate::arena::results::{Judged, Played, Value};
use crate::notation::record::Record;

/// A move that threw away a win or a draw.
#[derive(Serialize)]
pub struct Mistake {
    pub game: u64,
    /// From 1, at the opening.
    pub ply: usize,
    pub engine: String,
    /// The position before the move.
    pub sfen: String,
    #[serde(rename = "move")]
    pub played: String,
    pub before: Value,
    pub after: Value,
}

impl Mistake {
    pub fn find_all(played: &Played, record: &Record) -> Vec<Self> {
        let describe = |judged: Judged| {
            let mut game = record.game.clone();
            let opening_plies = game.moves().len() - played.moves.len();
            while game.moves().len() > opening_plies + judged.ply {
                game.undo();
            }
            Self {
                game: played.game,
                ply: judged.ply + 1,
                engine: played.name(judged.mover).to_owned(),
                sfen: game.sfen(),
                played: played.moves[judged.ply].clone(),
                before: Value(judged.before),
                after: Value(judged.after),
            }
        };
        played.judged_moves().filter(Judged::is_mistake).map(describe).collect()
    }
}
