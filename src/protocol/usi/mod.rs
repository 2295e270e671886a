//! USI, the main dialect.

pub(super) mod command;
pub(super) mod reply;

use super::game_options::GameOptions;
use super::{Catalog, Dialect, Outbox};
use crate::notation::LineError;
use crate::session::Event;

pub struct Usi {
    games: GameOptions,
}

impl Usi {
    pub fn new(catalog: Catalog) -> Self {
        Self { games: GameOptions::usi(catalog) }
    }
}

impl Dialect for Usi {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        let parse = || line.map_or_else(command::salvage, command::parse);
        outbox.requests.extend(self.games.read(line).unwrap_or_else(parse));
    }

    fn write(&mut self, event: Event, outbox: &mut Outbox) {
        outbox.lines.extend(reply::render(match event {
            Event::Identity(settings) => Event::Identity(self.games.settings(settings)),
            event => event,
        }));
    }

    fn is_loading(&self) -> bool {
        self.games.is_loading()
    }

    fn catalog(&self) -> &Catalog {
        &self.games.catalog
    }
}
