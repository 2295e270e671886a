use std::fmt;

use crate::position::{Ending, Outcome};
use crate::types::Color;

/// How a recorded game ended: by the rules, or by something off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Rule(Ending),
    Resignation,
    Time,
    IllegalMove,
    /// An entering king's claim.
    Declaration,
    /// Both kings have entered, and neither player can claim a win.
    Impasse,
    /// A referee's decision, as at a limit on the number of moves.
    Adjudication,
    /// The loser did not turn up, or left, as an engine does when it crashes.
    Forfeit,
}

#[cfg(feature = "web")]
impl Reason {
    pub const ALL: [Self; 15] = [
        Self::Rule(Ending::LionCaptured),
        Self::Rule(Ending::Try),
        Self::Rule(Ending::Checkmate),
        Self::Rule(Ending::NoMove),
        Self::Rule(Ending::Repetition),
        Self::Rule(Ending::PerpetualCheck),
        Self::Rule(Ending::Check),
        Self::Rule(Ending::NoProgress),
        Self::Resignation,
        Self::Time,
        Self::IllegalMove,
        Self::Declaration,
        Self::Impasse,
        Self::Adjudication,
        Self::Forfeit,
    ];
}

impl Verdict {
    pub fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self { winner: outcome.winner, reason: Reason::Rule(outcome.ending) }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "the {winner} player wins ({})", self.reason),
            None => write!(f, "draw ({})", self.reason),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::IllegalMove => "illegal move",
            Self::Declaration => "declaration",
            Self::Impasse => "impasse",
            Self::Adjudication => "adjudication",
            Self::Forfeit => "forfeit",
        })
    }
}
