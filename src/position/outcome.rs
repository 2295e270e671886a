//! How a position, without its past, ends the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Threats};
use crate::types::{Color, Move, Score};
use crate::variant::{Ruleset, Squares, TryRule};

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

    /// The value of the last position, for the player to move in it.
    pub(crate) fn score(self, mover: Color) -> Score {
        match self.winner {
            None => Score::Draw,
            Some(winner) if winner == mover => Score::Win(0),
            Some(_) => Score::Loss(0),
        }
    }

    /// The same for a repetition, whose win has no distance in a table.
    pub(crate) fn endless_score(self, player: Color) -> Score {
        match self.winner {
            None => Score::Draw,
            Some(winner) if winner == player => Score::ENDLESS_WIN,
            Some(_) => Score::ENDLESS_LOSS,
        }
    }
}

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// A lion was captured.
    LionCaptured,
    /// A lion reached the far rank and was not captured.
    Try,
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The player to move is not in check, but has no legal move.
    #[serde(rename = "no-legal-move")]
    NoMove,
    /// The same position occurred too often.
    Repetition,
    /// The loser gave check throughout a repetition.
    PerpetualCheck,
    /// The winner gave the last of the checks that the game asks for.
    Check,
    /// Too many moves went by without a capture, a drop or a promotion.
    NoProgress,
    /// A player was left with too few pieces.
    Extinction,
}

impl Ending {
    #[cfg(feature = "web")]
    pub(crate) const ALL: [Self; 9] = [
        Self::LionCaptured,
        Self::Try,
        Self::Checkmate,
        Self::NoMove,
        Self::Repetition,
        Self::PerpetualCheck,
        Self::Check,
        Self::NoProgress,
        Self::Extinction,
    ];
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stored = serde_json::to_value(self).map_err(|_| fmt::Error)?;
        f.pad(&stored.as_str().ok_or(fmt::Error)?.replace('-', " "))
    }
}

impl<R: Ruleset> Board<R> {
    pub fn outcome(&self) -> Option<Outcome> {
        let us = self.turn();
        if self.is_decided() {
            return Some(if let Some(outcome) = self.extinction() {
                outcome
            } else if self.has_lost_king() {
                Outcome::win(!us, Ending::LionCaptured)
            } else if self.has_given_all_checks(!us) {
                Outcome::win(!us, Ending::Check)
            } else {
                Outcome::win(if self.has_outlasted_try() { us } else { !us }, Ending::Try)
            });
        }
        let threats = self.binding_threats();
        let is_stuck = !self.can_move(&threats);
        if is_stuck && threats.in_check() {
            Some(Outcome::win(!us, Ending::Checkmate))
        } else if self.lacks_progress() {
            Some(Outcome { winner: None, ending: Ending::NoProgress })
        } else {
            let winner = self.rules().stalemate.winner(us);
            is_stuck.then_some(Outcome { winner, ending: Ending::NoMove })
        }
    }

    /// Whether the quiet moves have reached the game's limit.
    #[inline(always)]
    pub fn lacks_progress(&self) -> bool {
        self.quiet_plies_left() == Some(0)
    }

    /// `+0` or `-0` if the deciding move has been made. In Twelve Janggi that is a safe try, one
    /// move before the game ends.
    pub fn decided_score(&self) -> Option<Score> {
        match self.outcome() {
            Some(outcome) => Some(outcome.score(self.turn())),
            None => self.faces_safe_try().then_some(Score::Loss(0)),
        }
    }

    /// Whether the mover's king can win by a try with its next move.
    #[inline(always)]
    pub fn has_winning_try(&self, threats: &Threats<R>) -> bool {
        let (us, Some(rule)) = (self.turn(), self.rules().try_rule) else { return false };
        let must_be_safe =
            rule.wins_when_safe || rule.wins_after_reply || self.rules().has_check_rule();
        let goals =
            self.tables().try_region[us] & !self.side(us) & !threats.attacked.only_if(must_be_safe);
        let tries = self.king_ring(us) & goals;
        !tries.is_empty() && (R::COMPILED.is_some() || self.wins_by_one_of(tries))
    }

    /// Whether two steps could take the king of `color` to where a try wins.
    #[inline(always)]
    pub fn is_near_try(&self, color: Color) -> bool {
        self.rules().try_rule.is_some()
            && self.around(self.king_ring(color)).intersects(self.tables().try_region[color])
    }

    /// The referee's word on the king's `tries`. Another rule may forbid one, or end the game
    /// before it has lasted.
    #[inline(never)]
    fn wins_by_one_of(&self, tries: Squares<R>) -> bool {
        let Some(king) = self.king(self.turn()) else { return false };
        tries.map(|to| Move::step(king, to, false)).any(|mv| {
            self.is_playable(mv) && self.after(mv).decided_score() == Some(Score::Loss(0))
        })
    }

    /// Whether the mover can give the last of the checks that the game asks for.
    #[inline(always)]
    pub fn has_winning_check(&self, threats: &Threats<R>) -> bool {
        self.checks_left().is_some_and(|left| left[self.turn()] == 1) && self.can_check(threats)
    }

    /// Whether a capture, a try or a check has ended the game, though there may be moves.
    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        self.has_outlasted_try() || self.is_over_for_every_referee()
    }

    #[inline(always)]
    pub(super) fn is_over_for_every_referee(&self) -> bool {
        let faces_try = match self.rules().try_rule {
            Some(TryRule { wins_when_safe: true, .. }) => self.faces_safe_try(),
            Some(TryRule { wins_after_reply: false, .. }) => self.has_arrived(!self.turn()),
            _ => false,
        };
        self.has_lost_king()
            || faces_try
            || self.has_given_all_checks(!self.turn())
            || self.extinction().is_some()
    }

    #[inline(always)]
    fn has_lost_king(&self) -> bool {
        !self.rules().has_check_rule() && self.king_set(self.turn()).is_empty()
    }

    #[inline(always)]
    pub(super) fn has_given_all_checks(&self, color: Color) -> bool {
        self.checks_left().is_some_and(|left| left[color] == 0)
    }

    /// Whether the mover has won by a try that the last move failed to stop.
    #[inline(always)]
    pub(super) fn has_outlasted_try(&self) -> bool {
        self.rules().try_rule.is_some_and(|rule| {
            self.has_arrived(self.turn())
                && (rule.wins_after_reply || rule.wins_when_safe && !self.in_check())
        })
    }

    #[inline(always)]
    fn faces_safe_try(&self) -> bool {
        let them = !self.turn();
        self.has_arrived(them) && !self.has_outlasted_try() && self.checkers(them).is_empty()
    }

    /// Whether the king of `color` stands where it can win by a try.
    #[inline(always)]
    fn has_arrived(&self, color: Color) -> bool {
        self.rules().try_rule.is_some()
            && self.king_set(color).intersects(self.tables().try_region[color])
    }
}
