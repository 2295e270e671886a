//! The game's earlier positions, and what the repetition rule makes of a return to one.
//!
//! A position that is one occurrence short of ending the game is *spent*.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::position::{Game, Position, Visit};
use crate::types::{Color, Score};
use crate::variant::{Repetition, Wdl};

/// When each position has occurred.
pub struct History {
    rule: Repetition,
    visits: Vec<Visit>,
    /// For each key, the plies after which it occurred.
    occurrences: HashMap<u64, Vec<usize>>,
}

impl History {
    pub fn of(game: &Game) -> Self {
        let mut occurrences = HashMap::<_, Vec<_>>::new();
        for (ply, visit) in game.visits().iter().enumerate() {
            occurrences.entry(visit.key).or_default().push(ply);
        }
        let mut rule = game.endings().repetition;
        if rule.count == Repetition::NEVER {
            (rule.verdicts, rule.punishes_perpetual_check) = (Repetition::DRAWS, false);
        }
        Self { rule, visits: game.visits().to_vec(), occurrences }
    }

    pub fn count(&self, position: &Position) -> usize {
        self.plies_of(position.key()).len()
    }

    pub fn last_visit(&self, position: &Position) -> Option<usize> {
        self.plies_of(position.key()).last().copied()
    }

    pub fn is_spent(&self, position: &Position) -> bool {
        self.count(position) + 1 >= self.rule.count.into()
    }

    /// Whether a repetition has a winner even if nobody checks.
    pub fn repetition_decides(&self) -> bool {
        self.rule.verdicts != Repetition::DRAWS
    }

    /// Whether a repetition without checks ends the game in a draw.
    pub fn repetition_draws(&self) -> bool {
        !self.repetition_decides() && self.rule.count != Repetition::NEVER
    }

    /// Whether the move to `position` could be part of a perpetual check that loses.
    pub fn is_risky_check(&self, position: &Position) -> bool {
        self.rule.punishes_perpetual_check && position.in_check()
    }

    fn plies_of(&self, key: u64) -> &[usize] {
        self.occurrences.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// The game, continued by a line that is being searched. Each question is about a position that
/// comes next, and a score is for the player to move there.
pub struct Path<'a> {
    history: &'a History,
    visits: Vec<Visit>,
}

impl<'a> Path<'a> {
    pub fn new(history: &'a History) -> Self {
        Self { history, visits: history.visits.clone() }
    }

    pub fn push(&mut self, position: &Position) {
        self.visits.push(Visit::next(&self.visits, position));
    }

    pub fn pop(&mut self) {
        self.visits.pop();
    }

    /// The result, if `position` is spent.
    pub fn repetition(&self, position: &Position) -> Option<Score> {
        let newest_first = self.history.plies_of(position.key()).iter().rev();
        let since = newest_first.copied().nth(usize::from(self.history.rule.count) - 2)?;
        Some(self.judge(position, since))
    }

    /// If the line has been at `position`, the result of going round until the game ends.
    pub fn cycle(&self, position: &Position) -> Option<Score> {
        let mut line = self.history.visits.len()..self.visits.len();
        let start = line.find(|&ply| self.visits[ply].key == position.key())?;
        // The position that has occurred most often is the first to end the game.
        let past = |ply: usize| self.history.plies_of(self.visits[ply].key);
        let last = (start..self.visits.len()).min_by_key(|&ply| Reverse(past(ply).len()))?;
        Some(self.judge(position, past(last).first().copied().unwrap_or(last)))
    }

    /// Whether either of the last two moves may be part of a perpetual check that loses.
    pub fn is_amid_checks(&self, position: &Position) -> bool {
        let was_checked = self.visits.last().is_some_and(|visit| visit.checks > 0);
        self.history.rule.punishes_perpetual_check && (was_checked || position.in_check())
    }

    /// The most that the mover can gain by a repetition that is under way.
    pub fn hope(&self, position: &Position) -> Score {
        let (verdicts, us) = (self.history.rule.verdicts, position.turn());
        let may_win = Color::ALL.iter().any(|&mover| verdicts[mover].winner(mover) == Some(us));
        if may_win || self.history.is_risky_check(position) {
            Score::ENDLESS_WIN
        } else {
            Score::Draw
        }
    }

    /// The result of repeating the position that occurred after `since` plies.
    fn judge(&self, position: &Position, since: usize) -> Score {
        let (rule, us, plies) = (&self.history.rule, position.turn(), self.visits.len() - since);
        let (ours, theirs) =
            (Visit::next(&self.visits, position), self.visits[self.visits.len() - 1]);
        let verdict = if plies.is_multiple_of(2) {
            ours.judge(theirs, plies, rule, us).0
        } else {
            theirs.judge(ours, plies, rule, !us).0.reversed()
        };
        match verdict {
            Wdl::Win => Score::ENDLESS_WIN,
            Wdl::Draw => Score::Draw,
            Wdl::Loss => Score::ENDLESS_LOSS,
        }
    }
}
