//! A definition inside a record, a results file or a self-play game. Its last section is the game.
//!
//! There it is under version 1 of the rules unless its last line says otherwise, since those that
//! were stored under that version name none.

use std::sync::Arc;

use super::file::last_game;
use crate::variant::{Definition, Source, Variant};

const VERSION_1: &str = "rulesVersion = 1";
const VERSION_2: &str = "rulesVersion = 2";

/// `None` for one of [`Variant::NAMED`].
pub fn write(game: Variant) -> Option<String> {
    let text = game.definition()?;
    let needs_version = game.in_version_1().is_some() || text.trim_end().ends_with(VERSION_2);
    Some(if needs_version { format!("{text}{VERSION_2}\n") } else { text.into() })
}

/// The text that defines today the game that `stored` did.
pub fn read(stored: &str) -> String {
    stored.trim_end().strip_suffix(VERSION_2).map_or_else(|| migrate(stored), String::from)
}

/// The game that `text` defined under version 1, if that is another than today.
pub(in crate::variant) fn in_version_1(text: &str) -> Option<(Arc<Source>, Definition)> {
    let then = last_game(&with_version_1(text))?;
    last_game(text).is_none_or(|(_, now)| now.rules != then.1.rules).then_some(then)
}

/// Names version 1 only where that makes a difference.
fn migrate(text: &str) -> String {
    let differs = !text.is_empty() && in_version_1(text).is_some();
    if differs { with_version_1(text) } else { text.into() }
}

fn with_version_1(text: &str) -> String {
    format!("{text}\n{VERSION_1}\n")
}
