//! The line of JSON that answers `status`, in USI and UCI.

use serde::Serialize;

use super::western::result;
use crate::notation::{fen, sfen};
use crate::session::Status;
use crate::types::{Color, Move};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct StatusJson {
    version: u32,
    variant: &'static str,
    sfen: String,
    fen: String,
    turn: String,
    check: bool,
    legal_moves: Vec<String>,
    can_declare: bool,
    occurrences: usize,
    result: Option<&'static str>,
    winner: Option<String>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct ErrorJson<'a> {
    version: u32,
    error: &'a str,
}

pub fn line(status: &Status, write_move: impl Fn(Move) -> String) -> String {
    let Status { setup, notation, verdict, .. } = status;
    to_line(StatusJson {
        version: VERSION,
        variant: notation.variant.name(),
        sfen: sfen::write(setup, notation.letters),
        fen: fen::write(setup, notation.letters),
        turn: setup.turn.to_string(),
        check: status.in_check,
        legal_moves: status.moves.iter().copied().map(write_move).collect(),
        can_declare: status.can_declare,
        occurrences: status.occurrences,
        result: verdict.map(|verdict| result(verdict.winner)),
        winner: verdict.and_then(|verdict| verdict.winner).as_ref().map(Color::to_string),
        reason: verdict.map(|verdict| verdict.reason.to_string().replace(' ', "-")),
    })
}

/// A script that waits for a line of JSON gets one even when there is no position.
pub fn error_line(error: &str) -> String {
    to_line(ErrorJson { version: VERSION, error })
}

fn to_line(json: impl Serialize) -> String {
    serde_json::to_string(&json).expect("strings and numbers can be written")
}
