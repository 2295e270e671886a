use std::collections::HashMap;

use super::{Endings, IllegalMove, Outcome, Position, Setup, SetupError, Visit};
use crate::types::{Action, Color, Coord, Move, Piece, PieceKind};
use crate::variant::Variant;

/// Where a [`Move`] comes from and goes to. [`Move::promotes`] tells the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveParts {
    /// A piece moves on the board.
    Step {
        /// Where it stands.
        from: Coord,
        /// Where it goes.
        to: Coord,
    },
    /// A piece comes from the hand.
    Drop {
        /// The face that is up.
        kind: PieceKind,
        /// Where it goes.
        to: Coord,
    },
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
    endings: Endings,
}

impl Game {
    /// A game at its start position.
    ///
    /// ```
    /// use raion::{Game, Variant};
    ///
    /// assert_eq!(Game::new(Variant::Dobutsu).legal_moves().len(), 4);
    /// ```
    pub fn new(variant: Variant) -> Self {
        let game = Setup::start(variant).and_then(|start| Self::from_setup(&start));
        game.expect("no game is handed out with a broken start")
    }

    pub(crate) fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        let game = Self::from_position(Position::new(setup)?);
        Ok(Self { first_move_number: setup.move_number, ..game })
    }

    pub(crate) fn from_position(start: Position) -> Self {
        let mut game = Self {
            start,
            first_move_number: 1,
            position: start,
            moves: Vec::new(),
            visits: Vec::new(),
            endings: Endings::of(start.variant()),
        };
        game.record_visit();
        game
    }

    /// Which game this is.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The player to move.
    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    /// What stands on a square. Nothing does outside the board.
    ///
    /// ```
    /// use raion::{Game, PieceKind, Variant};
    ///
    /// let game = Game::new(Variant::Dobutsu);
    /// assert_eq!(game.piece_at("2d".parse()?).map(|piece| piece.kind()), Some(PieceKind::KING));
    /// assert_eq!(game.piece_at("1b".parse()?), None);
    /// # Ok::<(), raion::NotASquare>(())
    /// ```
    pub fn piece_at(&self, square: Coord) -> Option<Piece> {
        self.position.piece_at(self.variant().rules().geometry.square(square)?)
    }

    /// Every piece on the board, with its square.
    ///
    /// ```
    /// assert_eq!(raion::Game::new(raion::Variant::Shogi).pieces().count(), 40);
    /// ```
    pub fn pieces(&self) -> impl Iterator<Item = (Coord, Piece)> {
        let geometry = self.variant().rules().geometry;
        geometry
            .squares()
            .filter_map(move |at| Some((geometry.coord(at), self.position.piece_at(at)?)))
    }

    /// Each kind in a player's hand, with its count.
    ///
    /// ```
    /// use raion::{Color, Game, Variant};
    ///
    /// let game = Game::new(Variant::GoroGoroPlus);
    /// let names = game.hand(Color::First).map(|(kind, _)| game.variant().piece_name(kind));
    /// assert!(names.eq([Some("rabbit"), Some("boar")]));
    /// ```
    pub fn hand(&self, color: Color) -> impl Iterator<Item = (PieceKind, u8)> + use<> {
        self.position.hand(color).iter()
    }

    /// Whether the king of the player to move is attacked.
    ///
    /// ```
    /// use raion::{Game, Variant};
    ///
    /// let mut game = Game::new(Variant::Dobutsu);
    /// game.play(game.parse_move("2c2b")?)?;
    /// assert!(game.in_check());
    /// # Ok::<(), raion::Error>(())
    /// ```
    pub fn in_check(&self) -> bool {
        self.position.in_check()
    }

    /// What a move of this game, past or future, consists of.
    ///
    /// ```
    /// use raion::{Game, MoveParts, Variant};
    ///
    /// let game = Game::new(Variant::Dobutsu);
    /// let MoveParts::Step { from, to } = game.move_parts(game.parse_move("2c2b")?) else { panic!() };
    /// assert_eq!((from.to_string(), to.to_string()), ("2c".into(), "2b".into()));
    /// # Ok::<(), raion::Error>(())
    /// ```
    pub fn move_parts(&self, mv: Move) -> MoveParts {
        let geometry = self.variant().rules().geometry;
        match (mv.action(), geometry.coord(mv.to())) {
            (Action::Step { from, .. }, to) => MoveParts::Step { from: geometry.coord(from), to },
            (Action::Drop { kind, .. }, to) => MoveParts::Drop { kind, to },
        }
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

    /// The same game before its first move.
    pub(crate) fn restarted(&self) -> Self {
        Self::from_setup(&self.start_setup()).expect("the game has started there before")
    }

    /// A game that starts where this one stands, if one can.
    pub(crate) fn without_past(&self) -> Option<Self> {
        Self::from_setup(&Setup { move_number: 1, quiet_plies: 0, ..self.setup() }).ok()
    }

    /// The number of the next move.
    pub(crate) fn move_number(&self) -> u32 {
        self.first_move_number.saturating_add(self.moves.len() as u32)
    }

    /// Every position so far, from the start to the current one.
    pub(crate) fn visits(&self) -> &[Visit] {
        &self.visits
    }

    pub(crate) fn endings(&self) -> &Endings {
        &self.endings
    }

    /// Follows a referee who ends games otherwise.
    pub(crate) fn set_endings(&mut self, endings: Endings) {
        self.endings = endings;
    }

    /// The occurrence of a position that ends the game.
    pub(crate) fn repetitions(&self) -> u16 {
        self.endings.repetition.count
    }

    /// Follows a referee who counts otherwise, from 2, or with `None` the game's own rule.
    pub(crate) fn set_repetitions(&mut self, repetitions: Option<u16>) {
        self.endings.repetition.count =
            repetitions.unwrap_or(self.variant().rules().repetition.count);
    }

    /// The keys of the positions that would end the game by occurring once more, each with the
    /// plies since the first of the occurrences that count.
    pub(crate) fn spent_positions(&self) -> HashMap<u64, usize> {
        let (mut counts, mut spent) = (HashMap::<u64, u32>::new(), HashMap::new());
        for (plies, visit) in self.visits.iter().rev().enumerate() {
            let count = counts.entry(visit.key).or_default();
            *count += 1;
            if *count + 1 == u32::from(self.repetitions()) {
                spent.insert(visit.key, plies);
            }
        }
        spent
    }

    /// How often the current position has occurred.
    pub(crate) fn occurrences(&self) -> usize {
        self.visits.iter().filter(|visit| visit.key == self.position.key()).count()
    }

    fn record_visit(&mut self) {
        self.visits.push(Visit::next(&self.visits, &self.position));
    }

    fn repetition_outcome(&self) -> Option<Outcome> {
        let [.., previous, current] = self.visits[..] else { return None };
        let newest_first = self.visits.iter().rev().enumerate();
        let mut occurrences = newest_first.filter(|(_, visit)| visit.key == current.key);
        let (plies, _) = occurrences.nth(usize::from(self.repetitions()) - 1)?;
        let (verdict, ending) = self.endings.judge([previous, current], plies, self.turn());
        Some(Outcome { winner: verdict.winner(self.turn()), ending })
    }
}
