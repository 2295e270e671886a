//! The review for scripts.

use serde::Serialize;

use super::Review;
use crate::notation::json::VerdictJson;
use crate::notation::json::review::{ReviewJson, ReviewedMove};
use crate::notation::{Letters, sfen};
use crate::tablebase::ignored_rules;
use crate::tutor::mark::{Mark, chance};
use crate::types::Color;

const VERSION: u32 = 1;

impl Review<'_> {
    pub fn to_json(&self) -> String {
        inert_json(&self.document())
    }

    pub(super) fn document(&self) -> ReviewJson<'_> {
        let (record, game) = (self.record, &self.record.game);
        let comment = |plies| record.comment(plies);
        let moves = (1..).zip(&self.plies).map(|(number, ply)| ReviewedMove {
            number,
            player: ply.before.turn(),
            r#move: game.format_move(ply.played.mv),
            value: ply.played.value.to_string(),
            best: game.format_move(ply.best.mv),
            best_value: ply.best.value.to_string(),
            chance: chance(ply.played.value),
            best_chance: chance(ply.best.value),
            mark: ply.mark().map(Mark::symbol),
            changed_result: ply.changes_result(),
            refutation: ply.refutation.iter().map(|&mv| game.format_move(mv)).collect(),
            comment: comment(number),
        });
        ReviewJson {
            format: "raion-review",
            version: VERSION,
            variant: game.variant().to_string(),
            start: sfen::write(&game.start_setup(), Letters::default()),
            first: record.name(Color::First),
            second: record.name(Color::Second),
            result: record.verdict().map(VerdictJson::of),
            exact: self.nodes.is_none(),
            ignored_rules: self.nodes.map_or_else(|| ignored_rules(game.variant()), |_| Vec::new()),
            comment: comment(0),
            moves: moves.collect(),
            lost_at: self.losing_move(),
        }
    }
}

/// JSON in which no string can end a page's script or steer a terminal.
pub fn inert_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is a string");
    let mut inert = String::with_capacity(json.len());
    for symbol in json.chars() {
        if symbol == '<' || symbol.is_control() {
            inert += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            inert.push(symbol);
        }
    }
    inert
}
