//! The games of a user's files.

use std::sync::Arc;

use super::draft::Draft;
use super::ini::{self, Section};
use super::lineage::{Lineages, is_reserved};
use super::{Cause, DefinitionError, translate, twin};
use crate::types::PieceKind;
use crate::variant::{Defined, Definition, PieceNames, Source, Variant};

/// What one section of a file comes to.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub game: Result<Variant, DefinitionError>,
}

/// Each section of a user's files, which may inherit from one another. A fault in one section
/// leaves the others alone. A fault in a whole file comes with that file's index.
///
/// A game is kept only once `check_start` has passed it.
pub fn read(
    texts: &[impl AsRef<str>],
    check_start: fn(&Definition) -> Result<(), Cause>,
) -> Result<Vec<Entry>, (usize, DefinitionError)> {
    let mut sections = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        sections.extend(ini::parse(text.as_ref()).map_err(|fault| (index, fault))?);
    }
    let mut lineages = Lineages::of(&sections);
    let mut game = |section| {
        let (draft, source) = lineages.resolve(section)?;
        let refuse = |cause| Err(section.place().fault(cause));
        let first = sections.iter().find(|other| other.is_named(section.name)).unwrap_or(section);
        match (section.name.parse::<Variant>(), Defined::find(&source)) {
            (Ok(built_in), _) if restates(&define(&draft)?, built_in) => Ok(built_in),
            (Ok(_), _) if is_reserved(section.name) => refuse(Cause::BuiltIn),
            _ if !std::ptr::eq(first, section) => refuse(Cause::DefinedTwice(first.line)),
            (_, Some(known)) => Ok(Variant::Defined(known)),
            (_, None) => {
                let definition = define(&draft)?;
                check_start(&definition).map_err(|it| draft.place_of("startFen").fault(it))?;
                Ok(Variant::Defined(Defined::keep(source, definition)))
            }
        }
    };
    let mut entries = Vec::new();
    for section @ Section { name, .. } in &sections {
        let game = game(section).map_err(|fault| fault.in_game(name));
        entries.push(Entry { name: (*name).into(), game });
    }
    Ok(entries)
}

/// The game of the last section of `text`, whose start is not checked. Nothing is kept.
pub(super) fn last_game(text: &str) -> Option<(Arc<Source>, Definition)> {
    let sections = ini::parse(text).ok()?;
    let last = sections.last().filter(|section| !is_reserved(section.name))?;
    let (draft, source) = Lineages::of(&sections).resolve(last).ok()?;
    Some((source, define(&draft).ok()?))
}

/// Whether `built_in` can stand for `game`, also in records that name its pieces.
fn restates(game: &Definition, built_in: Variant) -> bool {
    let is_known = |(kind, piece): (PieceKind, &PieceNames)| {
        let known = || built_in.names().get(kind).into_iter().flat_map(PieceNames::japanese);
        piece.japanese().all(|name| known().any(|other| other == name))
    };
    twin::is_same_game(game, built_in.as_ref())
        && (is_reserved(built_in.name()) || game.names.pieces().all(is_known))
}

fn define(draft: &Draft) -> Result<Definition, DefinitionError> {
    Ok(twin::paired(translate::definition(draft)?, draft))
}
