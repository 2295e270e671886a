//! The end of a game by the number of pieces.

use crate::position::{Board, Ending, Outcome, Threats};
use crate::types::{Color, MoveList, Score};
use crate::variant::{Extinction, Ruleset};

impl<R: Ruleset> Board<R> {
    /// The result, if a player has too few pieces left. The one who has just moved comes first.
    #[inline(always)]
    pub(in crate::position) fn extinction(&self) -> Option<Outcome> {
        let rule = self.extinction_rule()?;
        let (us, them, most) = (self.turn(), !self.turn(), rule.count.into());
        let extinct = if self.has_at_most(them, rule, most) {
            them
        } else {
            self.has_at_most(us, rule, most).then_some(us)?
        };
        Some(Outcome { winner: rule.verdict.winner(extinct), ending: Ending::Extinction })
    }

    /// Whether the mover can win by taking one more piece, whatever that would cost.
    #[inline(always)]
    pub fn has_winning_capture(&self, threats: &Threats<R>) -> bool {
        let is_one_short =
            |rule: Extinction| self.has_at_most(!self.turn(), rule, u32::from(rule.count) + 1);
        self.extinction_rule().is_some_and(is_one_short) && self.wins_by_a_capture(threats)
    }

    #[inline(never)]
    fn wins_by_a_capture(&self, threats: &Threats<R>) -> bool {
        let (us, mut captures) = (self.turn(), MoveList::new());
        self.generate_irregular_steps(threats, self.side(us), self.side(!us), &mut captures);
        let wins = |outcome: Outcome| outcome.score(us) == Score::Win(0);
        captures.into_iter().any(|mv| self.after(mv).extinction().is_some_and(wins))
    }

    #[inline(always)]
    fn extinction_rule(&self) -> Option<Extinction> {
        if R::IS_UNIVERSAL { self.rules().extinction } else { None }
    }

    /// Of the pieces that count, on the board and in the hand.
    #[inline(always)]
    fn has_at_most(&self, color: Color, rule: Extinction, most: u32) -> bool {
        let placed = if rule.kinds == Extinction::EVERY_KIND {
            self.side(color).len()
        } else {
            self.pieces_on(self.side(color)).filter(|(_, it)| rule.counts(it.kind())).count() as u32
        };
        let held = || self.kinds_held(color).filter(|&kind| rule.counts(kind));
        placed <= most
            && held().map(|it| u32::from(self.held(color, it))).sum::<u32>() <= most - placed
    }
}
