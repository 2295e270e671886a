//! The games of a user's `variants.ini`, beside the built-in ones.

use thiserror::Error;

use super::{GameTextError, fen};
use crate::encoding::decode;
use crate::position::Game;
use crate::types::PieceKind;
use crate::variant::Variant;
use crate::variant::definition::{self, Cause, DefinitionError, Entry, Place};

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
    entries: Vec<Entry>,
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
        definition::read(&texts).map(|entries| Self { entries })
    }

    /// The game of a name, in any case.
    pub fn get(&self, name: &str) -> Result<Variant, VariantError> {
        let built_in = name.parse::<Variant>().ok();
        let is_named = |entry: &&Entry| {
            entry.name.eq_ignore_ascii_case(name)
                || built_in.is_some_and(|it| it.is_named(&entry.name))
        };
        match self.entries.iter().find(is_named) {
            Some(entry) => Ok(checked(entry)?),
            None => built_in.ok_or_else(|| VariantError::Unknown(self.names())),
        }
    }

    /// The built-in games' names, and then those of the file whose rules Raion has.
    pub fn names(&self) -> Vec<&'static str> {
        let own = self.entries.iter().filter_map(|entry| entry.game.clone().ok());
        let own = own.filter(|game| !game.is_built_in());
        Variant::built_in().chain(own).map(Variant::name).collect()
    }

    /// Each section of the file, in order: its game, or why it is refused.
    pub fn sections(&self) -> impl Iterator<Item = Result<Variant, DefinitionError>> {
        self.entries.iter().map(checked)
    }
}

/// The entry's game, if its start keeps to its own rules.
fn checked(entry: &Entry) -> Result<Variant, DefinitionError> {
    let variant = entry.game.clone()?;
    let fault = match Game::at_start(variant) {
        Err(fault) => fen::explain(&GameTextError::Setup(fault), variant.rules().geometry),
        Ok(game) if game.pieces().filter(|(_, it)| it.kind() == PieceKind::KING).count() < 2 => {
            "each player needs a king".into()
        }
        Ok(game) => match game.outcome() {
            Some(outcome) => format!("the game is over before it begins ({})", outcome.ending),
            None => return Ok(variant),
        },
    };
    Err(entry.start.fault(Cause::Start(fault)).in_game(&entry.name))
}
