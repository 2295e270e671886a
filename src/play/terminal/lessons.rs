//! The coach and the puzzles, in a child's words.

use super::{Done, Sitting, say};
use crate::notation::record::Point;
use crate::play::PlayError;
use crate::play::words::{caveat, describe_move};
use crate::position::{Ending, Game};
use crate::tutor::{Harm, Lesson, Puzzle, puzzle_moves};
use crate::types::{Move, PieceKind};

impl Sitting<'_> {
    pub(super) fn switch_coach(&mut self, argument: &str) -> Done {
        self.has_coach = match argument.to_lowercase().as_str() {
            "" => !self.has_coach,
            "on" => true,
            "off" => false,
            _ => return say("Type coach on, or coach off."),
        };
        say(match self.has_coach {
            true => "The coach is watching, and will tell you when a move throws the game away.",
            false => "The coach has gone.",
        })
    }

    /// Whether the coach has spoken against the last move, and the person has taken it back.
    pub(super) fn heeds_coach(&mut self) -> Result<bool, PlayError> {
        let lesson = self.has_coach.then(|| self.tutor.judge(&self.game)).flatten();
        let Some(Lesson { judgement, is_exact, harm: Some(harm), missed_win }) = lesson else {
            return Ok(false);
        };
        let tell = |plies_back, mv| {
            let point = Point::within(&self.game, self.game.moves().len() - plies_back);
            format!("{} ({})", self.look.style.at(&point, mv), describe_move(&point.position, mv))
        };
        let proof = match (missed_win.first(), judgement.refutation.first()) {
            (Some(&mv), _) => format!(" Look at {}.", tell(1, mv)),
            (_, Some(&reply)) => format!(" Raion can play {}.", tell(0, reply)),
            (_, None) => String::new(),
        };
        say(format!("Careful! {}{proof}", warning(&self.game, harm, is_exact)))?;
        caveat(self.game.variant()).filter(|_| is_exact).map_or(Ok(()), say)?;
        let is_heeded = self.confirm("Take it back?")?;
        if is_heeded {
            self.game.undo();
            self.show()?;
        }
        Ok(is_heeded)
    }

    pub(super) fn set_puzzle(&mut self) -> Done {
        if !self.may_leave_game()? {
            return Ok(());
        }
        self.adviser.prepare_table(self.start.position());
        let (moves, seed) = (puzzle_moves(self.puzzles_solved), self.random.u64(..));
        match self.tutor.compose(self.start.variant(), moves, seed, &self.puzzles_set) {
            Some(puzzle) => {
                self.puzzles_set.push(puzzle.game.clone());
                self.pose(puzzle)
            }
            None => say("No puzzle was found this time. Type puzzle to look again."),
        }
    }

    pub(super) fn try_puzzle(&mut self, puzzle: &Puzzle, mv: Move) -> Done {
        let Some(next) = self.tutor.attempt(puzzle, mv) else {
            return say("That move does not win in time. Try another, or type hint.");
        };
        let played = next.game.moves()[self.game.moves().len()..].iter();
        for (subject, &mv) in ["You play", "Raion plays"].into_iter().zip(played) {
            self.make_move(subject, mv)?;
        }
        if !next.solution.is_empty() {
            return self.pose(next);
        }
        (self.puzzle, self.puzzles_solved) = (Some(next), self.puzzles_solved + 1);
        self.draw()?;
        say("Solved! Type puzzle for the next one, or new for a game.")
    }

    fn pose(&mut self, puzzle: Puzzle) -> Done {
        let task = format!("Find the win in {}.", moves(puzzle.moves_left()));
        (self.game, self.off_board, self.source) = (puzzle.game.clone(), None, None);
        (self.look.viewer, self.puzzle) = (self.game.turn(), Some(puzzle));
        self.draw()?;
        say(task)
    }
}

fn warning(game: &Game, harm: Harm, is_exact: bool) -> String {
    let name = |kind| game.variant().names().piece(kind);
    let king = name(PieceKind::KING);
    match harm {
        Harm::Ends(Ending::LionCaptured) => format!("Your {king} can be taken."),
        Harm::Ends(Ending::Try) if game.outcome().is_some() => {
            format!("Raion's {king} has reached your end of the board, and wins if you leave it.")
        }
        Harm::Ends(Ending::Try) => format!("Raion's {king} can walk to your end of the board."),
        Harm::Ends(Ending::Checkmate) => format!("Your {king} can be trapped."),
        Harm::Ends(Ending::Check) => format!("Your {king} can be attacked, and that loses."),
        Harm::Ends(_) => "That loses the game.".into(),
        Harm::Loses(count) => format!("Now Raion can win in {}.", moves(count.into())),
        Harm::MissesWin(count) => format!("You could have won in {}.", moves(count.into())),
        Harm::DropsPiece(kind) => format!("Your {} can be taken.", name(kind)),
        Harm::Levels => "You were winning, and now the game is even.".into(),
        Harm::Slips if is_exact => "Now Raion can win, though it takes a while.".into(),
        Harm::Slips => "Now Raion has the better game.".into(),
    }
}

fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}
