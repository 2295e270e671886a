//! USI, the main dialect.

pub(super) mod command;
pub(super) mod reply;

use super::{Dialect, Outbox};
use crate::notation::LineError;
use crate::session::Event;

pub struct Usi;

impl Dialect for Usi {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        outbox.requests.extend(line.map_or_else(command::salvage, command::parse));
    }

    fn write(&mut self, event: Event, outbox: &mut Outbox) {
        outbox.lines.extend(reply::render(event));
    }
}
