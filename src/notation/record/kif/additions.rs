//! What Raion adds to KIF, in comment lines that other programs pass over.

use crate::notation::Variants;
use crate::notation::record::error::{Fault, RecordError};
use crate::notation::record::text::{Line, is_padding};
use crate::position::Game;
use crate::types::{ByColor, Color};
use crate::variant::Variant;
use crate::variant::definition::stored;
use crate::variant::placement::Placement;

/// Version 1 has adjudications, and the names of the games that no other program records.
/// Version 2 has the rules and the checks. Version 3 has the halfmove clock.
/// The lowest that holds the game is written.
const FORMAT_LINE: &str = "# Raion record format";
const LATEST_FORMAT: u32 = 3;
/// Before each line of a user's definition.
const RULES_LINE: &str = "# Raion rules:";
const CHECKS_LINE: &str = "# Raion checks left:";
const CLOCK_LINE: &str = "# Raion halfmove clock:";

/// Whether a line is one of the additions.
pub fn is_addition(raw: &str) -> bool {
    [FORMAT_LINE, RULES_LINE, CHECKS_LINE, CLOCK_LINE].iter().any(|start| raw.starts_with(start))
}

#[derive(Default)]
pub struct Additions<'a> {
    pub definition: Vec<Line<'a>>,
    /// At the start, where they are not the game's own.
    pub checks_left: Option<ByColor<u8>>,
    pub quiet_plies: u16,
}

impl<'a> Additions<'a> {
    pub fn read(lines: &[Line<'a>]) -> Result<Self, RecordError> {
        let mut additions = Self::default();
        for &(line, raw) in lines {
            if let Some(format) = raw.strip_prefix(FORMAT_LINE).map(str::trim) {
                if !format.parse().is_ok_and(|format: u32| format <= LATEST_FORMAT) {
                    return Err(Fault::LaterFormat(format.into()).at(line));
                }
            } else if let Some(rule) = raw.strip_prefix(RULES_LINE) {
                additions.definition.push((line, rule));
            } else if let Some(left) = raw.strip_prefix(CHECKS_LINE).map(str::trim) {
                let fault = || Fault::BadChecks(left.into()).at(line);
                additions.checks_left = Some(Placement::checks_left(left).ok_or_else(fault)?);
            } else if let Some(plies) = raw.strip_prefix(CLOCK_LINE).map(str::trim) {
                let fault = |_| Fault::BadClock(plies.into()).at(line);
                additions.quiet_plies = plies.parse().map_err(fault)?;
            }
        }
        Ok(additions)
    }

    /// The user's game, which is the last section after its parents.
    pub fn game(&self) -> Result<Option<Variant>, RecordError> {
        let parse = |text: &str| Ok(Variants::parse(text)?.sections().last().transpose()?);
        let rules: Vec<_> = self.definition.iter().map(|&(_, rule)| rule).collect();
        let text = stored::read(&rules.join("\n"));
        parse(&text).or_else(|_: RecordError| parse(&self.definition_in_place()))
    }

    /// Each line with the number that it has in the record, so that a fault can be found.
    fn definition_in_place(&self) -> String {
        let (mut text, mut last_line) = (String::new(), 1);
        for &(line, rule) in &self.definition {
            text.extend([&"\n".repeat(line - last_line), rule]);
            last_line = line;
        }
        text
    }
}

pub fn write(game: &Game) -> Vec<String> {
    // A definition has no line break within a line, and any other character is part of the game.
    // An empty remark guards a last one that would be taken for padding.
    let rule = |line: &str| {
        format!("{RULES_LINE} {line}{}", if line.ends_with(is_padding) { " #" } else { "" })
    };
    let definition = stored::write(game.variant()).filter(|_| !game.variant().is_built_in());
    let mut lines: Vec<_> = definition.unwrap_or_default().lines().map(rule).collect();
    let usual = Game::new(game.variant()).setup().checks_left;
    if let Some(left) = game.start_setup().checks_left.filter(|&left| Some(left) != usual) {
        lines.push(format!("{CHECKS_LINE} {}+{}", left[Color::First], left[Color::Second]));
    }
    let mut format = if lines.is_empty() { 1 } else { 2 };
    if let plies @ 1.. = game.start_setup().quiet_plies {
        lines.push(format!("{CLOCK_LINE} {plies}"));
        format = 3;
    }
    lines.insert(0, format!("{FORMAT_LINE} {format}"));
    lines
}
