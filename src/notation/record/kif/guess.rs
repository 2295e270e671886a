//! The game that a text names or implies, which must be known before its pieces can be read.

use unicode_normalization::UnicodeNormalization;

use super::names::Vocabulary;
use super::{diagram, lines};
use crate::notation::record::starts;
use crate::variant::Variant;

/// More rows and hands than any diagram has.
const MAX_PARTS: usize = 16;

/// The game of the `手合割` line, or else the first that the diagram fits best.
pub fn game<'a>(text: impl Iterator<Item = &'a str>) -> Option<Variant> {
    let (mut name, mut rows, mut hands) = (None, Vec::new(), Vec::new());
    for raw in text.filter(|raw| !lines::is_note(raw)) {
        let plain: String = raw.nfkc().collect();
        match lines::field(&plain) {
            _ if lines::is_heading(&plain) || lines::is_step(&plain) => break,
            (starts::KEY, value) if !value.is_empty() => drop(name.get_or_insert(value.to_owned())),
            _ if rows.len() + hands.len() == MAX_PARTS => {}
            (key, value) if diagram::hand_owner(key).is_some() => hands.push(value.to_owned()),
            _ if plain.starts_with('|') => rows.push(plain),
            _ => {}
        }
    }
    let misfit = |&game: &Variant| {
        let (names, (files, ranks)) = (Vocabulary::of(game), game.size());
        let fits = |row: &&String| {
            diagram::parse_row(row, &names).is_ok_and(|row| row.len() == usize::from(files))
        };
        // A row too many or too few weighs more than a stray piece.
        2 * usize::from(rows.len() != usize::from(ranks))
            + rows.iter().filter(|row| !fits(row)).count()
            + hands.iter().filter(|hand| diagram::parse_hand(hand, &names).is_err()).count()
    };
    let named = name.as_deref().and_then(starts::variant_named);
    named.or_else(|| rows.first().and_then(|_| Variant::built_in().min_by_key(misfit)))
}
