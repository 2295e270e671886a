//! The fields of JKF that Raion reads and writes.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::notation::record::relative::{Lateral, Motion};
use crate::types::Color;

/// Each preset, and its name in KIF.
pub const PRESETS: [(&str, &str); 16] = [
    ("HIRATE", "平手"),
    ("KY", "香落ち"),
    ("KY_R", "右香落ち"),
    ("KA", "角落ち"),
    ("HI", "飛車落ち"),
    ("HIKY", "飛香落ち"),
    ("2", "二枚落ち"),
    ("3", "三枚落ち"),
    ("4", "四枚落ち"),
    ("5", "五枚落ち"),
    ("5_L", "左五枚落ち"),
    ("6", "六枚落ち"),
    ("7_L", "左七枚落ち"),
    ("7_R", "右七枚落ち"),
    ("8", "八枚落ち"),
    ("10", "十枚落ち"),
];

pub const SIDES: [(Lateral, char); 3] =
    [(Lateral::Left, 'L'), (Lateral::Straight, 'C'), (Lateral::Right, 'R')];
pub const MOTIONS: [(Motion, char); 3] =
    [(Motion::Forward, 'U'), (Motion::Sideways, 'M'), (Motion::Backward, 'D')];
pub const FROM_HAND: char = 'H';

#[derive(Deserialize)]
pub struct Document<'a> {
    #[serde(default)]
    pub header: IndexMap<String, Value>,
    pub initial: Option<Initial>,
    /// The first is the start, and holds only comments.
    #[serde(borrow)]
    pub moves: Vec<Node<'a>>,
}

#[derive(Deserialize, Serialize)]
pub struct Initial {
    pub preset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<State>,
}

#[derive(Deserialize, Serialize)]
pub struct State {
    pub color: Player,
    /// By file, then by rank.
    pub board: [[Cell; 9]; 9],
    pub hands: [BTreeMap<String, u8>; 2],
}

#[derive(Default, Deserialize, Serialize)]
pub struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Node<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#move: Option<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<Times>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments: Option<Vec<String>>,
    /// Each is an array of nodes that take this one's place. They are parsed one at a time, since
    /// they may nest deeper than the stack would allow.
    #[serde(borrow, skip_serializing)]
    pub forks: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize, Serialize)]
pub struct Move {
    pub color: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Square>,
    pub to: Option<Square>,
    pub piece: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promote: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Times {
    pub now: Time,
    pub total: Time,
}

/// Numbers are `Value`s, since a clock that a program got wrong should not cost the game.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Time {
    #[serde(skip_serializing_if = "Value::is_null")]
    pub h: Value,
    pub m: Value,
    pub s: Value,
}

/// 0 or 1. Early files have `true` for the first player.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "Value", into = "u8")]
pub struct Player(pub Color);

impl TryFrom<Value> for Player {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.as_u64().or(value.as_bool().map(|is_first| u64::from(!is_first))) {
            Some(0) => Ok(Self(Color::First)),
            Some(1) => Ok(Self(Color::Second)),
            _ => Err("a color is 0 or 1"),
        }
    }
}

impl From<Player> for u8 {
    fn from(player: Player) -> Self {
        player.0 as Self
    }
}
