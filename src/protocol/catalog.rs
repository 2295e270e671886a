//! The games that a client may name: the built-in ones, and those of the option `VariantPath`.

use std::path::Path;
use std::sync::Arc;

use crate::engine::{Setting, Value};
use crate::host::Host;
use crate::notation::{VariantError, Variants};
use crate::variant::Variant;

/// Between the paths of one value, as in Fairy-Stockfish.
const SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };
const MAX_FILES: usize = 16;

#[derive(Clone)]
pub struct Catalog {
    host: Arc<dyn Host>,
    /// The command line's games, to which an empty `VariantPath` returns.
    given: Variants,
    default: Option<Variant>,
    pub variants: Variants,
    /// The name last chosen, known or not. Another file may give it another meaning.
    name: Option<String>,
}

impl Catalog {
    pub fn new(host: Arc<dyn Host>, variants: Variants, default: Option<Variant>) -> Self {
        let name = default.map(|variant| variant.name().into());
        Self { host, given: variants.clone(), default, variants, name }
    }

    pub fn path_setting() -> Setting {
        Setting::file("VariantPath", "")
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.variants.names()
    }

    /// The game that the command line named, while its name still stands for one.
    pub fn default_variant(&self) -> Option<Variant> {
        self.variants.get(self.default?.name()).ok()
    }

    pub fn choose(&mut self, name: &str) -> Result<Variant, VariantError> {
        self.name = Some(name.into());
        self.variants.get(name)
    }

    pub fn choose_none(&mut self) {
        self.name = None;
    }

    /// The name last chosen, and what it stands for now.
    pub fn choice(&self) -> Option<(String, Result<Variant, VariantError>)> {
        self.name.as_ref().map(|name| (name.clone(), self.variants.get(name)))
    }

    /// Sets `VariantPath`. If that fails only the built-in games are left, since the client no
    /// longer means the old files' rules.
    pub fn load(&mut self, value: &str) -> Result<(), String> {
        let setting = Self::path_setting();
        let Ok(Value::Text(paths)) = setting.read(value) else { return Ok(()) };
        let paths: Vec<_> = paths.split(SEPARATOR).filter(|path| !path.is_empty()).collect();
        let variants = if paths.is_empty() { Ok(self.given.clone()) } else { self.read(&paths) };
        self.replace(variants).map_err(|fault| format!("{}: {fault}", setting.name))
    }

    /// As [`Catalog::load`], for the text of a file.
    pub fn load_text(&mut self, text: &str) -> Result<(), String> {
        self.replace(Variants::parse(text).map_err(|fault| format!("load: {fault}")))
    }

    fn replace(&mut self, variants: Result<Variants, String>) -> Result<(), String> {
        self.variants = Variants::default();
        self.variants = variants?;
        Ok(())
    }

    fn read(&self, paths: &[&str]) -> Result<Variants, String> {
        if paths.len() > MAX_FILES {
            return Err(format!("there are more than {MAX_FILES} paths"));
        }
        let read = |path: &&str| {
            let file = self.host.read(Path::new(path), Variants::MAX_BYTES + 1);
            file.map_err(|fault| format!("cannot read {path:.200}: {fault}"))
        };
        let files = paths.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        Variants::from_files(&files).map_err(|(at, fault)| format!("{:.200}: {fault}", paths[at]))
    }
}
