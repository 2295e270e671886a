//! Games as Fairy-Stockfish's `variants.ini` defines them.
//!
//! A file is split into [`Section`](ini::Section)s. A game's sections, from its furthest parent on, are applied
//! to one [`Draft`](draft::Draft), and that is turned into [`Rules`](super::Rules).

mod draft;
mod error;
mod ini;
mod keys;
mod lineage;
mod pieces;
pub mod stored;
mod translate;
mod twin;
mod values;
mod worth;

pub use self::error::{Cause, DefinitionError, Place};
pub use self::ini::MAX_BYTES;
use self::lineage::{BUILT_IN, Lineages};
use super::Variant;

/// What one section of a file comes to.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// Its start position has still to be held against its rules.
    pub game: Result<Variant, DefinitionError>,
    /// Whom to blame for the start position.
    pub start: Place,
}

/// The built-in games that are not compiled in.
pub(super) fn built_in() -> Vec<Variant> {
    let is_compiled = |name| Variant::COMPILED.iter().any(|game| game.is_named(name));
    let sections = BUILT_IN.iter().filter(|it| !it.is_abstract() && !is_compiled(it.name));
    let mut lineages = Lineages::of(&BUILT_IN);
    sections.map(|section| lineages.define(section).0.expect("it is a sound game")).collect()
}

/// Each section of a user's files, which may inherit from one another. A fault in one section
/// leaves the others alone. A fault in a whole file comes with that file's index.
pub fn read(texts: &[impl AsRef<str>]) -> Result<Vec<Entry>, (usize, DefinitionError)> {
    let mut sections = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        sections.extend(ini::parse(text.as_ref()).map_err(|fault| (index, fault))?);
    }
    let mut lineages = Lineages::of(&sections);
    let entry = |section| {
        let (game, start) = lineages.define(section);
        let first = sections.iter().find(|other| other.is_named(section.name));
        let game = match (section.name.parse::<Variant>(), first) {
            (Ok(built_in), _) => game.and_then(|game| {
                let is_same = twin::is_same_game(game.rules(), built_in.rules());
                is_same.then_some(built_in).ok_or_else(|| section.place().fault(Cause::BuiltIn))
            }),
            (_, Some(first)) if !std::ptr::eq(first, section) => {
                Err(section.place().fault(Cause::DefinedTwice(first.line)))
            }
            _ => game,
        };
        let game = game.map_err(|fault| fault.in_game(section.name));
        Entry { name: section.name.into(), game, start }
    };
    Ok(sections.iter().map(entry).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sections_of_the_compiled_games_say_what_their_constants_do() {
        for game in Variant::COMPILED {
            let section = BUILT_IN.iter().find(|section| section.is_named(game.name())).unwrap();
            let defined = Lineages::of(&BUILT_IN).define(section).0.unwrap();
            assert_eq!(defined.played_as(), game);
            assert!(twin::is_same_game(defined.rules(), game.rules()), "{game}");
        }
    }
}
