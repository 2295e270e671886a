//! UCI, as Fairy-Stockfish speaks it for these games. What it has in common with USI is left to USI.

mod command;
mod reply;

use super::game_options::GameOptions;
use super::western::{NO_DECLARATION, set_option};
use super::{Catalog, Dialect, Outbox};
use crate::notation::LineError;
use crate::session::Event;

/// UCI has no word for a declaration or a resignation, so these options keep these values.
const FIXED_OPTIONS: [(&str, &str); 2] = [NO_DECLARATION, ("ResignValue", "0")];

pub struct Uci {
    games: GameOptions,
}

impl Uci {
    pub fn new(catalog: Catalog, outbox: &mut Outbox) -> Self {
        let games = GameOptions::uci(catalog, &mut outbox.requests);
        outbox.requests.extend(FIXED_OPTIONS.map(set_option));
        Self { games }
    }
}

impl Dialect for Uci {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        outbox.requests.extend(self.games.read(line).unwrap_or_else(|| match line {
            Ok(line) => self.parse(line),
            Err(error) => self.salvage(error),
        }));
    }

    fn write(&mut self, event: Event, outbox: &mut Outbox) {
        outbox.lines.extend(self.render(event));
    }

    fn is_loading(&self) -> bool {
        self.games.is_loading()
    }

    fn catalog(&self) -> &Catalog {
        &self.games.catalog
    }
}
