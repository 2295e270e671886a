//! The lines that XBoard sends.

use std::fmt::Display;
use std::time::Duration;

use nom::character::complete::{char, u32 as number};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use thiserror::Error;

use super::clock::TimeControl;
use super::reply;
use crate::engine::whole_number;
use crate::notation::LineError;
use crate::protocol::western::names_variant_option;
use crate::protocol::{Catalog, split_word};

/// A command. Moves and squares stay text, since their meaning depends on the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Features,
    New,
    Variant(String),
    VariantPath(String),
    /// The client has accepted `highlight`, which only XBoard and WinBoard themselves know.
    FromXBoard,
    /// The opponent is an engine.
    Computer,
    /// A position, or why it could not be read.
    SetBoard(Result<String, String>),
    Move(String),
    Undo,
    Remove,
    Force,
    Go,
    PlayOther,
    MoveNow,
    Analyze,
    Status,
    Hint,
    /// The opponent offers a draw.
    Draw,
    Lift(String),
    Ping(i64),
    TimeControl(TimeControl),
    Depth(u32),
    Time(Duration),
    Post(bool),
    Ponder(bool),
    SetOption {
        name: String,
        value: String,
    },
    Quit,
    /// Information of which Raion makes no use.
    Ignored,
    /// A line that is no command, as the reply that it gets.
    Refused(String),
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
enum CommandError {
    #[error("unknown command")]
    Unknown,
    #[error("expected {0}")]
    Expected(&'static str),
}

impl Command {
    pub fn parse(line: &str) -> Self {
        Self::try_parse(line).unwrap_or_else(|error| Self::refuse(line, error))
    }

    /// What an unreadable line still means: a `setboard` is refused, and a `go` is answered.
    pub fn salvage(error: &LineError) -> Vec<Self> {
        match split_word(error.head()).0 {
            "setboard" => vec![Self::SetBoard(Err(error.to_string()))],
            "go" => vec![Self::refuse("go", error), Self::Go],
            _ => vec![Self::refuse(error.head(), error)],
        }
    }

    /// Whether the engine must give up its turn, without a move.
    pub fn interrupts(&self) -> bool {
        matches!(self, Self::New | Self::Force | Self::Analyze | Self::Quit)
    }

    fn refuse(line: &str, reason: impl Display) -> Self {
        Self::Refused(reply::error(reason, line))
    }

    fn try_parse(line: &str) -> Result<Self, CommandError> {
        let (name, rest) = split_word(line);
        let expected = CommandError::Expected;
        let number = || whole_number(rest).ok_or(expected("a whole number"));
        // A clock that has run out is negative.
        let count = || number().map(|number| number.clamp(0, u32::MAX.into()) as u32);
        let set =
            |name: &str, value: &str| Self::SetOption { name: name.into(), value: value.into() };
        Ok(match name {
            "protover" => Self::Features,
            "new" => Self::New,
            "variant" => Self::Variant(rest.into()),
            "setboard" => Self::SetBoard(Ok(rest.into())),
            "usermove" => Self::Move(rest.into()),
            "undo" => Self::Undo,
            "remove" => Self::Remove,
            "force" | "result" | "exit" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "?" => Self::MoveNow,
            "analyze" => Self::Analyze,
            "." => Self::Status,
            "hint" => Self::Hint,
            "draw" => Self::Draw,
            "lift" => Self::Lift(rest.into()),
            "ping" => Self::Ping(number()?),
            "level" => Self::TimeControl(level(rest).ok_or(expected("MOVES MIN[:SEC] SECONDS"))?),
            "st" => {
                Self::TimeControl(TimeControl::PerMove(seconds(rest).ok_or(expected("seconds"))?))
            }
            "sd" => Self::Depth(count()?),
            "time" => Self::Time(Duration::from_millis(10) * count()?),
            "otim" => count().and(Ok(Self::Ignored))?,
            "post" | "nopost" => Self::Post(name == "post"),
            "hard" | "easy" => Self::Ponder(name == "hard"),
            "memory" => number().and(Ok(set("USI_Hash", rest)))?,
            "cores" => number().and(Ok(set("Threads", rest)))?,
            "option" => match rest.split_once('=').unwrap_or((rest, "")) {
                (name, value) if names_variant_option(name) => Self::Variant(value.trim().into()),
                (name, value) if Catalog::path_setting().answers_to(name) => {
                    Self::VariantPath(value.trim().into())
                }
                (name, value) => set(name.trim(), value.trim()),
            },
            "quit" => Self::Quit,
            "accepted" if rest == "highlight" => Self::FromXBoard,
            "computer" => Self::Computer,
            "xboard" | "accepted" | "rejected" | "random" | "name" | "rating" | "ics" | "bk"
            | "put" | "hover" => Self::Ignored,
            _ if looks_like_a_move(line) => Self::Move(line.into()),
            _ => return Err(CommandError::Unknown),
        })
    }
}

/// A client that has rejected the feature `usermove` sends the bare move.
fn looks_like_a_move(line: &str) -> bool {
    let bytes = line.strip_prefix('+').unwrap_or(line).as_bytes();
    matches!(bytes, [_, b'@' | b'0'..=b'9', b'a'..=b'z', b'0'..=b'9', ..])
}

fn level(text: &str) -> Option<TimeControl> {
    let [moves, base, increment] = text.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
        return None;
    };
    // The protocol reserves whatever follows the base time.
    let (_, base) = minutes_and_seconds(base).ok()?;
    Some(TimeControl::Level { moves: moves.parse().ok()?, base, increment: seconds(increment)? })
}

fn minutes_and_seconds(input: &str) -> IResult<&str, Duration> {
    (number, opt(preceded(char(':'), number)))
        .map(|(minutes, seconds)| 60 * u64::from(minutes) + u64::from(seconds.unwrap_or(0)))
        .map(Duration::from_secs)
        .parse(input)
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into())))
}
