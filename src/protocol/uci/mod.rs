//! UCI, as Fairy-Stockfish speaks it for these games. What it has in common with USI is left to USI.

mod command;
mod reply;

use super::western::{NO_DECLARATION, select_variant, set_option};
use super::{Dialect, Outbox};
use crate::notation::LineError;
use crate::session::Event;
use crate::variant::Variant;

/// UCI has no word for a declaration or a resignation, so these options keep these values.
const FIXED_OPTIONS: [(&str, &str); 2] = [NO_DECLARATION, ("ResignValue", "0")];

pub struct Uci {
    default: Variant,
    /// The game last named. What a square's name means depends on the board's size.
    variant: Variant,
}

impl Uci {
    pub fn new(variant: Variant, outbox: &mut Outbox) -> Self {
        outbox.requests.push(select_variant(variant));
        outbox.requests.extend(FIXED_OPTIONS.map(set_option));
        Self { default: variant, variant }
    }
}

impl Dialect for Uci {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        outbox.requests.extend(match line {
            Ok(line) => self.parse(line),
            Err(error) => self.salvage(error),
        });
    }

    fn write(&mut self, event: Event, outbox: &mut Outbox) {
        outbox.lines.extend(self.render(event));
    }
}
