//! What passes between a dialect and the session, in no dialect's words.

use std::path::PathBuf;
use std::time::Duration;

use thiserror::Error;

use crate::engine::{Decision, Setting};
use crate::notation::record::Verdict;
use crate::notation::{GameText, GameTextError, Letters, MoveError, MoveText};
use crate::position::Setup;
use crate::search::mate::MateAnswer;
use crate::search::{Clock, Report};
use crate::types::{ByColor, Geometry, Move};
use crate::variant::Variant;

#[derive(Clone, Debug)]
pub enum Request {
    /// Answered by [`Event::Identity`].
    Identify,
    /// Answered by [`Event::Ready`], also during a search.
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    /// The game to play. With none, each position chooses a built-in one.
    Variant(Option<Variant>),
    /// The dialect was asked for a game that it does not know, and says so in these words.
    UnknownGame(String),
    NewGame,
    /// A position, or why the dialect could not read it.
    Position(Result<GameText, Refusal>),
    Go(Go),
    Bench,
    Stop,
    /// With the clocks as they are now, if the client tells.
    PonderHit(Option<ByColor<Clock>>),
    GameOver,
    /// Answered by [`Event::Position`].
    Show,
    /// Answered by [`Event::Status`].
    Status,
    /// Answered by [`Event::Evaluation`].
    Evaluate,
    /// Comes back as this event, in its turn.
    Echo(Event),
    Quit,
}

/// Why there is no position to search.
#[derive(Clone, Debug, Error)]
pub enum Refusal {
    #[error("position: {0}")]
    Game(GameTextError, Geometry),
    #[error("position: {0}")]
    Unreadable(String),
    #[error("{0}")]
    UnknownGame(String),
}

#[derive(Clone, Debug)]
pub enum Go {
    Search(Search),
    /// Looks for a mate, up to the first of these limits or until stopped.
    Mate {
        move_time: Option<Duration>,
        nodes: Option<u64>,
        search_moves: Vec<MoveText>,
    },
    Perft(u32),
}

/// A request for a move. Without any limit it is infinite.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub clocks: Option<ByColor<Clock>>,
    pub search_moves: Vec<MoveText>,
    pub is_ponder: bool,
    /// No move may be given before a stop.
    pub is_infinite: bool,
}

#[derive(Clone, Debug)]
pub enum Event {
    Identity(Vec<Setting>),
    Ready,
    Progress(Report, Notation),
    Decided {
        decision: Decision,
        ponder: Option<Move>,
        notation: Notation,
    },
    Mate(MateAnswer, Notation),
    Leaves(MoveText, Geometry, u64),
    PerftDone(u64),
    BenchDone(Report),
    Position(Setup, Letters),
    Status(Result<Status, Refusal>),
    /// The static value for the mover.
    Evaluation(i32),
    Refused(Refusal),
    /// A move of `searchmoves` that was left out.
    Unsearchable(MoveText, Geometry, MoveError),
    Note(String),
    Fault(String),
    /// A line of the dialect's own, to be written as it is.
    Text(String),
    /// Where to keep the dialogue from now on.
    LogTo(Option<PathBuf>),
}

/// What a referee would say of the current position.
#[derive(Clone, Debug)]
pub struct Status {
    pub setup: Setup,
    pub notation: Notation,
    pub in_check: bool,
    /// None once the game is over.
    pub moves: Vec<Move>,
    pub can_declare: bool,
    pub occurrences: usize,
    pub verdict: Option<Verdict>,
}

/// How to write the moves of the current game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub variant: Variant,
    pub letters: Letters,
}

impl Notation {
    pub fn text(self, mv: Move) -> MoveText {
        MoveText::new(mv, self.variant, self.letters)
    }

    pub fn geometry(self) -> Geometry {
        self.variant.rules().geometry
    }
}
