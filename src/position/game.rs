use std::cmp::Ordering;

use super::{Ending, IllegalMove, Outcome, Position, Setup, SetupError};
use crate::types::{Color, Move};
use crate::variant::Variant;

/// What the repetition rules need to know of a position that has occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    pub key: u64,
    /// For how many turns in a row, this one included, the mover has been in check.
    /// Always zero in a game without perpetual check.
    pub checks: u32,
}

impl Visit {
    /// How a repetition over `plies` ends for the player who is to move at `self`, when
    /// `previous` came just before: `Greater` is a win, by the opponent's perpetual check.
    #[inline]
    pub fn repetition_result(self, previous: Self, plies: usize) -> Ordering {
        let was_checked_throughout = |visit: Self| 2 * visit.checks as usize >= plies;
        was_checked_throughout(self).cmp(&was_checked_throughout(previous))
    }
}

/// A position and the moves that led to it.
///
/// ```
/// use raion::{Color, Ending, Game, Variant};
///
/// let mut game = Game::from_sfen(Variant::Dobutsu, "3/3/L1l/3 w - 1")?;
/// game.play(game.parse_move("1c1d")?)?;
///
/// let outcome = game.outcome().expect("the lion has reached the far rank");
/// assert_eq!((outcome.winner, outcome.ending), (Some(Color::Second), Ending::Try));
/// # Ok::<(), raion::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    first_move_number: u32,
    position: Position,
    moves: Vec<Move>,
    /// One more than there are moves.
    visits: Vec<Visit>,
    repetitions: u8,
}

impl Game {
    pub(crate) fn from_setup(variant: Variant, setup: &Setup) -> Result<Self, SetupError> {
        let game = Self::from_position(Position::new(variant, setup)?);
        Ok(Self { first_move_number: setup.move_number, ..game })
    }

    pub(crate) fn from_position(start: Position) -> Self {
        let mut game = Self {
            start,
            first_move_number: 1,
            position: start,
            moves: Vec::new(),
            visits: Vec::new(),
            repetitions: start.spec().repetitions,
        };
        game.record_visit();
        game
    }

    /// Which game this is.
    pub fn variant(&self) -> Variant {
        self.position.variant()
    }

    /// The player to move.
    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    /// The moves that have been played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves of the current position, whether or not it is a repetition.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves().to_vec()
    }

    /// The result, if the current position ends the game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or_else(|| self.repetition_outcome())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.visits.pop();
        self.position = self.moves.iter().fold(self.start, |position, &mv| position.after(mv));
        Some(last)
    }

    /// Plays `mv` if any referee would allow it, so also past a repetition or a surviving lion.
    pub(crate) fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.check_move(mv)?;
        self.position = self.position.after(mv);
        self.moves.push(mv);
        self.record_visit();
        Ok(())
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    /// The current position as it would be written down.
    pub(crate) fn setup(&self) -> Setup {
        Setup { move_number: self.move_number(), ..self.position.setup() }
    }

    pub(crate) fn start_setup(&self) -> Setup {
        Setup { move_number: self.first_move_number, ..self.start.setup() }
    }

    /// The number of the next move.
    pub(crate) fn move_number(&self) -> u32 {
        self.first_move_number.saturating_add(self.moves.len() as u32)
    }

    /// Every position so far, from the start to the current one.
    pub(crate) fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// The occurrence of a position that ends the game.
    pub(crate) fn repetitions(&self) -> u8 {
        self.repetitions
    }

    /// Follows a referee who counts otherwise. `repetitions` is at least 2.
    pub(crate) fn set_repetitions(&mut self, repetitions: u8) {
        self.repetitions = repetitions;
    }

    fn record_visit(&mut self) {
        let is_checked = !self.position.spec().has_try() && self.position.in_check();
        let earlier = self.visits.iter().nth_back(1).map_or(0, |visit| visit.checks);
        let checks = if is_checked { earlier + 1 } else { 0 };
        self.visits.push(Visit { key: self.position.key(), checks });
    }

    fn repetition_outcome(&self) -> Option<Outcome> {
        let [.., previous, current] = self.visits[..] else { return None };
        let newest_first = self.visits.iter().rev().enumerate();
        let mut occurrences = newest_first.filter(|(_, visit)| visit.key == current.key);
        let (plies, _) = occurrences.nth(usize::from(self.repetitions) - 1)?;
        Some(match current.repetition_result(previous, plies) {
            Ordering::Equal => Outcome { winner: None, ending: Ending::Repetition },
            Ordering::Greater => Outcome::win(self.turn(), Ending::PerpetualCheck),
            Ordering::Less => Outcome::win(!self.turn(), Ending::PerpetualCheck),
        })
    }
}
