use std::fmt;

use crate::position::{Ending, Outcome};
use crate::types::Color;

/// How a recorded game ended: by the rules, or by something off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// Why the game ended.
    pub reason: Reason,
}

/// Why a recorded game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A rule of the game ended it.
    Rule(Ending),
    /// The record claims a mate or a try, and its last position has none.
    FalseClaim(Ending),
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser broke a rule.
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
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Ending::ALL.map(Self::Rule).into_iter().chain([
            Self::FalseClaim(Ending::Checkmate),
            Self::FalseClaim(Ending::Try),
            Self::Resignation,
            Self::Time,
            Self::IllegalMove,
            Self::Declaration,
            Self::Impasse,
            Self::Adjudication,
            Self::Forfeit,
        ])
    }
}

impl Verdict {
    /// A win.
    pub fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// A draw.
    pub fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// The rules name an end more exactly than a file can, but the file says who won.
    pub(crate) fn reconcile(stated: Option<Self>, ruled: Option<Outcome>) -> Option<Self> {
        let agrees = |ruled: &Outcome| stated.is_none_or(|stated| stated.winner == ruled.winner);
        ruled.filter(agrees).map(Self::from).or(stated)
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self { winner: outcome.winner, reason: Reason::Rule(outcome.ending) }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.reason) {
            (Some(winner), Reason::FalseClaim(ending)) => {
                write!(f, "the record claims a {ending} by the {winner} player, but there is none")
            }
            (Some(winner), reason) => write!(f, "the {winner} player wins ({reason})"),
            (None, reason) => write!(f, "draw ({reason})"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::FalseClaim(ending) => return f.pad(&format!("false claim of {ending}")),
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
