//! A game as a start and a list of moves: what follows USI's `position`.

use thiserror::Error;

use super::sfen::{self, SfenError};
use super::{Error, Excerpt, Letters, MoveError, MoveText, SetupText};
use crate::position::{Game, SetupError};
use crate::types::{Coord, Move};
use crate::variant::Variant;

/// A game as it was written, before it is held against any rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameText {
    /// `None` for the game's own start.
    pub start: Option<SetupText>,
    pub moves: Vec<MoveText>,
    pub closing: Option<Closing>,
}

/// The word that GUIs put after the last move of a game that they copy. It speaks of the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    Resign,
    /// An entering king's declaration.
    Win,
    Timeout,
    Repetition,
    Draw,
    /// The game was interrupted, so it may go on.
    Break,
}

impl Closing {
    pub fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "resign" => Self::Resign,
            "win" => Self::Win,
            "timeout" | "time_up" => Self::Timeout,
            "rep_draw" => Self::Repetition,
            "draw" => Self::Draw,
            "break" => Self::Break,
            _ => return None,
        })
    }
}

/// Why a text is not a game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum GameTextError {
    #[error("expected startpos or sfen, found {0}")]
    NoStart(Excerpt),
    #[error("expected moves after startpos, found {0}")]
    NoMovesKeyword(Excerpt),
    #[error(transparent)]
    Sfen(#[from] SfenError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// `number` counts from 1 in the list.
    #[error("move {number}, {text}, is illegal: {reason}")]
    Move { number: usize, text: Excerpt, reason: MoveError },
    #[error("{0} follows the end of the game")]
    AfterClosing(Excerpt),
}

impl GameText {
    /// Reads `startpos|sfen <sfen> [moves <move>... [<closing>]]`.
    pub fn parse(text: &str) -> Result<Self, GameTextError> {
        let mut words = text.split_whitespace();
        let mut game = Self::default();
        match words.next().unwrap_or_default() {
            "startpos" => match words.next() {
                None | Some("moves") => {}
                Some(other) => return Err(GameTextError::NoMovesKeyword(other.into())),
            },
            "sfen" => {
                // One field too many is enough to report.
                let fields = words.by_ref().take_while(|&word| word != "moves").take(8);
                game.start = Some(sfen::parse(&fields.collect::<Vec<_>>().join(" "))?);
            }
            other => return Err(GameTextError::NoStart(other.into())),
        }
        for (number, word) in (1..).zip(words) {
            if game.closing.is_some() {
                return Err(GameTextError::AfterClosing(word.into()));
            }
            game.closing = Closing::parse(word);
            if game.closing.is_none() {
                let fault = |reason| GameTextError::Move { number, text: word.into(), reason };
                game.moves.push(MoveText::parse(word).map_err(fault)?);
            }
        }
        Ok(game)
    }

    /// The game that the board's size implies, or a first move that only one size allows.
    pub fn implied_variant(&self) -> Option<Variant> {
        if let Some(setup) = &self.start {
            return setup.likely_variant();
        }
        // Every first move of shogi starts on the last three ranks, which no smaller board has.
        let &MoveText::Step { from, .. } = self.moves.first()? else { return None };
        let is_on =
            |variant: Variant, coord: Coord| variant.rules().geometry.square(coord).is_some();
        let is_shogi = !is_on(Variant::GoroGoro, from)
            && self.moves[0].resolve(Game::new(Variant::Shogi).position()).is_ok();
        is_shogi.then_some(Variant::Shogi)
    }

    /// Plays the game out, and says which alphabet it used last.
    pub fn resolve(&self, variant: Variant) -> Result<(Game, Letters), GameTextError> {
        let (mut game, shown) = match &self.start {
            Some(start) => start
                .resolve(variant)
                .and_then(|(setup, shown)| Ok((Game::from_setup(&setup)?, shown)))?,
            None => (Game::new(variant), None),
        };
        let mut letters = shown.unwrap_or_default();
        for (number, text) in (1..).zip(&self.moves) {
            letters = text.letters(game.position()).unwrap_or(letters);
            let played = text.resolve(game.position()).and_then(|mv| Ok(game.try_play(mv)?));
            played.map_err(|reason| GameTextError::Move {
                number,
                text: Excerpt::new(&text.to_string()),
                reason,
            })?;
        }
        Ok((game, letters))
    }
}

impl Game {
    /// A game that starts from an SFEN, in either alphabet, or from a FEN such as
    /// `gle/1c1/1C1/ELG[-] w 0 1`.
    ///
    /// ```
    /// use raion::{Game, Variant};
    ///
    /// let game = Game::from_sfen(Variant::Dobutsu, "rkb/1p1/1P1/BKR b - 1")?;
    /// assert_eq!(game.sfen(), "gle/1c1/1C1/ELG b - 1");
    ///
    /// let refusal = Game::from_sfen(Variant::Dobutsu, "g1e/1c1/1C1/ELG b - 1").unwrap_err();
    /// assert_eq!(refusal.to_string(), "the second player has no lion");
    /// # Ok::<(), raion::Error>(())
    /// ```
    pub fn from_sfen(variant: Variant, sfen: &str) -> Result<Self, Error> {
        let (setup, _) = sfen::parse(sfen)?.resolve(variant)?;
        Ok(Self::from_setup(&setup)?)
    }

    /// The current position as SFEN.
    pub fn sfen(&self) -> String {
        sfen::write(&self.setup(), Letters::default())
    }

    /// The move of the current position that `text` names in USI's notation.
    ///
    /// ```
    /// use raion::{Game, Variant};
    ///
    /// let game = Game::new(Variant::Dobutsu);
    /// assert_eq!(game.format_move(game.parse_move("2c2b")?), "2c2b");
    /// assert_eq!(game.parse_move("3d3c").unwrap_err().to_string(), "an elephant steps diagonally");
    /// # Ok::<(), raion::Error>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        Ok(MoveText::parse(text)?.resolve(self.position())?)
    }

    /// Plays a move. As some referees do, this plays on past a repetition, and past a lion that
    /// has survived an attack on the far rank: ask [`Game::outcome`] whether the game is over.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        Ok(self.try_play(mv)?)
    }

    /// A move of this game, past or future, in USI's notation.
    pub fn format_move(&self, mv: Move) -> String {
        MoveText::new(mv, self.variant(), Letters::default()).to_string()
    }
}
