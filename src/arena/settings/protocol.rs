//! The protocols that an engine of a match may speak, and how each writes a move.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::MoveLimits;
use super::key_values::{Parsed, SettingError};
use crate::notation::san::{self, Style};
use crate::notation::{Letters, MoveText, fen, fen_game};
use crate::position::Position;
use crate::types::Move;
use crate::variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Usi,
    Uci,
    XBoard,
}

impl Protocol {
    pub(super) fn parse(text: &str) -> Parsed<Self> {
        let is_named = |protocol: &Self| protocol.to_string().eq_ignore_ascii_case(text);
        let found = [Self::Usi, Self::Uci, Self::XBoard].into_iter().find(is_named);
        found.ok_or_else(|| "usi, uci or xboard".into())
    }

    /// Refuses limits that an engine could not be told.
    pub(super) fn check(self, limits: &MoveLimits) -> Result<(), SettingError> {
        match self {
            Self::XBoard if limits.nodes.is_some() => Err(SettingError::NodesInXBoard),
            Self::XBoard if limits.tc.is_some() && limits.movetime.is_some() => {
                Err(SettingError::TwoTimesInXBoard)
            }
            _ => Ok(()),
        }
    }

    pub fn write_move(self, mv: Move, variant: Variant) -> String {
        let text = MoveText::new(mv, variant, Letters::default());
        match self {
            Self::Usi => text.to_string(),
            Self::Uci | Self::XBoard => fen::write_move(text, variant.rules().geometry),
        }
    }

    /// The legal move that `text` names, or why there is none.
    pub fn read_move(self, text: &str, position: &Position) -> Result<Move, String> {
        let geometry = position.rules().geometry;
        match self {
            Self::Usi => {
                let mv = MoveText::parse(text).and_then(|text| text.resolve(position));
                mv.map_err(|fault| fault.to_string())
            }
            Self::Uci => {
                let text = fen::parse_move(text, geometry).map_err(|fault| fault.to_string())?;
                text.resolve(position).map_err(|fault| fen_game::explain_move(&fault, geometry))
            }
            Self::XBoard => san::read(text, position, Style::Shogi).map_err(|it| it.to_string()),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
