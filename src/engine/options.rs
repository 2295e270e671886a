//! The options that bear on which move is chosen.

use std::time::Duration;

use super::handicap::FULL_SKILL;
use super::opening::NO_BOOK;
use super::perfect::Style;
use super::setting::{Setting, Value};
use crate::eval::Networks;
use crate::position::EnteringKing;
use crate::search::Overrides;

pub const HASH: &str = "USI_Hash";
pub const TABLEBASE: &str = "Tablebase";
pub const EVAL_FILE: &str = "EvalFile";
pub const EVAL_DIR: &str = "EvalDir";
pub const FV_SCALE: &str = "FV_SCALE";
pub const BOOK_DIR: &str = "BookDir";
pub const BOOK_FILE: &str = "BookFile";
/// For those who tune the search. No GUI is told of it.
pub const MARGINS: &str = "Margins";
pub const SKILL_LEVEL: &str = "Skill_Level";
pub const SEED: &str = "Seed";

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
/// In the npm package, `ENGINE_MEMORY` of `src/web/engine/instance.ts`.
const MOST_HASH_MEGABYTES: i64 = if cfg!(feature = "web") { 512 } else { 1 << 20 };

pub fn settings() -> Vec<Setting> {
    vec![
        Setting::spin(HASH, DEFAULT_HASH_MEGABYTES as i64, 1, MOST_HASH_MEGABYTES)
            .or_named(&["Hash"]),
        Setting::check("USI_Ponder", false).or_named(&["Ponder"]),
        Setting::spin("Threads", 1, 1, 256),
        Setting::spin("MultiPV", 1, 1, 600).or_named(&["USI_MultiPV"]),
        Setting::spin("MoveOverhead", 10, 0, 60_000),
        Setting::file(TABLEBASE, "auto"),
        Setting::file(EVAL_FILE, ""),
        Setting::directory(EVAL_DIR),
        Setting::spin(FV_SCALE, Networks::default().scale.into(), 1, 128),
        Setting::check("USI_OwnBook", true).or_named(&["OwnBook"]),
        Setting::directory(BOOK_DIR),
        Setting::file(BOOK_FILE, NO_BOOK),
        Setting::spin("BookMoves", 16, 0, 10_000),
        Setting::spin("BookEvalDiff", 30, 0, 99_999),
        Setting::combo("Style", &["auto", "exact", "tricky"]),
        Setting::spin(SKILL_LEVEL, FULL_SKILL.into(), 0, FULL_SKILL.into()),
        Setting::spin(SEED, 0, 0, i32::MAX.into()),
        Setting::combo("EnteringKingRule", &EnteringKing::NAMED.map(|(name, _)| name)),
        Setting::spin("MaxMovesToDraw", 0, 0, 1_000_000),
        Setting::spin("ResignValue", 0, 0, 100_000),
    ]
}

/// A zero that means "none" to the client is `None` here.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub threads: usize,
    pub line_count: usize,
    pub move_overhead: Duration,
    pub uses_book: bool,
    pub last_book_move: u32,
    pub book_margin: i32,
    /// `None` lets the kind of limit decide.
    pub style: Option<Style>,
    pub skill: u8,
    pub seed: Option<u64>,
    pub entering_king: EnteringKing,
    pub last_move_number: Option<u32>,
    pub resign_below: Option<i32>,
    pub margins: Overrides,
}

impl Options {
    pub fn new() -> Self {
        let mut options = Self::default();
        settings().iter().for_each(|setting| options.set(setting.name, setting.default_value()));
        options
    }

    /// Options that are more than a value, or that only inform us, are not kept here.
    pub fn set(&mut self, name: &str, value: Value) {
        match (name, value) {
            ("Threads", Value::Number(count)) => self.threads = count as usize,
            ("MultiPV", Value::Number(count)) => self.line_count = count as usize,
            ("MoveOverhead", Value::Number(ms)) => {
                self.move_overhead = Duration::from_millis(ms as u64)
            }
            ("USI_OwnBook", Value::Flag(uses_book)) => self.uses_book = uses_book,
            ("BookMoves", Value::Number(last)) => self.last_book_move = last as u32,
            ("BookEvalDiff", Value::Number(margin)) => self.book_margin = margin as i32,
            ("Style", Value::Choice("exact")) => self.style = Some(Style::Exact),
            ("Style", Value::Choice("tricky")) => self.style = Some(Style::Tricky),
            ("Style", _) => self.style = None,
            (SKILL_LEVEL, Value::Number(level)) => self.skill = level as u8,
            (SEED, Value::Number(seed)) => self.seed = (seed > 0).then_some(seed as u64),
            ("EnteringKingRule", Value::Choice(choice)) => {
                let named = EnteringKing::NAMED.into_iter().find(|&(name, _)| name == choice);
                self.entering_king = named.map(|(_, rule)| rule).unwrap_or_default();
            }
            ("MaxMovesToDraw", Value::Number(last)) => {
                self.last_move_number = (last > 0).then_some(last as u32)
            }
            ("ResignValue", Value::Number(deficit)) => {
                self.resign_below = (deficit > 0).then_some(-deficit as i32)
            }
            _ => {}
        }
    }
}
