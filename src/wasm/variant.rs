//! Which game a question is about.

use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::engine::tables::is_solved_at_first_use;
use crate::notation::json::RulesJson;
use crate::notation::{Excerpt, VariantError, Variants};
use crate::variant::Variant;

pub type Answer<T> = Result<T, Box<dyn Error>>;

/// A built-in game, one that the engine has loaded, or one that brings its own rules.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Variant"))]
pub struct VariantJson {
    /// The game's name.
    pub variant: String,
    /// The text of a `variants.ini` in which to look it up, in place of the loaded games.
    /// An answer has it for every game that is not built in.
    #[cfg_attr(feature = "typescript", ts(optional))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
}

impl VariantJson {
    pub fn of(variant: Variant) -> Self {
        Self {
            variant: variant.to_string(),
            definition: variant.users_definition().map(Into::into),
        }
    }

    pub fn resolve(&self, loaded: &Variants) -> Answer<Variant> {
        let own = self.definition.as_deref().map(Variants::parse).transpose()?;
        own.as_ref().unwrap_or(loaded).get(&self.variant).map_err(|fault| match fault {
            VariantError::Unknown(_) => {
                let name = Excerpt::new(&self.variant);
                format!("{name} is no built-in game, and has not been defined").into()
            }
            refused => refused.into(),
        })
    }
}

pub fn rules(variant: Variant) -> RulesJson {
    RulesJson::of(variant, is_solved_at_first_use(variant))
}

/// What a `variants.ini` holds.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DefinitionFile"))]
pub struct DefinitionFileJson {
    games: Vec<RulesJson>,
    /// For each section that cannot be played: its name, its line and the cause.
    refusals: Vec<String>,
}

impl DefinitionFileJson {
    pub fn read(bytes: &[u8]) -> Answer<Self> {
        let mut file = Self { games: Vec::new(), refusals: Vec::new() };
        for section in Variants::from_bytes(bytes)?.sections() {
            match section {
                Ok(variant) => file.games.push(rules(variant)),
                Err(cause) => file.refusals.push(cause.to_string()),
            }
        }
        Ok(file)
    }
}
