//! How a section inherits from its parents.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::draft::Draft;
use super::ini::{self, Section};
use super::{Cause, DefinitionError};
use crate::variant::{Source, Variant};

/// A longer line of parents is more likely a slip than a game.
const MAX_ANCESTORS: usize = 32;

pub static BUILT_IN: LazyLock<Vec<Section<'static>>> = LazyLock::new(|| {
    let mut sections = ini::parse(include_str!("games.ini")).expect("the built-in games are whole");
    sections.iter_mut().for_each(|section| section.is_built_in = true);
    sections
});

/// The sections whose names a user's file cannot take. The list is closed: files may already have
/// the name of any other built-in game, which therefore gives way to them.
const RESERVED: [&str; 13] = [
    "_shogi",
    "dobutsu",
    "twelvejanggi",
    "gorogoro",
    "gorogoroplus",
    "shogi",
    "minishogi",
    "kyotoshogi",
    "judkins",
    "micro",
    "torishogi",
    "euroshogi",
    "checkshogi",
];

/// Whether `name` always means a built-in game.
pub fn is_reserved(name: &str) -> bool {
    let name = without_alias(name);
    RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
}

/// The sections of a file. Each parent is worked out once, however many children it has.
pub struct Lineages<'a> {
    file: &'a [Section<'a>],
    parents: HashMap<*const Section<'a>, Drafted<'a>>,
}

/// What a section and its parents come to, and their text.
type Drafted<'a> = Result<(Draft<'a>, Arc<Source>), DefinitionError>;

impl<'a> Lineages<'a> {
    pub fn of(file: &'a [Section<'a>]) -> Self {
        Self { file, parents: HashMap::new() }
    }

    /// What `section` comes to, with all that it inherits.
    pub fn resolve(&mut self, section: &'a Section<'a>) -> Drafted<'a> {
        let lineage = lineage(self.file, section)?;
        self.draft(section, &lineage[..lineage.len() - 1])
    }

    /// `ancestors` end with the parent.
    fn draft(&mut self, section: &'a Section<'a>, ancestors: &[&'a Section<'a>]) -> Drafted<'a> {
        let (mut draft, inherited) = match ancestors {
            [] => (Draft::new(), None),
            [earlier @ .., parent] => {
                let (draft, source) = self.parent(parent, earlier)?;
                // A user's text names its built-in parent, and need not hold it.
                (draft, Some(source).filter(|_| parent.is_built_in == section.is_built_in))
            }
        };
        draft.apply(section)?;
        Ok((draft, Arc::new(Source::new(inherited, section.to_string()))))
    }

    fn parent(&mut self, parent: &'a Section<'a>, ancestors: &[&'a Section<'a>]) -> Drafted<'a> {
        let key = std::ptr::from_ref(parent);
        if !self.parents.contains_key(&key) {
            let drafted = self.draft(parent, ancestors);
            self.parents.insert(key, drafted);
        }
        self.parents[&key].clone()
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
        let canonical = if child.is_built_in { name } else { without_alias(name) };
        let built_in = |name: &str| BUILT_IN.iter().find(|other| other.is_named(name));
        let parent = (own.filter(|_| child.is_built_in || !is_reserved(name)))
            .or_else(|| built_in(canonical))
            .or_else(|| built_in(&format!("_{name}")))
            .or(Some(child).filter(|child| child.is_named(name)));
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

fn without_alias(name: &str) -> &str {
    Variant::NAMED.into_iter().find(|game| game.is_named(name)).map_or(name, |game| game.name())
}
