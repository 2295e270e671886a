//! The fields of JKF that Raion reads and writes. Variations, in `forks`, are passed over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::notation::record::relative::{Motion, Side};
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

pub const SIDES: [(Side, char); 3] = [(Side::Left, 'L'), (Side::Straight, 'C'), (Side::Right, 'R')];
pub const MOTIONS: [(Motion, char); 3] =
    [(Motion::Forward, 'U'), (Motion::Sideways, 'M'), (Motion::Backward, 'D')];
pub const FROM_HAND: char = 'H';

#[derive(Deserialize, Serialize)]
pub struct Document {
    #[serde(default)]
    pub header: BTreeMap<String, Value>,
    pub initial: Option<Initial>,
    /// The first is the start, and holds only comments.
    pub moves: Vec<Node>,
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
pub struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#move: Option<Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<Times>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments: Option<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
pub struct Step {
    pub color: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Point>,
    pub to: Option<Point>,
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
pub struct Point {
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
