//! The game of a match, and the file in which its engines find that game.

use std::error::Error;
use std::io::Write;
use std::path::{self, Path};

use tempfile::NamedTempFile;

use super::error::CommandError;
use crate::arena::stored_settings;
use crate::cli::choice::{VariantFlags, as_begun};
use crate::variant::Variant;

pub struct MatchGame {
    pub variant: Variant,
    /// Absolute, since an engine may run in another directory.
    pub path: Option<String>,
    /// Lasts as long as the match.
    _copy: Option<NamedTempFile>,
}

impl MatchGame {
    /// Without a file, a match of a user's game goes on by the definition in its `results`.
    pub fn new(flags: &VariantFlags, results: Option<&Path>) -> Result<Self, Box<dyn Error>> {
        let stored = results.and_then(stored_settings).map(|settings| settings.variant);
        let is_meant = |game: &Variant| {
            !game.is_built_in() && flags.variant.as_ref().is_none_or(|name| game.is_named(name))
        };
        if let Some(variant) = stored.filter(|game| flags.variant_file.is_none() && is_meant(game))
        {
            return Self::with_own_file(variant);
        }
        let given = flags.game()?;
        match as_begun(given, |earlier| stored == Some(earlier)) {
            variant if variant != given => Self::with_own_file(variant),
            variant => {
                let path = flags.variant_file.as_deref().map(for_engines).transpose()?;
                Ok(Self { variant, path, _copy: None })
            }
        }
    }

    fn with_own_file(variant: Variant) -> Result<Self, Box<dyn Error>> {
        let mut copy = NamedTempFile::with_suffix(".ini")?;
        copy.write_all(variant.definition().unwrap_or_default().as_bytes())?;
        Ok(Self { variant, path: Some(for_engines(copy.path())?), _copy: Some(copy) })
    }
}

fn for_engines(path: &Path) -> Result<String, Box<dyn Error>> {
    let text = path::absolute(path)?.into_os_string().into_string().ok();
    let line = text.filter(|text| !text.contains(char::is_control));
    Ok(line.ok_or_else(|| CommandError::UnsendablePath(path.into()))?)
}
