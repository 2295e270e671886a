//! A definition inside a record, a results file or a self-play game. Its last section is the game.
//!
//! There it is under version 1 of the rules unless its last line says otherwise, since those that
//! were stored under that version name none.

use crate::variant::Variant;

const VERSION_1: &str = "rulesVersion = 1";
const VERSION_2: &str = "rulesVersion = 2";

/// `None` for a game that is compiled in.
pub fn write(game: Variant) -> Option<String> {
    let text = game.definition()?;
    let needs_version = game.in_version_1().is_some() || text.trim_end().ends_with(VERSION_2);
    Some(if needs_version { format!("{text}{VERSION_2}\n") } else { text.into() })
}

/// The text that defines today the game that `stored` did.
pub fn read(stored: &str) -> String {
    stored.trim_end().strip_suffix(VERSION_2).map_or_else(|| migrate(stored), String::from)
}

/// The game that `text` defined under version 1.
pub(in crate::variant) fn in_version_1(text: &str) -> Option<Variant> {
    last_game(&migrate(text))
}

/// Names version 1 only where that makes a difference.
fn migrate(text: &str) -> String {
    let marked = format!("{text}\n{VERSION_1}\n");
    let rules = |text| last_game(text).map(Variant::rules);
    if rules(&marked).is_some_and(|then| rules(text) != Some(then)) { marked } else { text.into() }
}

fn last_game(text: &str) -> Option<Variant> {
    super::read(&[text]).ok()?.pop()?.game.ok()
}
