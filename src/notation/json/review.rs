//! What `raion review` writes for scripts and into its page. `play/review` fills it in.

use serde::Serialize;

use super::{MoveJson, RulesJson, VerdictJson, View};
use crate::types::Color;

/// What `raion review --json` prints. Names and comments are anybody's text.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Review"))]
pub struct ReviewJson<'a> {
    pub format: &'static str,
    pub version: u32,
    pub variant: String,
    pub start: String,
    pub first: &'a str,
    pub second: &'a str,
    pub result: Option<VerdictJson>,
    pub exact: bool,
    pub ignored_rules: Vec<&'static str>,
    pub comment: Option<&'a str>,
    pub moves: Vec<ReviewedMove<'a>>,
    pub lost_at: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewedMove<'a> {
    pub number: usize,
    pub player: Color,
    pub r#move: String,
    pub value: String,
    pub best: String,
    pub best_value: String,
    pub chance: f64,
    pub best_chance: f64,
    #[cfg_attr(feature = "typescript", ts(type = "Mark | null"))]
    pub mark: Option<&'static str>,
    pub changed_result: bool,
    pub refutation: Vec<String>,
    pub comment: Option<&'a str>,
}

/// The data of the page that `raion review --html` writes.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewPage<'a> {
    pub review: ReviewJson<'a>,
    pub title: &'static str,
    pub result: String,
    pub method: String,
    pub summary: String,
    pub rules: RulesJson,
    /// The start, then one after each move.
    #[cfg_attr(feature = "typescript", ts(type = "[Frame, ...Frame[]]"))]
    pub frames: Vec<Frame>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    #[serde(rename = "scene")]
    pub view: View,
    pub caption: String,
    pub advice: String,
    pub played: Option<MoveJson>,
    /// A move of the position before `played`.
    pub better: Option<MoveJson>,
    /// From -1, lost for the first player, to 1.
    pub height: f64,
    /// After a marked move, one for each of the first moves of the line that punishes it.
    pub refutation: Vec<Frame>,
}
