//! Games as Fairy-Stockfish's `variants.ini` defines them.
//!
//! A file is split into [`Section`]s. A game's sections, from its furthest parent on, are applied
//! to one [`Draft`], and that is turned into [`Rules`](super::Rules).

mod draft;
mod error;
mod ini;
mod keys;
mod pieces;
mod translate;
mod twin;
mod values;
mod worth;

use std::sync::LazyLock;

use self::draft::Draft;
pub use self::error::{Cause, DefinitionError, Place};
pub use self::ini::MAX_BYTES;
use self::ini::Section;
use super::{Defined, Variant};

/// A longer line of parents is more likely a slip than a game.
const MAX_ANCESTORS: usize = 32;

static BUILT_IN: LazyLock<Vec<Section<'static>>> = LazyLock::new(|| {
    let mut sections = ini::parse(include_str!("games.ini")).expect("the built-in games are whole");
    sections.iter_mut().for_each(|section| section.is_built_in = true);
    sections
});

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
    sections.map(|section| define(&BUILT_IN, section).0.expect("it is a sound game")).collect()
}

/// Each section of a user's files, which may inherit from one another. A fault in one section
/// leaves the others alone. A fault in a whole file comes with that file's index.
pub fn read(texts: &[impl AsRef<str>]) -> Result<Vec<Entry>, (usize, DefinitionError)> {
    let mut sections = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        sections.extend(ini::parse(text.as_ref()).map_err(|fault| (index, fault))?);
    }
    let entry = |section: &Section| {
        let (game, start) = define(&sections, section);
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

fn define(file: &[Section], section: &Section) -> (Result<Variant, DefinitionError>, Place) {
    let drafted = lineage(file, section).and_then(|lineage| {
        let own = lineage.iter().filter(|it| !it.is_built_in || section.is_built_in);
        Ok((Draft::of(&lineage)?, own.map(ToString::to_string).collect::<String>()))
    });
    match drafted {
        Ok((draft, text)) => {
            let defined = Defined::of_text(&text, || translate::rules(&draft));
            (defined.map(Variant::Defined), draft.place_of("startFen"))
        }
        Err(fault) => (Err(fault), section.place()),
    }
}

/// A section and its parents, the furthest first.
fn lineage<'a>(
    file: &'a [Section<'a>],
    section: &'a Section<'a>,
) -> Result<Vec<&'a Section<'a>>, DefinitionError> {
    let mut lineage = vec![section];
    while let Some(name) = lineage[0].parent {
        let child = lineage[0];
        let own = file.iter().find(|other| other.is_named(name) && !std::ptr::eq(*other, child));
        let built_in = BUILT_IN.iter().find(|other| other.is_named(canonical(name)));
        let parent = built_in.or(own).or(Some(child).filter(|child| child.is_named(name)));
        let parent = parent.ok_or_else(|| child.place().fault(Cause::NoParent(name.into())))?;
        if lineage.iter().any(|&known| std::ptr::eq(known, parent)) {
            let names = lineage.iter().rev().chain([&parent]).map(|section| section.name);
            return Err(section.place().fault(Cause::Cycle(names.collect::<Vec<_>>().join(", "))));
        }
        if lineage.len() > MAX_ANCESTORS {
            return Err(section.place().fault(Cause::TooMany(MAX_ANCESTORS, "parents")));
        }
        lineage.insert(0, parent);
    }
    Ok(lineage)
}

fn canonical(name: &str) -> &str {
    Variant::COMPILED.into_iter().find(|game| game.is_named(name)).map_or(name, |game| game.name())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sections_of_the_compiled_games_say_what_their_constants_do() {
        for game in Variant::COMPILED {
            let section = BUILT_IN.iter().find(|section| section.is_named(game.name())).unwrap();
            let defined = define(&BUILT_IN, section).0.unwrap();
            assert_eq!(defined.played_as(), game);
            assert!(twin::is_same_game(defined.rules(), game.rules()), "{game}");
        }
    }
}
