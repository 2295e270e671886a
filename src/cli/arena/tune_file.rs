//! The file in which `raion tune` keeps its run.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::arena::{Checksums, Spsa};
use crate::encoding::read_text;
use crate::notation::printable;
use crate::storage::{Guard, Output};
use crate::variant::Variant;

const FORMAT: &str = "raion-tune";
/// Version 2 adds the definition and the checksums.
const VERSION: u64 = 2;
/// Room for the longest definition, with its escapes.
const MAX_BYTES: u64 = 8 << 20;

#[derive(Serialize, Deserialize)]
pub struct Run {
    format: String,
    version: u64,
    variant: String,
    /// That of a user's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    each: Vec<String>,
    /// Of the files that `each` names.
    #[serde(default)]
    checksums: Checksums,
    pairs: u16,
    start: String,
    #[serde(flatten)]
    pub spsa: Spsa,
}

impl Run {
    pub fn new(
        variant: Variant,
        each: Vec<String>,
        checksums: Checksums,
        pairs: u16,
        start: String,
        spsa: Spsa,
    ) -> Self {
        let (variant, definition) =
            (variant.to_string(), variant.users_definition().map(Into::into));
        let (format, version) = (FORMAT.into(), VERSION);
        Self { format, version, variant, definition, each, checksums, pairs, start, spsa }
    }

    /// Claims `path`, and takes over the progress that it holds. Force does not make it give up
    /// another run.
    pub fn resume(&mut self, guard: &mut Guard, path: &Path) -> Result<Output, Box<dyn Error>> {
        let mut found = None;
        let output = guard.claim(path, "a run of `raion tune`", |file| {
            found = read(file).filter(|json| json["format"] == FORMAT);
            found.is_some()
        })?;
        let Some(json) = found else { return Ok(output.writable()?) };
        let stored = parse(json).map_err(|cause| format!("{output}: {cause}"))?;
        if let Some(difference) = stored.difference(self) {
            let advice = "only --concurrency may change";
            return Err(format!("{output} holds a run {difference}; {advice}").into());
        }
        self.spsa = stored.spsa;
        Ok(output)
    }

    pub fn save(&self, output: &Output) -> Result<(), Box<dyn Error>> {
        Ok(output.write(format!("{}\n", serde_json::to_string_pretty(self)?).as_bytes())?)
    }

    /// Why this is not the `fresh` run some steps on.
    fn difference(&self, fresh: &Self) -> Option<String> {
        let rewound = Spsa { done: 0, values: fresh.spsa.values.clone(), ..self.spsa.clone() };
        if self.variant != fresh.variant {
            Some(format!("of {}, not of {}", printable(&self.variant), fresh.variant))
        } else if self.version > 1 && self.definition != fresh.definition {
            Some(format!("under another definition of {}", fresh.variant))
        } else if (&self.each, self.pairs, &self.start, &rewound)
            != (&fresh.each, fresh.pairs, &fresh.start, &fresh.spsa)
        {
            Some("with other settings".into())
        } else {
            let changed = self.checksums.changed_file(&fresh.checksums)?;
            Some(format!("from before {} was changed", printable(changed)))
        }
    }
}

fn read(file: File) -> Option<serde_json::Value> {
    serde_json::from_str(&read_text(file, MAX_BYTES).ok()?).ok()
}

fn parse(json: serde_json::Value) -> Result<Run, String> {
    match json["version"].as_u64() {
        Some(later) if later > VERSION => Err(format!(
            "it has format version {later}, but this Raion reads versions up to {VERSION}"
        )),
        _ => Run::deserialize(json)
            .map_err(|it| format!("it is damaged: {}", printable(&it.to_string()))),
    }
}
