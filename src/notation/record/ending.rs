//! What a file says of a game's end, which formats tell from the view of the player to move.

use super::{Reason, Verdict};
use crate::position::{Ending, Game};
use crate::types::Color;
use crate::variant::Repetition;

/// What a word says of the player whose move it stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Won(Reason),
    Lost(Reason),
    Drawn(Reason),
    /// Play stopped. The reason holds only if the record names a winner elsewhere.
    Stopped(Reason),
}

impl Word {
    pub const INTERRUPTED: Self = Self::Stopped(Reason::Adjudication);
}

#[derive(Debug, Default)]
pub struct Close {
    pub word: Option<Word>,
    /// A winner who is named, which settles a word that is out of turn.
    pub winner: Option<Color>,
}

impl Close {
    pub fn is_stated(&self) -> bool {
        self.word.is_some() || self.winner.is_some()
    }

    /// Whether play only stopped, and might go on.
    pub fn is_adjourned(&self) -> bool {
        matches!((self.word, self.winner), (Some(Word::Stopped(_)), None))
    }

    pub fn is_foul(&self) -> bool {
        matches!(self.word, Some(Word::Won(Reason::IllegalMove) | Word::Lost(Reason::IllegalMove)))
    }

    /// The verdict, when `game` stands where the record ends.
    pub fn verdict(&self, game: &Game) -> Option<Verdict> {
        let mover = game.turn();
        let win = |by_turn, reason| Some(Verdict::win(self.winner.unwrap_or(by_turn), reason));
        match self.word {
            Some(Word::Won(reason)) => win(mover, reason),
            Some(Word::Lost(reason)) => win(!mover, reason),
            Some(Word::Drawn(Reason::Rule(Ending::Repetition))) => {
                Some(repetition(game, self.winner))
            }
            Some(Word::Drawn(reason)) => Some(Verdict::draw(reason)),
            Some(Word::Stopped(reason)) => Some(Verdict::win(self.winner?, reason)),
            None => Some(Verdict::win(self.winner?, Reason::Resignation)),
        }
    }
}

/// What a record means by a repetition: a draw, but in a game where repeating decides.
pub fn repetition(game: &Game, named: Option<Color>) -> Verdict {
    let (verdicts, mover) = (game.variant().rules().repetition.verdicts, game.turn());
    let ruled = game.outcome().map_or(verdicts[mover].winner(mover), |outcome| outcome.winner);
    let winner = named.or(ruled).filter(|_| verdicts != Repetition::DRAWS);
    Verdict { winner, reason: Reason::Rule(Ending::Repetition) }
}
