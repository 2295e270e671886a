//! What Raion adds to KIF, in comment lines that other programs pass over.

use crate::notation::Variants;
use crate::notation::record::error::{Fault, RecordError};
use crate::notation::record::text::{self, numbered_lines};
use crate::position::Game;
use crate::types::{ByColor, Color};
use crate::variant::Variant;
use crate::variant::placement::Placement;

/// Version 1 has adjudications, and the names of the games that no other program records.
/// Version 2 has the two lines below, and is written only with them.
const FORMAT_LINE: &str = "# Raion record format";
const LATEST_FORMAT: u32 = 2;
/// Before each line of a user's definition.
const RULES_LINE: &str = "# Raion rules:";
const CHECKS_LINE: &str = "# Raion checks left:";

#[derive(Default)]
pub struct Additions {
    /// Each line has the number that it has in the record, so that a fault can be found.
    definition: String,
    /// At the start, where they are not the game's own.
    pub checks_left: Option<ByColor<u8>>,
}

impl Additions {
    pub fn read(text: &str) -> Result<Self, RecordError> {
        let (mut additions, mut last_line) = (Self::default(), 1);
        for (line, raw) in numbered_lines(text) {
            if let Some(format) = raw.strip_prefix(FORMAT_LINE).map(str::trim) {
                if !format.parse().is_ok_and(|format: u32| format <= LATEST_FORMAT) {
                    return Err(Fault::LaterFormat(format.into()).at(line));
                }
            } else if let Some(rule) = raw.strip_prefix(RULES_LINE) {
                additions.definition.extend([&"\n".repeat(line - last_line), rule]);
                last_line = line;
            } else if let Some(left) = raw.strip_prefix(CHECKS_LINE).map(str::trim) {
                let fault = || Fault::BadChecks(left.into()).at(line);
                additions.checks_left = Some(Placement::checks_left(left).ok_or_else(fault)?);
            }
        }
        Ok(additions)
    }

    /// The user's game, which is the last section after its parents.
    pub fn game(&self) -> Result<Option<Variant>, RecordError> {
        Ok(Variants::parse(&self.definition)?.sections().last().transpose()?)
    }
}

pub fn write(game: &Game) -> Vec<String> {
    let rule = |line: &str| {
        let parts: Vec<_> = line.split('\t').map(text::one_line).collect();
        format!("{RULES_LINE} {}", parts.join("\t"))
    };
    let mut lines: Vec<_> =
        game.variant().users_definition().unwrap_or("").lines().map(rule).collect();
    let usual = Game::new(game.variant()).setup().checks_left;
    if let Some(left) = game.start_setup().checks_left.filter(|&left| Some(left) != usual) {
        lines.push(format!("{CHECKS_LINE} {}+{}", left[Color::First], left[Color::Second]));
    }
    let format = if lines.is_empty() { 1 } else { LATEST_FORMAT };
    lines.insert(0, format!("{FORMAT_LINE} {format}"));
    lines
}
