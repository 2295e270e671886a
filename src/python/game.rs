use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use super::convert::{PICKLE_VERSION, check_pickle_version, color, strings, value_error, within};
use super::interrupt::interruptible;
use super::outcome::PyOutcome;
use super::variant::PyVariant;
use crate::notation::record::{Reason, Verdict};
use crate::notation::{Letters, MoveError, diagram, fen, sfen};
use crate::position::{Game, Setup};
use crate::types::{Coord, Excerpt, Move, Piece};
use crate::variant::Variant;

/// What USI's `bestmove` says in place of a move.
pub const RESIGN: &str = "resign";
pub const DECLARE: &str = "win";

/// Each ply takes some stack.
const MAX_PERFT_DEPTH: u64 = 64;

/// The version, the start as FEN with the move number that FEN rounds, and the moves.
type Pickle = (u32, String, u32, Vec<String>);

/// A position and the moves that led to it.
///
/// `variant` is a built-in game's name or a `Variant`. The game starts from `sfen`, which may
/// also be a FEN, or else from the usual position, and then `moves` are played.
///
/// Moves are strings in USI's notation, such as "7g7f", "2b2a+" and "P*3c". The players are
/// "first" and "second".
#[pyclass(name = "Game", module = "raion", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct PyGame {
    pub game: Game,
    /// A resignation or a declaration, or else the game's own outcome, which every call needs.
    pub verdict: Option<Verdict>,
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (variant = Variant::Dobutsu, sfen = None, moves = None),
        text_signature = "(variant='dobutsu', sfen=None, moves=None)"
    )]
    fn new(variant: Variant, sfen: Option<&str>, moves: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let start = sfen.map_or_else(|| Ok(Game::new(variant)), |it| Game::from_sfen(variant, it));
        let mut game = Self::from(start.map_err(value_error)?);
        strings("moves", moves)?.iter().try_for_each(|mv| game.play(mv))?;
        Ok(game)
    }

    /// The rules.
    #[getter]
    fn variant(&self) -> PyVariant {
        PyVariant(self.game.variant())
    }

    /// The player to move: "first" or "second".
    #[getter]
    fn turn(&self) -> String {
        self.game.turn().to_string()
    }

    /// A new list of all that has been played.
    #[getter]
    pub fn moves(&self) -> Vec<String> {
        let mut moves = format_moves(&self.game, self.game.moves());
        moves.extend(self.closing_word().map(String::from));
        moves
    }

    /// The position before the first move.
    #[getter]
    fn start_sfen(&self) -> String {
        sfen::write(&self.game.start_setup(), Letters::default())
    }

    /// The moves that can be played. There are none once the game is over.
    fn legal_moves(&self) -> Vec<String> {
        match self.verdict {
            None => format_moves(&self.game, &self.game.position().legal_moves()),
            Some(_) => Vec::new(),
        }
    }

    /// Whether `play` would accept a move.
    fn is_legal(&self, r#move: &str) -> bool {
        self.verdict.is_none()
            && match r#move {
                RESIGN => true,
                DECLARE => self.game.position().can_declare(),
                text => self.game.parse_move(text).is_ok(),
            }
    }

    /// Plays a move. An illegal one raises ValueError with the reason, and changes nothing.
    ///
    /// As in USI, "resign" gives up, and "win" is an entering king's declaration under the
    /// 27-point rule. `legal_moves` lists neither.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.expect_unfinished()?;
        self.play_on(r#move)
    }

    /// Takes back the last move and returns it. Raises IndexError if there is none.
    fn undo(&mut self) -> PyResult<String> {
        let last = match self.closing_word() {
            Some(word) => Some(word.into()),
            None => self.game.undo().map(|mv| self.game.format_move(mv)),
        };
        self.verdict = self.game.outcome().map(Verdict::from);
        last.ok_or_else(|| PyIndexError::new_err("there is no move to undo"))
    }

    /// How the game has ended, by any rule including repetition, or None while it goes on.
    fn outcome(&self) -> Option<PyOutcome> {
        self.verdict.map(PyOutcome)
    }

    /// Whether the king of the player to move is attacked.
    fn in_check(&self) -> bool {
        self.game.in_check()
    }

    /// The position as SFEN.
    fn sfen(&self) -> String {
        self.game.sfen()
    }

    /// The position as FEN, which also has the halfmove clock and any checks left to give.
    fn fen(&self) -> String {
        fen::write(&self.game.setup(), Letters::default())
    }

    /// A 64-bit hash of the position, without its past or its move number.
    fn key(&self) -> u64 {
        self.game.position().key()
    }

    /// The piece on a square such as "2c", or None. As in SFEN, the first player's are in upper
    /// case, and a promoted one starts with "+".
    fn piece_at(&self, square: &str) -> PyResult<Option<String>> {
        let coord: Coord = square.parse().map_err(value_error)?;
        let geometry = self.game.variant().rules().geometry;
        geometry.square(coord).ok_or_else(|| value_error(MoveError::OffBoard(coord, geometry)))?;
        Ok(self.game.piece_at(coord).map(|piece| self.symbol(piece)))
    }

    /// Each piece on the board by its square, such as `{"2a": "l", "2d": "L"}`.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.game.pieces().map(|(at, piece)| (at.to_string(), self.symbol(piece))).into_py_dict(py)
    }

    /// What "first" or "second" holds, in upper case as in a drop, such as `{"C": 2}`.
    fn hand<'py>(&self, py: Python<'py>, player: &str) -> PyResult<Bound<'py, PyDict>> {
        let symbol = |kind| Letters::default().of_kind(self.game.variant().names(), kind);
        let held = self.game.hand(color(player)?);
        held.map(|(kind, count)| (symbol(kind).to_string(), count)).into_py_dict(py)
    }

    /// The number of sequences of `depth` legal moves from the position. Repetition is ignored.
    fn perft(this: &Bound<Self>, depth: i128) -> PyResult<u64> {
        let depth = within("depth", depth, 0..=MAX_PERFT_DEPTH)? as u32;
        let (position, stop) = (*this.try_borrow()?.game.position(), AtomicBool::new(false));
        let count = || position.perft(depth, &|| stop.load(Relaxed)).unwrap_or_default();
        interruptible(this.py(), || stop.store(true, Relaxed), count)
    }

    /// An independent game with the same past.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        diagram(&self.game.setup(), Letters::default()).join("\n")
    }

    fn __repr__(&self) -> String {
        format!("<Game {} '{}'>", self.game.variant(), self.game.sfen())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (PyVariant,), Pickle) {
        let start = self.game.start_setup();
        let fen = fen::write(&start, Letters::default());
        let state = (PICKLE_VERSION, fen, start.move_number, self.moves());
        (py.get_type::<Self>(), (self.variant(),), state)
    }

    fn __setstate__(&mut self, state: Pickle) -> PyResult<()> {
        let (version, fen, move_number, moves) = state;
        check_pickle_version(version)?;
        let start = fen::parse(&fen, None).map_err(value_error)?;
        let (setup, _) = start.resolve(self.game.variant()).map_err(value_error)?;
        *self = Game::from_setup(&Setup { move_number, ..setup }).map_err(value_error)?.into();
        moves.iter().try_for_each(|mv| self.play_on(mv))
    }
}

