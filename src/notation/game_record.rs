//! Records as the library offers them, whatever the formats keep inside.

use std::path::Path;

use thiserror::Error;

use super::record;
use crate::position::Game;
use crate::types::Color;
use crate::variant::Variant;

/// A game as a file keeps it: its moves, its players, its result and its comments.
///
/// docs/records.md lists the formats. Reading tells them apart by their contents.
///
/// ```
/// use raion::{Color, Game, Record, Variant};
///
/// let mut game = Game::new(Variant::Shogi);
/// game.play(game.parse_move("7g7f")?)?;
/// let mut record = Record::new(game);
/// record.set_name(Color::First, "Raion");
/// record.add_comment(1, "Opens the bishop's diagonal.");
///
/// let bytes = record.to_bytes("game.kif")?;
/// let read = &Record::from_bytes(&bytes, None)?[0];
/// assert_eq!(read.game().moves(), record.game().moves());
/// assert_eq!(read.name(Color::First), "Raion");
/// assert_eq!(read.comment(1), Some("Opens the bishop's diagonal."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(record::Record);

/// Why a text is not a record, or a record does not fit a format.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct RecordError(String);

impl RecordError {
    fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl Record {
    /// A record without names, whose result is that of the rules, if they give one.
    pub fn new(game: Game) -> Self {
        Self(record::Record::new(game))
    }

    /// Reads every game of a text. `variant` overrules the one that the text names or implies.
    ///
    /// ```
    /// use raion::{Color, Record};
    ///
    /// let records = Record::parse("PI\n+\n+7776FU\n%TORYO", None)?;
    /// assert_eq!(records[0].winner(), Some(Color::First));
    /// assert!(Record::parse("PI\n+\n+7775FU", None).unwrap_err().to_string().contains("line 3"));
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn parse(text: &str, variant: Option<Variant>) -> Result<Vec<Self>, RecordError> {
        Self::from_bytes(text.as_bytes(), variant)
    }

    /// As [`Record::parse`], for a file in UTF-8, UTF-16 or Shift-JIS.
    pub fn from_bytes(bytes: &[u8], variant: Option<Variant>) -> Result<Vec<Self>, RecordError> {
        let text = record::decode(bytes).map_err(RecordError::of)?;
        record::parse(&text, variant).map(|read| read.map(Self).map_err(RecordError::of)).collect()
    }

    /// The contents of a file, in the format and the encoding that the ending of its name asks
    /// for, or else in KIF.
    pub fn to_bytes(&self, file_name: impl AsRef<Path>) -> Result<Vec<u8>, RecordError> {
        self.0.to_file(file_name.as_ref()).map_err(RecordError::of)
    }

    /// The game after its last move.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// Empty where unknown.
    pub fn name(&self, player: Color) -> &str {
        &self.0.names[player]
    }

    /// Names a player.
    pub fn set_name(&mut self, player: Color, name: &str) {
        self.0.names[player] = name.into();
    }

    /// Whether the game has a result, by the rules or by something such as a resignation.
    pub fn is_finished(&self) -> bool {
        self.0.verdict.is_some()
    }

    /// `None` for a draw, and for an unfinished game.
    pub fn winner(&self) -> Option<Color> {
        self.0.verdict?.winner
    }

    /// The comment on the position after `plies` moves.
    pub fn comment(&self, plies: usize) -> Option<&str> {
        self.0.comments.get(&plies).map(String::as_str)
    }

    /// Adds a line to the comment on the position after `plies` moves.
    pub fn add_comment(&mut self, plies: usize, line: &str) {
        self.0.add_comment(plies, line);
    }
}
