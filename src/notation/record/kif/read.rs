//! The games of a file, each under its own rules.

use std::collections::HashSet;

use super::additions::Additions;
use super::header::Header;
use super::names::Vocabulary;
use super::reader::Reader;
use super::{games, guess};
use crate::notation::record::error::{Fault, MAX_SECTIONS, RecordError};
use crate::notation::record::text::Line;
use crate::notation::record::tree::Record;
use crate::variant::Variant;

/// `variant` overrules the game that the text names.
pub fn read(
    text: &str,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    // A definition is kept until the program ends, so a file may bring only so many.
    let (mut definitions, mut sections) = (HashSet::new(), 0);
    games::split(text).into_iter().map(move |lines| {
        let additions = Additions::read(&lines)?;
        let rules: Vec<_> = additions.definition.iter().map(|&(_, rule)| rule).collect();
        let headings = rules.iter().filter(|rule| rule.trim_start().starts_with('[')).count();
        sections += if definitions.insert(rules) { headings } else { 0 };
        if sections > MAX_SECTIONS {
            return Err(Fault::TooManyDefinitions.at(lines[0].0));
        }
        read_game(&lines, &additions, variant)
    })
}

fn read_game(
    lines: &[Line],
    additions: &Additions,
    variant: Option<Variant>,
) -> Result<Record, RecordError> {
    // Rules that are overruled need not be sound.
    let defined = additions.game().or_else(|fault| variant.map(Some).ok_or(fault))?;
    // The same definition, as it was meant when the record was saved, overrules nothing.
    let variant = variant.filter(|given| defined.is_none() || given.in_version_1() != defined);
    let game = variant.or(defined).or_else(|| guess::game(lines.iter().map(|&(_, raw)| raw)));
    let names = Vocabulary::of(game.unwrap_or(Variant::Shogi));
    let mut reader = Reader::new(names, Header::new(defined, additions));
    for &(line, raw) in lines {
        reader.read_line(line, raw).map_err(|fault| fault.at(line))?;
    }
    if let Some(record) = reader.finish(variant, game) {
        return record;
    }
    let is_remark = |raw: &str| raw.starts_with(['#', '＃', '*', '＊', '\'']);
    Err(match lines.iter().min_by_key(|(_, raw)| is_remark(raw)) {
        Some(&(line, raw)) if is_remark(raw) => Fault::NoGame.at(line),
        Some(&(line, raw)) => Fault::UnknownFormat(raw.into()).at(line),
        None => RecordError::Empty,
    })
}
