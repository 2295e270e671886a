//! The game that a record is of: its main line, with its result and its comments.

use super::node::{NodeId, Notes, Step};
use super::tree::Record;
use super::verdict::Verdict;
use crate::position::Game;
use crate::types::{Color, Move};

impl Record {
    /// The game after the last move of the main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The result of the main line. `None` for an unfinished game.
    pub fn verdict(&self) -> Option<Verdict> {
        let stated = match self.step(self.last()) {
            Step::End(end) => end.verdict,
            _ => None,
        };
        Verdict::reconcile(stated, self.game.outcome())
    }

    /// Whether the game has a result, by the rules or by something such as a resignation.
    pub fn is_finished(&self) -> bool {
        self.verdict().is_some()
    }

    /// `None` for a draw, and for an unfinished game.
    pub fn winner(&self) -> Option<Color> {
        self.verdict()?.winner
    }

    /// The comment on the position after `plies` moves of the main line. That on the last position
    /// includes what is said of the game's end. Its lines are trimmed; [`Record::notes`] has them
    /// as they were written.
    pub fn comment(&self, plies: usize) -> Option<&str> {
        let all = || (0..=self.game.moves().len()).map(|plies| self.comment_at(plies)).collect();
        self.main_comments.get_or_init(all).get(plies)?.as_deref()
    }

    /// Adds a line to the comment on the position after `plies` moves of the main line, or after
    /// the last of them.
    pub fn add_comment(&mut self, plies: usize, line: &str) {
        let from_here = &self.main_line()[plies.min(self.game.moves().len())..];
        let is_last = plies >= self.game.moves().len();
        let has_comment = |node: &&NodeId| is_last && self.notes(**node).comment.is_some();
        let node = *from_here.iter().rfind(has_comment).unwrap_or(&from_here[0]);
        self.notes_mut(node).add_comment(line);
    }

    /// Replaces what [`Record::comment`] gives, or removes it.
    pub fn set_comment(&mut self, plies: usize, comment: Option<&str>) {
        let last = self.game.moves().len();
        let nodes = if plies < last { plies..plies + 1 } else { last..self.main_line().len() };
        for index in nodes {
            self.notes_mut(self.main_line()[index]).comment = None;
        }
        comment.inspect(|comment| self.add_comment(plies, comment));
    }

    /// Makes these playable moves, and this end, the main line. What they leave stays as variations.
    pub(crate) fn set_main_line(&mut self, moves: &[Move], verdict: Option<Verdict>) {
        if moves == self.game.moves() && verdict == self.verdict() {
            return;
        }
        // A game that goes on is no longer interrupted.
        let is_interrupted = *self.step(self.last()) == Step::End(Default::default());
        if is_interrupted
            && !self.notes(self.last()).has_text()
            && moves.starts_with(self.game.moves())
        {
            self.remove(self.last());
        }
        let mut node = self.root();
        for &mv in moves {
            let known = self.children(node).find(|&child| *self.step(child) == Step::Move(mv));
            node = known.unwrap_or_else(|| self.push(node, Step::Move(mv)));
        }
        let ends_so =
            |&child: &NodeId| matches!(self.step(child), Step::End(end) if end.verdict == verdict);
        let known = self.children(node).find(ends_so);
        let end = known.unwrap_or_else(|| self.push_end(node, verdict));
        self.promote(end);
    }

    fn comment_at(&self, plies: usize) -> Option<String> {
        let (rest, mut all) = (&self.main_line()[plies..], Notes::default());
        let nodes = if plies == self.game.moves().len() { rest } else { &rest[..1] };
        for line in nodes.iter().flat_map(|&node| self.notes(node).comment_lines()) {
            all.add_comment(line.trim());
        }
        for &node in nodes {
            if let Step::Unplayed(foul) = self.step(node) {
                all.add_comment(&foul.explanation);
            }
        }
        all.comment
    }
}
