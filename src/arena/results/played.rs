//! One finished game, as its line in a results file holds it.

use std::cmp::Ordering;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Timestamp;
use crate::arena::stats::Sprt;
use crate::notation::record::{self, Record, Verdict};
use crate::notation::{GameText, GameTextError};
use crate::position::Ending;
use crate::types::{ByColor, Color, Score};
use crate::variant::Variant;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// The game's number in the schedule.
    pub game: u64,
    pub first: String,
    pub second: String,
    pub result: GameResult,
    pub reason: Termination,
    /// What exactly an engine did wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<Timestamp>,
    /// An SFEN, or a FEN if that would lose the checks that are left.
    pub opening: String,
    /// The start and the moves that led to the opening, if it was given so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_line: Option<String>,
    /// In USI's notation.
    pub moves: Vec<String>,
    /// What each move took, in milliseconds.
    pub times: Vec<f64>,
    /// What the mover thought of each move.
    pub scores: Vec<Option<Value>>,
    /// How deep it searched for each, and how many nodes.
    #[serde(default)]
    pub depths: Vec<Option<u32>>,
    #[serde(default)]
    pub nodes: Vec<Option<u64>>,
    /// With a table, the exact value for the mover before each move, and after the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Value>,
    /// The test that the game was played for, if that is not the header's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    #[serde(rename = "1-0")]
    FirstWins,
    #[serde(rename = "0-1")]
    SecondWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "the reason is not one for which games end")]
#[repr(u8)]
pub enum Termination {
    Declaration = 1,
    Resignation,
    MoveLimit,
    ScoreAdjudication,
    TableAdjudication,
    Time,
    IllegalMove,
    Crash,
    Hang,
    Flood,
    // Serde wants it last, and reports list it first.
    #[serde(untagged)]
    Rule(Ending) = 0,
}

/// A score in the form in which it is stored: `+77`, `-78`, `+?`, `draw` or `+35cp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Value(pub Score);

/// A move of a solved game, with its exact values for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judged {
    /// How many moves came before it.
    pub ply: usize,
    pub mover: Color,
    pub before: Score,
    pub after: Score,
}

impl Played {
    pub fn name(&self, color: Color) -> &str {
        ByColor([&self.first, &self.second])[color]
    }

    /// What the mover said of the move with this index.
    pub fn thought(&self, index: usize) -> (Option<Score>, Option<u32>, Option<u64>) {
        let score = self.scores.get(index).copied().flatten().map(|Value(score)| score);
        (score, self.depths.get(index).copied().flatten(), self.nodes.get(index).copied().flatten())
    }

    /// Every move that has exact values.
    pub fn judged_moves(&self) -> impl Iterator<Item = Judged> {
        let starter = if self.opening.contains(" w ") { Color::Second } else { Color::First };
        let steps = self.values.windows(2).take(self.moves.len()).enumerate();
        steps.map(move |(ply, step)| Judged {
            ply,
            mover: if ply % 2 == 0 { starter } else { !starter },
            before: step[0].0,
            after: step[1].0.before_move(),
        })
    }

    /// The opening, with the moves that led to it if they are known.
    pub fn whole_opening(&self) -> &str {
        self.opening_line.as_ref().unwrap_or(&self.opening)
    }

    /// Replays the game, with the moves of its opening. The verdict's detail becomes the last comment.
    pub fn to_record(&self, variant: Variant) -> Result<Record, GameTextError> {
        let mut text = GameText::parse_loosely(self.whole_opening(), variant.rules().geometry)?;
        let skipped = text.moves.len();
        text.moves
            .extend(GameText::parse(&format!("startpos moves {}", self.moves.join(" ")))?.moves);
        let mut record = Record::without_end(text.resolve(variant)?.0);
        Color::ALL.into_iter().for_each(|color| record.set_name(color, self.name(color)));
        if self.times.len() == self.moves.len() {
            for (index, time) in (1 + skipped..).zip(&self.times) {
                let time = Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default();
                record.notes_mut(record.main_line()[index]).time = Some(time);
            }
        }
        let verdict = Verdict { winner: self.result.winner(), reason: self.reason.into() };
        record.push_end(record.last(), Some(verdict));
        if let Some(detail) = &self.detail {
            record.add_comment(skipped + self.moves.len(), &format!("{}: {detail}", self.reason));
        }
        Ok(record)
    }
}

impl Judged {
    /// Whether the move threw away a win or a draw.
    pub fn is_mistake(&self) -> bool {
        self.after.cmp(&Score::Draw) < self.before.cmp(&Score::Draw)
    }
}

impl GameResult {
    pub fn new(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::First) => Self::FirstWins,
            Some(Color::Second) => Self::SecondWins,
            None => Self::Draw,
        }
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            Self::FirstWins => Some(Color::First),
            Self::SecondWins => Some(Color::Second),
            Self::Draw => None,
        }
    }

    /// `Greater` if `color` has won.
    pub fn for_player(self, color: Color) -> Ordering {
        self.winner().map_or(Ordering::Equal, |winner| (winner == color).cmp(&(winner != color)))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Termination {
    /// Whether the loser broke the rules or broke down.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Time | Self::IllegalMove | Self::Crash | Self::Hang | Self::Flood)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl From<Ending> for Termination {
    fn from(ending: Ending) -> Self {
        Self::Rule(ending)
    }
}

impl From<Termination> for record::Reason {
    fn from(reason: Termination) -> Self {
        match reason {
            Termination::Rule(ending) => Self::Rule(ending),
            Termination::Declaration => Self::Declaration,
            Termination::Resignation => Self::Resignation,
            Termination::MoveLimit
            | Termination::ScoreAdjudication
            | Termination::TableAdjudication => Self::Adjudication,
            Termination::Time => Self::Time,
            Termination::IllegalMove => Self::IllegalMove,
            Termination::Crash | Termination::Hang | Termination::Flood => Self::Forfeit,
        }
    }
}

impl From<Value> for String {
    fn from(value: Value) -> Self {
        value.0.to_string()
    }
}

impl TryFrom<String> for Value {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let plies = |digits: &str| digits.parse().ok().filter(|&plies| plies < u16::MAX);
        let score = match (text.strip_suffix("cp"), text.split_at_checked(1)) {
            (Some(number), _) => {
                number.parse().ok().filter(|&cp| cp > i32::MIN).map(Score::Estimate)
            }
            (_, Some(("+", "?"))) => Some(Score::ENDLESS_WIN),
            (_, Some(("-", "?"))) => Some(Score::ENDLESS_LOSS),
            (_, Some(("+", digits))) => plies(digits).map(Score::Win),
            (_, Some(("-", digits))) => plies(digits).map(Score::Loss),
            _ => (text == "draw").then_some(Score::Draw),
        };
        score.map(Self).ok_or("a score is written like +77, -78, draw or +35cp")
    }
}
