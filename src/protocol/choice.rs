//! The first command picks the dialect, unless it is a `load`, which USI and UCI share.

use super::uci::Uci;
use super::usi::Usi;
use super::xboard::XBoard;
use super::{Catalog, Dialect, Outbox, split_word};
use crate::notation::LineError;
use crate::session::Event;

/// Whichever dialect the client turns out to speak: USI, unless it begins with another's greeting.
pub struct Undecided {
    dialect: Box<dyn Dialect>,
    has_chosen: bool,
}

impl Undecided {
    pub fn new(catalog: Catalog) -> Self {
        Self { dialect: Box::new(Usi::new(catalog)), has_chosen: false }
    }
}

impl Dialect for Undecided {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        if let (false, false, Ok(line)) = (self.has_chosen, self.dialect.is_loading(), line) {
            let (command, catalog) = (split_word(line).0, self.catalog().clone());
            self.has_chosen = command != "load";
            match command {
                "uci" => self.dialect = Box::new(Uci::new(catalog, outbox)),
                "xboard" | "protover" => self.dialect = Box::new(XBoard::new(catalog, outbox)),
                _ => {}
            }
        }
        self.dialect.read(line, outbox);
    }

    fn write(&mut self, event: Event, outbox: &mut Outbox) {
        self.dialect.write(event, outbox);
    }

    fn wants_input(&self) -> bool {
        self.dialect.wants_input()
    }

    fn catalog(&self) -> &Catalog {
        self.dialect.catalog()
    }
}
