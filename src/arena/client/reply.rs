//! What an engine's lines mean to a referee.

use crate::types::{Color, Score};

pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_REFUSAL_CHARS: usize = 500;

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Name(String),
    Option(Declared),
    /// `usiok` or `uciok`.
    Introduced,
    /// `readyok`, or `pong` with its number.
    Ready(Option<u64>),
    /// The engine will not carry out a command.
    Refusal(String),
    Move(Choice),
    /// The names and values of one of XBoard's `feature` lines.
    Features(Vec<(String, String)>),
    /// The FEN of XBoard's `setup` line.
    Setup(String),
    /// An XBoard engine will not go on with the game.
    Objection(Objection),
}

/// An option that an engine has declared.
#[derive(Debug, PartialEq, Eq)]
pub struct Declared {
    pub name: String,
    /// Empty unless it is a combo.
    pub choices: Vec<String>,
}

/// The end of a search.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// A move, `resign` or `win`.
    pub text: String,
    /// The reply that the engine expects.
    pub ponder: Option<String>,
    pub thought: Thought,
}

/// The last that an engine said of its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Objection {
    pub line: String,
    /// Who has won, if the line claims a win.
    pub winner: Option<Color>,
}

/// Reads an engine's lines in order, on the thread of its pipe.
pub trait Listener: Send {
    fn hear(&mut self, line: &str) -> Option<Reply>;

    /// What was said so far is not about the search that comes next.
    fn forget_thought(&mut self);
}

impl Reply {
    pub fn bears_on_game(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Objection(_))
    }
}
