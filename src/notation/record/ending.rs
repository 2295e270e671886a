//! What a file says of a game's end, which formats tell from the view of the player to move.

use super::{Reason, Verdict};
use crate::types::Color;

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

    /// The verdict, when `mover` is the next to move.
    pub fn verdict(&self, mover: Color) -> Option<Verdict> {
        let win = |by_turn, reason| Some(Verdict::win(self.winner.unwrap_or(by_turn), reason));
        match self.word {
            Some(Word::Won(reason)) => win(mover, reason),
            Some(Word::Lost(reason)) => win(!mover, reason),
            Some(Word::Drawn(reason)) => Some(Verdict::draw(reason)),
            Some(Word::Stopped(reason)) => Some(Verdict::win(self.winner?, reason)),
            None => Some(Verdict::win(self.winner?, Reason::Resignation)),
        }
    }
}
