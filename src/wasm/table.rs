//! Whether a position has a table, and its value there.

use serde::Serialize;

use super::answers::ScoreJson;
use crate::engine::tables::{TableState, Tables};
use crate::position::Position;
use crate::tablebase::{TableId, ignored_rules};

// ts-rs drops the comments of variants, so these stand on the type.
/// - `ready`: `value` is for the player to move, in the game without the keys in `ignoredRules`.
/// - `solving`: ask again later.
/// - `searched`: solving takes more time or memory than the engine may spend, or `Tablebase` is `off`.
///   `positions` is about how many there are.
/// - `unsolvable`: a rule keeps it from having a table.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Table"))]
#[serde(tag = "state", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TableJson {
    Ready { value: ScoreJson, ignored_rules: Vec<&'static str> },
    Solving { percent: u8 },
    Searched { positions: f64 },
    Unsolvable { cause: String },
}

impl TableJson {
    /// Opens the table, or starts solving it, as a search would.
    pub fn of(position: &Position, tables: &Tables) -> Self {
        let id = match TableId::of(position) {
            Ok(id) => id,
            Err(cause) => return Self::Unsolvable { cause: cause.to_string() },
        };
        match tables.request(position) {
            TableState::Ready(table) => match table.value(position) {
                Ok(value) => {
                    let ignored_rules = ignored_rules(position.variant());
                    Self::Ready { value: ScoreJson::of(value), ignored_rules }
                }
                Err(damage) => {
                    tables.report_damage(position, &damage);
                    Self::Solving { percent: 0 }
                }
            },
            TableState::Building { percent } => Self::Solving { percent },
            TableState::Unavailable => {
                Self::Searched { positions: id.material.positions(position.rules()) }
            }
        }
    }
}
