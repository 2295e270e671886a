//! The games of a user's `variants.ini`, beside the built-in ones.

use std::sync::Arc;

use thiserror::Error;

use super::{GameTextError, fen_game};
use crate::encoding::decode;
use crate::position::{self, StartError};
use crate::variant::definition::{self, Cause, DefinitionError, Entry, Place};
use crate::variant::{Definition, Variant};

/// The built-in games, and those of a file in the format of Fairy-Stockfish's `variants.ini`.
///
/// ```
/// use raion::{Game, Variants};
///
/// let variants = Variants::parse(
///     "[longdobutsu:dobutsu]
///      maxRank = 5
///      startFen = gle/1c1/3/1C1/ELG[-] w
///      promotionRegionWhite = *5
///      flagRegionWhite = *5",
/// )?;
/// assert_eq!(Game::new(variants.get("longdobutsu")?).sfen(), "gle/1c1/3/1C1/ELG b - 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Variants {
    entries: Arc<[Entry]>,
}

/// Why a name does not lead to a game of some [`Variants`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariantError {
    /// No game has the name. It holds those that there are.
    #[error("the variants are {}", .0.join(", "))]
    Unknown(Vec<&'static str>),
    /// The file's section of that name cannot be played.
    #[error(transparent)]
    Refused(#[from] DefinitionError),
}

impl Variants {
    /// The most that a file may hold.
    pub const MAX_BYTES: usize = definition::MAX_BYTES;

    /// Reads a file. A section that cannot be played is refused only when it is asked for.
    pub fn parse(text: &str) -> Result<Self, DefinitionError> {
        Self::from_bytes(text.as_bytes())
    }

    /// Reads a file as it was saved: in UTF-8, Shift-JIS or EUC-JP, or in UTF-16 with a byte-order
    /// mark. One byte past [`Variants::MAX_BYTES`] is enough to refuse a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DefinitionError> {
        Self::from_files(&[bytes]).map_err(|(_, fault)| fault)
    }

    /// Reads several files as one. A fault comes with the index of its file.
    pub(crate) fn from_files(files: &[impl AsRef<[u8]>]) -> Result<Self, (usize, DefinitionError)> {
        if let Some(index) = files.iter().position(|file| file.as_ref().len() > Self::MAX_BYTES) {
            return Err((index, Place::default().fault(Cause::TooLarge)));
        }
        let texts: Vec<_> = files.iter().map(|file| decode(file.as_ref()).text).collect();
        definition::read(&texts, check_start).map(|entries| Self { entries: entries.into() })
    }

    /// The game of a name, in any case.
    pub fn get(&self, name: &str) -> Result<Variant, VariantError> {
        let built_in = name.parse::<Variant>().ok();
        let is_named = |entry: &&Entry| {
            entry.name.eq_ignore_ascii_case(name)
                || built_in.is_some_and(|it| it.is_named(&entry.name))
        };
        match self.entries.iter().find(is_named) {
            Some(entry) => Ok(entry.game.clone()?),
            None => built_in.ok_or_else(|| VariantError::Unknown(self.names())),
        }
    }

    /// The built-in games' names, and then those of the file that can be played.
    pub fn names(&self) -> Vec<&'static str> {
        let own = self.entries.iter().filter_map(|entry| entry.game.clone().ok());
        let own = own.filter(|game| game.name().parse::<Variant>().is_err());
        Variant::built_in().chain(own).map(Variant::name).collect()
    }

    /// Each section of the file, in order: its game, or why it is refused.
    pub fn sections(&self) -> impl Iterator<Item = Result<Variant, DefinitionError>> {
        self.entries.iter().map(|entry| entry.game.clone())
    }
}

/// Names the squares as the definition's own FEN does.
fn check_start(game: &Definition) -> Result<(), Cause> {
    position::check_start(game).map_err(|fault| match fault {
        StartError::Setup(fault) => {
            Cause::Start(fen_game::explain(&GameTextError::Setup(fault), game.rules.geometry))
        }
        other => Cause::Start(other.to_string()),
    })
}
