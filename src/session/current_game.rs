//! The position that the client has set, and the options that say how to read and write it.

use super::{Notation, Refusal, cute_chess, lishogi};
use crate::engine::{OptionError, Setting, Value};
use crate::notation::record::{Reason, Verdict};
use crate::notation::{Closing, GameText, Letters};
use crate::position::{Ending, Endings, Game};
use crate::variant::Variant;

const REPETITIONS: &str = "Repetitions";
const ENDINGS: &str = "Endings";
const AUTO: &str = "auto";

/// Whose word ends a game.
#[derive(Clone, Copy)]
enum Referee {
    Usual,
    Lishogi,
    CuteChess,
}

pub struct CurrentGame {
    /// Whether each position may choose its game.
    is_automatic: bool,
    /// The last position that was accepted. Its variant is the one last selected.
    game: Game,
    /// The word, such as `resign`, that closed its moves.
    closing: Option<Closing>,
    refusal: Option<Refusal>,
    /// Why the game last named is not played. Until another is named there is no position.
    unknown_game: Option<Refusal>,
    letters_used: Letters,
    letters_wanted: Option<Letters>,
    /// `None` lets the letters decide.
    referee: Option<Referee>,
    repetitions: Option<u8>,
}

impl CurrentGame {
    pub fn new(default: Option<Variant>) -> Self {
        Self {
            is_automatic: default.is_none(),
            game: Game::new(default.unwrap_or_default()),
            closing: None,
            refusal: None,
            unknown_game: None,
            letters_used: Letters::default(),
            letters_wanted: None,
            referee: None,
            repetitions: None,
        }
    }

    pub fn settings() -> [Setting; 3] {
        [
            Setting::combo("Letters", &[AUTO, "animals", "lishogi"]),
            Setting::spin(REPETITIONS, 0, 0, 100),
            Setting::combo(ENDINGS, &[AUTO, "usual", "lishogi", "cutechess"]),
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
            (ENDINGS, Value::Choice("usual")) => self.referee = Some(Referee::Usual),
            (ENDINGS, Value::Choice("lishogi")) => self.referee = Some(Referee::Lishogi),
            (ENDINGS, Value::Choice("cutechess")) => self.referee = Some(Referee::CuteChess),
            (ENDINGS, _) => self.referee = None,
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
        self.closing = text.as_ref().ok().and_then(|text| text.closing);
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

    /// The end that the client has stated, if any.
    pub fn stated_verdict(&self) -> Option<Verdict> {
        let mover = self.game.turn();
        Some(match self.closing? {
            Closing::Resign => Verdict::win(!mover, Reason::Resignation),
            Closing::Win => Verdict::win(mover, Reason::Declaration),
            Closing::Timeout => Verdict::win(!mover, Reason::Time),
            Closing::Repetition => Verdict::draw(Reason::Rule(Ending::Repetition)),
            Closing::Draw => Verdict::draw(Reason::Adjudication),
            Closing::Break => return None,
        })
    }

    pub fn game(&mut self) -> Result<&Game, Refusal> {
        let mut endings = match (self.referee, self.letters_wanted) {
            (Some(Referee::Lishogi), _) | (None, Some(Letters::Lishogi)) => {
                lishogi::endings(&self.game)
            }
            (Some(Referee::CuteChess), _) => cute_chess::endings(self.variant()),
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
        self.closing = None;
    }
}
