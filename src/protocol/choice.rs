//! The first command picks the dialect.

use super::uci::Uci;
use super::usi::Usi;
use super::xboard::XBoard;
use super::{Catalog, Dialect, Outbox, split_word};
use crate::notation::LineError;
use crate::session::Event;

/// Whichever dialect the client turns out to speak: USI, unless it begins with another's greeting.
pub struct Undecided {
    catalog: Catalog,
    dialect: Box<dyn Dialect>,
    has_chosen: bool,
}

impl Undecided {
    pub fn new(catalog: Catalog) -> Self {
        Self { dialect: Box::new(Usi::new(catalog.clone())), catalog, has_chosen: false }
    }
}

impl Dialect for Undecided {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        if let (false, Ok(line)) = (self.has_chosen, line) {
            self.has_chosen = true;
            match split_word(line).0 {
                "uci" => self.dialect = Box::new(Uci::new(self.catalog.clone(), outbox)),
                "xboard" | "protover" => {
                    self.dialect = Box::new(XBoard::new(self.catalog.clone(), outbox))
                }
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

    #[cfg(feature = "web")]
    fn catalog(&self) -> &Catalog {
        self.dialect.catalog()
    }
}