impl PyGame {
    pub fn expect_unfinished(&self) -> PyResult<()> {
        self.verdict.map_or(Ok(()), |end| Err(value_error(format_args!("the game is over: {end}"))))
    }

    /// Also past a repetition, as the game of a record may have gone.
    fn play_on(&mut self, text: &str) -> PyResult<()> {
        let mover = self.game.turn();
        self.verdict = match text {
            RESIGN => Some(Verdict::win(!mover, Reason::Resignation)),
            DECLARE if self.game.position().can_declare() => {
                Some(Verdict::win(mover, Reason::Declaration))
            }
            DECLARE => return Err(value_error("the position allows no declaration")),
            _ => {
                self.game.play(parse_move(&self.game, text)?).map_err(value_error)?;
                self.game.outcome().map(Verdict::from)
            }
        };
        Ok(())
    }

    fn closing_word(&self) -> Option<&'static str> {
        match self.verdict?.reason {
            Reason::Resignation => Some(RESIGN),
            Reason::Declaration => Some(DECLARE),
            _ => None,
        }
    }

    fn symbol(&self, piece: Piece) -> String {
        Letters::default().symbol(self.game.variant().names(), piece).to_string()
    }
}

impl From<Game> for PyGame {
    fn from(game: Game) -> Self {
        Self { verdict: game.outcome().map(Verdict::from), game }
    }
}

pub fn parse_move(game: &Game, text: &str) -> PyResult<Move> {
    let illegal = |fault| value_error(format_args!("{} is illegal: {fault}", Excerpt::new(text)));
    game.parse_move(text).map_err(illegal)
}

pub fn format_moves(game: &Game, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| game.format_move(mv)).collect()
}
