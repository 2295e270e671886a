//! A solution for a reader, and for scripts.

use std::fmt;

use serde::Serialize;

use super::Solution;
use crate::notation::{Letters, write_hand};
use crate::play::words::{caveat, plies};
use crate::position::Setup;
use crate::search::mate::MateAnswer;
use crate::variant::Repetition;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document {
    format: &'static str,
    version: u32,
    variant: String,
    sfen: String,
    given: String,
    exact: bool,
    result: &'static str,
    moves: Vec<String>,
}

impl Solution<'_> {
    pub fn to_json(&self) -> String {
        let game = &self.problem.game;
        let mut given = Setup::empty(game.variant());
        given.hands[!game.turn()] = self.problem.given;
        let document = Document {
            format: "raion-mate",
            version: VERSION,
            variant: game.variant().to_string(),
            sfen: game.sfen(),
            given: write_hand(&given, !game.turn(), Letters::default()),
            exact: self.is_exact,
            result: match self.answer {
                MateAnswer::Mate(_) => "mate",
                MateAnswer::NoMate => "nomate",
                MateAnswer::Unknown => "unknown",
            },
            moves: self.moves(),
        };
        serde_json::to_string(&document).expect("every key is a string")
    }

    fn moves(&self) -> Vec<String> {
        let MateAnswer::Mate(moves) = &self.answer else { return Vec::new() };
        moves.iter().map(|&mv| self.problem.game.format_move(mv)).collect()
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, moves) = (&self.problem.game, self.moves());
        writeln!(f, "Position: {}", game.sfen())?;
        if self.problem.given.iter().next().is_some() {
            writeln!(
                f,
                "The defender was given the pieces that are left; --as-written gives none."
            )?;
        }
        if let Some(caveat) = caveat(game.variant()).filter(|_| self.is_exact) {
            writeln!(f, "{caveat} This answer heeds every rule.")?;
        }
        let (length, line) = (plies(moves.len() as u16), moves.join(" "));
        match (&self.answer, !self.problem.is_by_checks()) {
            (MateAnswer::Mate(_), true) => writeln!(f, "Win in {length}: {line}"),
            (MateAnswer::Mate(_), false) => writeln!(
                f,
                "Mate in {length}: {line}\n\
                 Futile interpositions count, so the line may be longer than a composer's."
            ),
            (MateAnswer::NoMate, true) => {
                let rule = game.endings().repetition;
                let is_drawn = rule.verdicts == Repetition::DRAWS && !rule.punishes_perpetual_check;
                let reserve = if is_drawn { "" } else { ", unless by a repetition" };
                writeln!(f, "No forced win for the {} player{reserve}.", game.turn())
            }
            (MateAnswer::NoMate, false) => {
                writeln!(f, "No mate by checks for the {} player.", game.turn())
            }
            (MateAnswer::Unknown, _) => {
                writeln!(f, "Not solved within the limits. Raise --movetime, --nodes or --memory.")
            }
        }
    }
}
