//! Version 2 of XBoard's protocol.
//!
//! Commands are carried out in order. While the engine thinks about its move they wait, since
//! they may depend on that move; but a waiting `?` hastens it, and a waiting `force` calls it off.

mod board;
mod clock;
mod command;
mod controller;
mod draw;
mod layout;
mod referee;
mod reply;

use std::collections::VecDeque;

use super::western::{NO_DECLARATION, set_option};
use super::{Catalog, Dialect, Outbox};
use crate::notation::LineError;
use crate::session::{Event, Request};
use command::Command;
use controller::Controller;

/// Once so much has had to wait, no more is read until it is done.
const CAPACITY_BYTES: usize = 1 << 20;

pub struct XBoard {
    controller: Controller,
    waiting: VecDeque<Command>,
    waiting_bytes: usize,
}

impl XBoard {
    pub fn new(catalog: Catalog, outbox: &mut Outbox) -> Self {
        let controller = Controller::new(catalog, outbox);
        outbox.requests.push(set_option(NO_DECLARATION));
        Self { controller, waiting: VecDeque::new(), waiting_bytes: 0 }
    }

    /// Carries out every command that need not wait.
    fn proceed(&mut self, outbox: &mut Outbox) {
        loop {
            if self.controller.owes_answer() && self.waiting.iter().any(Command::interrupts) {
                self.controller.abandon_search(outbox);
            } else if self.controller.owes_answer() {
                let is_hurried = self.waiting.contains(&Command::MoveNow);
                return outbox.requests.extend(is_hurried.then_some(Request::Stop));
            }
            let Some(command) = self.waiting.pop_front() else { break };
            self.controller.execute(command, outbox);
        }
        self.waiting_bytes = 0;
        self.controller.ponder(outbox);
    }
}

impl Dialect for XBoard {
    fn read(&mut self, line: Result<&str, &LineError>, outbox: &mut Outbox) {
        match line.map(Command::parse) {
            Ok(Command::Post(posts)) => self.controller.posts = posts,
            Ok(command) => self.waiting.push_back(command),
            Err(error) => self.waiting.extend(Command::salvage(error)),
        }
        self.waiting_bytes += size_of::<Command>() + line.map_or(0, str::len);
        self.proceed(outbox);
    }

    fn write(&mut self, event: Event, outbox: &mut Outbox) {
        match event {
            Event::Identity(settings) => {
                outbox.lines.extend(reply::features(settings, &self.controller.catalog));
            }
            Event::Progress(report, _) => self.controller.on_progress(report, outbox),
            Event::Decided { decision, ponder, .. } => {
                self.controller.on_decision(decision, ponder, outbox);
                self.proceed(outbox);
            }
            Event::Text(line) => outbox.lines.push(line),
            Event::Note(text) => outbox.lines.push(format!("# {text}")),
            Event::Fault(text) => outbox.lines.push(format!("tellusererror {text}")),
            _ => {}
        }
    }

    fn wants_input(&self) -> bool {
        self.waiting_bytes < CAPACITY_BYTES
    }

    fn catalog(&self) -> &Catalog {
        &self.controller.catalog
    }
}
