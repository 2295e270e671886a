//! How a position, without its past, ends the game.

use std::fmt;

use super::Board;
use crate::types::{Color, Score};
use crate::variant::{Goal, Rules};

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that ended the game.
    pub ending: Ending,
}

impl Outcome {
    pub(crate) fn win(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), ending }
    }
}

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// A lion was captured.
    LionCaptured,
    /// A lion reached the far rank and was not captured.
    Try,
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser is not in check, but has no legal move.
    NoMove,
    /// The same position occurred too often.
    Repetition,
    /// The loser gave check throughout a repetition.
    PerpetualCheck,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LionCaptured => "lion captured",
            Self::Try => "try",
            Self::Checkmate => "checkmate",
            Self::NoMove => "no legal move",
            Self::Repetition => "repetition",
            Self::PerpetualCheck => "perpetual check",
        })
    }
}

impl<R: Rules> Board<R> {
    pub fn outcome(&self) -> Option<Outcome> {
        let us = self.turn();
        if self.has_ended_by_lion() {
            return Some(if self.crown(us).is_empty() {
                Outcome::win(!us, Ending::LionCaptured)
            } else {
                Outcome::win(if self.has_arrived(us) { us } else { !us }, Ending::Try)
            });
        }
        let threats = self.binding_threats();
        let ending = if threats.in_check() { Ending::Checkmate } else { Ending::NoMove };
        (!self.can_move(&threats)).then(|| Outcome::win(!us, ending))
    }

    /// `+0` or `-0` if the deciding move has been made. In Twelve Janggi that is a safe try, one
    /// move before the game ends.
    pub fn decided_score(&self) -> Option<Score> {
        match self.outcome() {
            Some(outcome) if outcome.winner == Some(self.turn()) => Some(Score::Win(0)),
            Some(_) => Some(Score::Loss(0)),
            None => self.faces_safe_try().then_some(Score::Loss(0)),
        }
    }

    /// Whether a capture or a try has ended the game.
    #[inline(always)]
    pub(super) fn has_ended_by_lion(&self) -> bool {
        self.has_arrived(self.turn()) || self.is_lost_for_every_referee()
    }

    #[inline(always)]
    pub(super) fn is_lost_for_every_referee(&self) -> bool {
        let Goal::CaptureOrTry { try_lasts_a_turn } = R::SPEC.goal else { return false };
        self.crown(self.turn()).is_empty() || !try_lasts_a_turn && self.faces_safe_try()
    }

    #[inline(always)]
    fn faces_safe_try(&self) -> bool {
        let us = self.turn();
        self.has_arrived(!us) && !self.has_arrived(us) && self.checkers(!us).is_empty()
    }

    /// Whether the lion of `color` stands where it can win by a try.
    #[inline(always)]
    fn has_arrived(&self, color: Color) -> bool {
        R::SPEC.has_try() && self.crown(color).intersects(R::tables().far_rank[color])
    }
}
