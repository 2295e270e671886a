//! Stores a game as its name and, unless `Variant` names it, its definition. So results and
//! tables need no other file, and are never read under other rules.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Variants;
use crate::variant::Variant;
use crate::variant::definition::stored;

#[derive(Serialize, Deserialize)]
struct Stored {
    variant: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
}

pub fn serialize<S: Serializer>(variant: &Variant, to: S) -> Result<S::Ok, S::Error> {
    let definition = stored::write(*variant);
    Stored { variant: variant.to_string(), definition }.serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Variant, D::Error> {
    let Stored { variant, definition } = Stored::deserialize(from)?;
    let text = stored::read(&definition.unwrap_or_default());
    let variants = Variants::parse(&text).map_err(de::Error::custom)?;
    variants.get(&variant).map_err(de::Error::custom)
}
