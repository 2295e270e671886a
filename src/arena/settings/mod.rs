//! What a match is: its game, its engines and its referee's rules.

mod adjudication;
mod engine;
mod key_values;
mod limits;
mod protocol;

use serde::{Deserialize, Serialize};

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use engine::EngineConfig;
pub use key_values::SettingError;
pub use limits::{MoveLimits, TimeControl};
pub use protocol::Protocol;

use super::stats::Sprt;
use crate::variant::Variant;
use key_values::KeyValues;

/// All that two runs must share for their games to be counted together, and the test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten, with = "crate::notation::stored_game")]
    pub variant: Variant,
    pub engines: Vec<EngineConfig>,
    pub tournament: Tournament,
    pub seed: u64,
    pub openings: OpeningsId,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tournament {
    RoundRobin,
    /// The first engine meets every other.
    Gauntlet,
}

/// Tells one series of openings from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "kebab-case")]
pub enum OpeningsId {
    Startpos,
    File { checksum: String },
    Generated { checksum: String },
}

impl Settings {
    /// The engines that meet, by their places in `engines`.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        let firsts = if self.tournament == Tournament::Gauntlet { 1 } else { count };
        (0..firsts).flat_map(|one| (one + 1..count).map(move |other| [one, other])).collect()
    }
}

impl Sprt {
    /// Reads `elo0=… elo1=… [alpha=…] [beta=…]`.
    pub fn parse(words: &[String]) -> Result<Self, SettingError> {
        let words = KeyValues::new(words, &["elo0", "elo1", "alpha", "beta"])?;
        let elo = |key| words.require(key, |text| key_values::number_in(text, -1000.0..=1000.0));
        let risk = |key| words.get(key, |text| key_values::number_in(text, 0.000_001..=0.49));
        let (elo0, elo1) = (elo("elo0")?, elo("elo1")?);
        if elo0 >= elo1 {
            return Err(SettingError::EloOrder);
        }
        let (alpha, beta) = (risk("alpha")?.unwrap_or(0.05), risk("beta")?.unwrap_or(0.05));
        Ok(Self { elo0, elo1, alpha, beta })
    }
}
