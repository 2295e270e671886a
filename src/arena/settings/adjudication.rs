//! When the referee ends a game that the rules have not ended.

use serde::{Deserialize, Serialize};

use super::key_values::{self, KeyValues, SettingError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// In plies, counted from the opening.
    pub max_moves: u16,
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    /// Whether a game ends as soon as the table calls it won.
    pub table: bool,
}

/// An engine loses once its last `movecount` scores are all at most minus `score`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    pub movecount: u16,
    pub score: i32,
    /// Whether the winner's scores must say the same.
    pub twosided: bool,
}

/// After `movenumber` moves each, a game is drawn once the last `movecount` scores of both
/// engines are within `score` of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    pub movenumber: u16,
    pub movecount: u16,
    pub score: i32,
}

impl ResignRule {
    pub fn parse(words: &[String]) -> Result<Self, SettingError> {
        let words = KeyValues::new(words, &["movecount", "score", "twosided"])?;
        Ok(Self {
            movecount: words.require("movecount", |text| key_values::number_in(text, 1..=1000))?,
            score: words.require("score", |text| key_values::number_in(text, 1..=1_000_000))?,
            twosided: words.get("twosided", key_values::switch)?.unwrap_or(false),
        })
    }
}

impl DrawRule {
    pub fn parse(words: &[String]) -> Result<Self, SettingError> {
        let words = KeyValues::new(words, &["movenumber", "movecount", "score"])?;
        Ok(Self {
            movenumber: words
                .require("movenumber", |text| key_values::number_in(text, 0..=10_000))?,
            movecount: words.require("movecount", |text| key_values::number_in(text, 1..=1000))?,
            score: words.require("score", |text| key_values::number_in(text, 0..=1_000_000))?,
        })
    }
}
