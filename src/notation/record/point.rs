//! Where a line of a record stands, and what a written move or end means there.

use super::ending::{self, Close};
use super::error::{Fault, MoveFault};
use super::node::{End, Step, Unplayed};
use super::verdict::Verdict;
use super::written::WrittenMove;
use crate::notation::Excerpt;
use crate::position::{Game, Outcome, Position};
use crate::types::{Color, Coord};

#[derive(Clone, Copy)]
pub struct Point {
    /// After the last move that could be played.
    pub position: Position,
    /// The moves so far, played or not.
    pub plies: usize,
    pub mover: Color,
    /// Where the last move went.
    pub previous: Option<Coord>,
    /// Whether every move so far could be played.
    pub is_legal: bool,
}

impl Point {
    pub fn start(position: Position) -> Self {
        Self { position, plies: 0, mover: position.turn(), previous: None, is_legal: true }
    }

    /// After the first `plies` moves of `game`.
    pub fn within(game: &Game, plies: usize) -> Self {
        let moves = game.moves()[..plies].iter();
        moves.fold(Self::start(*game.start()), |point, &mv| point.after(&Step::Move(mv)))
    }

    /// The step that a move written as `text` is here, and why it cannot be played, if it cannot.
    pub fn step(&self, written: WrittenMove, text: &Excerpt) -> (Step, Option<Fault>) {
        let position = Some(&self.position).filter(|_| self.is_legal);
        let played = position.ok_or(MoveFault::AfterIllegalMove);
        let fault = match played.and_then(|position| written.resolve(position, self.previous)) {
            Ok(mv) => return (Step::Move(mv), None),
            Err(fault) => Fault::Move(text.clone(), fault),
        };
        let (player, to) = (written.player.or(Some(self.mover)), written.to.or(self.previous));
        let written = WrittenMove { player, to, ..written }.completed(position);
        (Step::Unplayed(Unplayed { written, explanation: fault.to_string() }), Some(fault))
    }

    /// The end that `close` tells of, where the rules give `ruled`.
    pub fn end(&self, close: &Close, ruled: Option<Outcome>) -> End {
        let stated = close.verdict(&self.position, self.mover, ruled);
        let check = |it| if self.is_legal { ending::checked(it, &self.position) } else { it };
        let verdict = Verdict::reconcile(stated, ruled).map(check);
        let usual = ending::usual_word(verdict, self.mover);
        // KI2 tells of a resignation by naming the winner, also after a mate.
        let implied = (close.word.is_none() && usual == Some("詰み")).then_some("投了");
        let word = close.spelling.as_deref().or(implied).filter(|&word| Some(word) != usual);
        End { verdict, word: word.map(Into::into) }
    }

    pub fn after(self, step: &Step) -> Self {
        let next = Self { plies: self.plies + 1, mover: !self.mover, ..self };
        match step {
            Step::Start | Step::End(_) => self,
            Step::Move(mv) => {
                let previous = Some(self.position.rules().geometry.coord(mv.to()));
                Self { position: self.position.after(*mv), previous, ..next }
            }
            Step::Unplayed(unplayed) => {
                Self { previous: unplayed.written.to, is_legal: false, ..next }
            }
        }
    }
}
