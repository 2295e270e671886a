//! The games of games.ini.

use std::sync::{Arc, LazyLock};

use super::draft::Draft;
use super::ini::{self, Section};
use super::lineage::{BUILT_IN, Lineages};
use super::{translate, twin};
use crate::variant::{Defined, Definition, Source, Variant};

const SOUND: &str = "the built-in games are sound";

static EXTRAS: LazyLock<Vec<Section<'static>>> =
    LazyLock::new(|| ini::parse(include_str!("extras.ini")).expect(SOUND));

/// The file's first games, which are those of [`Variant::NAMED`].
pub fn named() -> Vec<Definition> {
    let games = drafts().take(Variant::NAMED.len());
    games.map(|(draft, _)| translate::definition(&draft).expect(SOUND)).collect()
}

pub fn others() -> Vec<Variant> {
    let define = |(draft, source)| {
        let definition = twin::paired(translate::definition(&draft).expect(SOUND), &draft);
        Variant::Defined(Defined::keep(source, definition))
    };
    drafts().skip(Variant::NAMED.len()).map(define).collect()
}

fn drafts() -> impl Iterator<Item = (Draft<'static>, Arc<Source>)> {
    let mut lineages = Lineages::of(&BUILT_IN);
    BUILT_IN.iter().filter(|section| !section.is_abstract()).map(move |section| {
        let (mut draft, source) = lineages.resolve(section).expect(SOUND);
        add_extras(&mut draft, section.name);
        (draft, source)
    })
}

fn add_extras(draft: &mut Draft, name: &str) {
    if let Some(section) = EXTRAS.iter().find(|section| section.is_named(name)) {
        section.parent.inspect(|parent| add_extras(draft, parent));
        draft.apply_extras(section).expect(SOUND);
    }
}
