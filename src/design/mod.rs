//! What a game's designer wants to know: its solution if it has one, and how it plays.
//!
//! A [`Report`] holds the facts, which are its JSON too. `view` words and draws them.

mod arrangements;
mod games;
mod logistic;
mod self_play;
mod solution;
mod value;
mod view;
mod worth;

use serde::Serialize;

pub use self_play::{Plan, SelfPlay};
pub use solution::{Positions, Solution};
pub use value::Value;
pub use view::is_page_of;

use crate::notation::stored_game;
use crate::position::Game;
use crate::storage::Label;
use crate::tablebase::ignored_rules;
use crate::variant::Variant;

const VERSION: u64 = 1;

/// A part of a report, or why it is missing.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Part<T> {
    Found(T),
    Missing { missing: String },
}

impl<T> Part<T> {
    pub fn missing(reason: impl ToString) -> Self {
        Self::Missing { missing: reason.to_string() }
    }
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten, with = "stored_game")]
    variant: Variant,
    title: &'static str,
    start: String,
    /// Those that the exact parts leave out.
    ignored_rules: Vec<&'static str>,
    solution: Part<Solution>,
    self_play: Option<SelfPlay>,
}

impl Report {
    pub fn new(variant: Variant, solution: Part<Solution>, self_play: Option<SelfPlay>) -> Self {
        Self {
            label: Label::new("raion-design", VERSION),
            variant,
            title: &variant.names().title,
            start: Game::new(variant).sfen(),
            ignored_rules: ignored_rules(variant),
            solution,
            self_play,
        }
    }

    /// One line, with no time or path in it, so that equal runs give equal lines.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }
}
