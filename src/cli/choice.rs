//! `--variant` and `--variant-file`, which every command reads in the same way.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;

use crate::notation::{VariantError, Variants, printable};
use crate::position::{Game, Position};
use crate::variant::Variant;

/// The help of `--variant` in a command that needs a table.
pub const SOLVED_GAMES: &str = "Any game that is small enough to solve [default: dobutsu]";

#[derive(clap::Args)]
pub struct VariantFlags {
    /// The game, by a name that `raion variants` lists [default: dobutsu]
    #[arg(long)]
    pub variant: Option<String>,
    /// A variants.ini with games of your own; if it has only one, that is the default
    #[arg(long, value_name = "FILE")]
    pub variant_file: Option<PathBuf>,
}

/// What the flags come to.
#[derive(Default)]
pub struct Choice {
    /// The built-in games and the file's.
    pub variants: Variants,
    /// The game that was named, or else the file's only one.
    pub variant: Option<Variant>,
    pub file: Option<PathBuf>,
}

impl VariantFlags {
    pub fn resolve(&self) -> Result<Choice, Box<dyn Error>> {
        Choice::new(self.variant_file.as_deref(), self.variant.as_deref())
    }

    /// For a command that has no other way to learn the game.
    pub fn game(&self) -> Result<Variant, Box<dyn Error>> {
        self.resolve()?.game()
    }

    /// A position of that game, or else its start.
    pub fn position(&self, sfen: Option<&str>) -> Result<Position, Box<dyn Error>> {
        let variant = self.game()?;
        let given = sfen.map(|sfen| Game::from_sfen(variant, sfen)).transpose()?;
        Ok(*given.unwrap_or_else(|| Game::new(variant)).position())
    }
}

impl Choice {
    /// An unknown `name` is a [`clap::Error`], as any other bad argument is.
    pub fn new(file: Option<&Path>, name: Option<&str>) -> Result<Self, Box<dyn Error>> {
        let mut choice = Self { file: file.map(Path::to_owned), ..Self::default() };
        if let Some(path) = file {
            choice.variants = read(path).map_err(|fault| choice.in_file(&fault))?;
        }
        choice.variant = match name.map(|name| (name, choice.variants.get(name))) {
            None => choice.only_game(),
            Some((_, Ok(variant))) => Some(variant),
            Some((_, Err(VariantError::Refused(fault)))) => return Err(choice.in_file(&fault)),
            Some((name, Err(fault))) => {
                let name = printable(name);
                let text = format!("invalid value '{name}' for '--variant <VARIANT>': {fault}\n");
                return Err(clap::Error::raw(ErrorKind::ValueValidation, text).into());
            }
        };
        Ok(choice)
    }

    /// The chosen game. Whoever gives a file means one of its games, so Dōbutsu shōgi is the
    /// default only without one.
    pub fn game(&self) -> Result<Variant, Box<dyn Error>> {
        if self.variant.is_some() || self.file.is_none() {
            return Ok(self.variant.unwrap_or_default());
        }
        let names: Vec<_> = self.variants.sections().flatten().map(Variant::name).collect();
        Err(match self.variants.sections().next() {
            None => self.in_file("the file defines no game"),
            Some(Err(fault)) if names.is_empty() => self.in_file(&fault),
            Some(_) => self.in_file(&format!("give --variant and one of {}", names.join(", "))),
        })
    }

    fn only_game(&self) -> Option<Variant> {
        let mut games = self.variants.sections().flatten();
        games.next().filter(|_| games.next().is_none())
    }

    pub fn in_file(&self, fault: &(impl ToString + ?Sized)) -> Box<dyn Error> {
        let path = self.file.as_deref().unwrap_or(Path::new(""));
        format!("{}: {}", printable(&path.to_string_lossy()), fault.to_string()).into()
    }
}

fn read(path: &Path) -> Result<Variants, Box<dyn Error>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Variants::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Variants::from_bytes(&bytes)?)
}

/// Work that began under version 1 of a game's rules goes on under that version.
pub fn as_begun(game: Variant, has_begun_in: impl FnOnce(Variant) -> bool) -> Variant {
    let earlier = game.in_version_1().filter(|&earlier| has_begun_in(earlier));
    earlier
        .inspect(|_| log::warn!("{game} goes on as it began, with rulesVersion = 1"))
        .unwrap_or(game)
}
