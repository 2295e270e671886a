//! The position that the client has set, and the options that say how to read and write it.

use super::{Notation, Refusal, lishogi};
use crate::engine::{OptionError, Setting, Value};
use crate::notation::{GameText, Letters};
use crate::position::{Endings, Game};
use crate::variant::Variant;

const REPETITIONS: &str = "Repetitions";
const AUTO: &str = "auto";

pub struct CurrentGame {
    /// Whether each position may choose its game.
    is_automatic: bool,
    /// The last position that was accepted. Its variant is the one last selected.
    game: Game,
    /// Whether a word such as `resign` closed its moves.
    pub is_finished: bool,
    refusal: Option<Refusal>,
    /// Why the game last named is not played. Until another is named there is no position.
    unknown_game: Option<Refusal>,
    letters_used: Letters,
    letters_wanted: Option<Letters>,
    repetitions: Option<u8>,
}

impl CurrentGame {
    pub fn new(default: Option<Variant>) -> Self {
        Self {
            is_automatic: default.is_none(),
            game: Game::new(default.unwrap_or_default()),
            is_finished: false,
            refusal: None,
            unknown_game: None,
            letters_used: Letters::default(),
            letters_wanted: None,
            repetitions: None,
        }
    }

    pub fn settings() -> [Setting; 2] {
        [
            Setting::combo("Letters", &[AUTO, "animals", "lishogi"]),
            Setting::spin(REPETITIONS, 0, 0, 100),
        ]
    }

    /// Sets one of [`CurrentGame::settings`].
    pub fn set_option(&mut self, setting: &Setting, text: &str) -> Result<(), OptionError> {
        match (setting.name, setting.read(text)?) {
            (REPETITIONS, Value::Number(1)) => {
                return Err(setting.refuse(text, "the first occurrence repeats nothing"));
            }
            (REPETITIONS, Value::Number(count)) => {
                self.repetitions = (count > 0).then_some(count as u8)
            }
            (_, Value::Choice("animals")) => self.letters_wanted = Some(Letters::Own),
            (_, Value::Choice("lishogi")) => self.letters_wanted = Some(Letters::Lishogi),
            _ => self.letters_wanted = None,
        }
        Ok(())
    }

    /// A move of the last game would be illegal in the one that the client now plays.
    pub fn refuse_game(&mut self, message: String) {
        self.restart(self.variant());
        (self.refusal, self.unknown_game) = (None, Some(Refusal::UnknownGame(message)));
    }

    /// After a refusal there is no position until the next one is accepted.
    pub fn set_position(&mut self, text: Result<GameText, Refusal>) -> Result<(), Refusal> {
        self.unknown_game.clone().map_or(Ok(()), Err)?;
        self.is_finished = text.as_ref().is_ok_and(GameText::is_finished);
        let resolved = text.and_then(|text| {
            let implied = text.implied_variant().filter(|_| self.is_automatic);
            let variant = implied.unwrap_or(self.variant());
            text.resolve(variant).map_err(|error| Refusal::Game(error, variant.rules().geometry))
        });
        self.refusal = resolved.as_ref().err().cloned();
        (self.game, self.letters_used) = resolved?;
        Ok(())
    }

    pub fn variant(&self) -> Variant {
        self.game.variant()
    }

    pub fn game(&mut self) -> Result<&Game, Refusal> {
        let mut endings = match self.letters_wanted {
            Some(Letters::Lishogi) => lishogi::endings(&self.game),
            _ => Endings::of(self.variant()),
        };
        endings.repetition.count = self.repetitions.map_or(endings.repetition.count, u16::from);
        self.game.set_endings(endings);
        self.unknown_game.clone().or_else(|| self.refusal.clone()).map_or(Ok(&self.game), Err)
    }

    pub fn notation(&self) -> Notation {
        let letters = self.letters_wanted.unwrap_or(self.letters_used);
        Notation { variant: self.variant(), letters }
    }

    /// Another game starts from its own start position. With none, a user's game is left: the
    /// file that defines it may change.
    pub fn set_variant(&mut self, variant: Option<Variant>) {
        (self.is_automatic, self.unknown_game) = (variant.is_none(), None);
        let kept = Some(self.variant()).filter(|game| game.is_built_in());
        let variant = variant.or(kept).unwrap_or_default();
        if variant != self.variant() {
            self.restart(variant);
        }
    }

    fn restart(&mut self, variant: Variant) {
        (self.game, self.letters_used) = (Game::new(variant), Letters::default());
        self.is_finished = false;
    }
}
