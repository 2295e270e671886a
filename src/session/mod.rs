//! The state machine between a client and the engine: requests in, events out, no I/O.
//!
//! Requests are served in order. While a job runs, `Stop`, `PonderHit`, `IsReady` and `Quit` go
//! ahead of the others, which wait for a bounded job to end and stop an unbounded one.

mod activity;
mod backlog;
mod current_game;
mod cute_chess;
mod lishogi;
mod message;
mod options;
mod questions;
mod start;

use std::collections::VecDeque;
use std::sync::Arc;

use crossbeam_channel::Receiver;

pub use message::{Event, Go, Notation, Refusal, Request, Search, Status};

use crate::engine::tables::Notice;
use crate::engine::{Engine, Update};
use crate::host::Host;
use crate::search::Clock;
use crate::types::{ByColor, Color};
use crate::variant::Variant;
use activity::{Activity, Phase};
use backlog::Backlog;
use current_game::CurrentGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Input {
    Open,
    Ended,
    Quit,
}

pub struct Session {
    engine: Engine,
    current: CurrentGame,
    backlog: Backlog,
    activity: Option<Activity>,
    input: Input,
    events: VecDeque<Event>,
}

impl Session {
    /// Without a `variant`, the positions choose the game.
    pub fn new(host: Arc<dyn Host>, variant: Option<Variant>) -> Self {
        Self {
            engine: Engine::with_host(host),
            current: CurrentGame::new(variant),
            backlog: Backlog::default(),
            activity: None,
            input: Input::Open,
            events: VecDeque::new(),
        }
    }

    #[cfg(feature = "web")]
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn submit(&mut self, request: Request) {
        match request {
            Request::Stop => self.stop_all(),
            Request::Quit => {
                self.input = Input::Quit;
                self.stop_all();
            }
            // It belongs to the latest `Go`, so it must wait if that does.
            Request::PonderHit(clocks) if !self.backlog.has_go() => self.ponder_hit(clocks),
            Request::IsReady if self.phase() == Some(Phase::Bounded) => {
                self.events.push_back(Event::Ready)
            }
            request => self.backlog.push(request),
        }
        self.advance();
    }

    /// No more requests will come: bounded jobs are finished, and an unbounded one is stopped.
    pub fn end_input(&mut self) {
        if self.input == Input::Open {
            self.input = Input::Ended;
        }
        self.advance();
    }

    /// Where the running job's updates arrive. Each is to be given to [`Session::update`].
    pub fn updates(&self) -> Receiver<Update> {
        let running = self.activity.as_ref().filter(|activity| activity.held.is_none());
        running.map_or_else(crossbeam_channel::never, |activity| activity.job.updates.clone())
    }

    /// Whether a job has yet to send its answer.
    pub fn is_working(&self) -> bool {
        self.activity.as_ref().is_some_and(|activity| activity.held.is_none())
    }

    pub fn update(&mut self, update: Update) {
        let Some(activity) = &mut self.activity else { return };
        let notation = activity.notation;
        match update {
            Update::Progress(report) => self.events.push_back(Event::Progress(report, notation)),
            Update::Notice(notice) => self.announce(notice),
            Update::Leaves(mv, count) => {
                self.events.push_back(Event::Leaves(notation.text(mv), notation.geometry(), count));
            }
            Update::Done(answer) => activity.held = Some(answer),
        }
        self.advance();
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn is_open(&self) -> bool {
        self.input == Input::Open
    }

    /// False once input has ended, and while so much waits that the client must wait too.
    pub fn wants_input(&self) -> bool {
        self.is_open() && !self.backlog.is_full()
    }

    /// Whether input has ended and all of it is answered.
    pub fn is_over(&self) -> bool {
        self.input != Input::Open && self.activity.is_none()
    }

    /// At the end of input a table that is being solved is finished and saved, so that short
    /// scripts pay for it once. Any other end is immediate.
    pub fn close(mut self, tell: &mut dyn FnMut(&str)) {
        let is_orderly = self.input == Input::Ended && self.activity.take().is_none();
        if is_orderly { self.engine.tables().finish(tell) } else { self.engine.tables().abandon() }
    }

    /// Does all that can be done without waiting.
    fn advance(&mut self) {
        loop {
            let finished = self.activity.take_if(|activity| activity.may_answer());
            self.events.extend(finished.and_then(Activity::into_answer));
            let Some(phase) = self.phase() else {
                let Some((request, is_stopped)) = self.backlog.pop() else { return };
                self.serve(request, is_stopped);
                continue;
            };
            let may_serve = match self.backlog.front() {
                Some(Request::IsReady | Request::PonderHit(_)) => {
                    phase == Phase::Bounded || phase.is_open_ended()
                }
                Some(
                    Request::Identify
                    | Request::SetOption { .. }
                    | Request::Variant(_)
                    | Request::UnknownGame(_)
                    | Request::Show
                    | Request::Status
                    | Request::Evaluate
                    | Request::Echo(_),
                ) => phase.is_open_ended(),
                _ => false,
            };
            if may_serve && let Some((request, is_stopped)) = self.backlog.pop() {
                self.serve(request, is_stopped);
            } else if phase.is_open_ended()
                && (self.backlog.front().is_some() || self.input != Input::Open)
            {
                self.stop();
            } else {
                return;
            }
        }
    }

    fn serve(&mut self, request: Request, is_stopped: bool) {
        match request {
            Request::Identify => self.events.push_back(Event::Identity(Self::settings())),
            Request::IsReady => self.prepare(is_stopped),
            Request::SetOption { name, value } => {
                if let Err(error) = self.set_option(&name, &value) {
                    self.events.push_back(Event::Fault(error.to_string()));
                }
            }
            Request::Variant(variant) => self.current.set_variant(variant),
            Request::UnknownGame(message) => {
                self.current.refuse_game(message.clone());
                self.events.push_back(Event::Fault(message));
            }
            Request::NewGame => self.engine.new_game(),
            Request::Position(text) => {
                self.events.extend(self.current.set_position(text).err().map(Event::Refused))
            }
            Request::Go(go) => self.go(go),
            Request::Bench => self.begin(self.engine.start_bench(), Phase::Bounded, Color::First),
            Request::PonderHit(clocks) => self.ponder_hit(clocks),
            Request::Show => self.show(),
            Request::Status => {
                let status = self.status();
                self.events.push_back(Event::Status(status));
            }
            Request::Evaluate => self.evaluate(),
            Request::Echo(event) => self.events.push_back(event),
            Request::GameOver | Request::Stop | Request::Quit => {}
        }
        if is_stopped {
            self.stop();
        }
    }

    fn phase(&self) -> Option<Phase> {
        self.activity.as_ref().map(|activity| activity.phase)
    }

    /// A stop is meant for everything that was asked before it.
    fn stop_all(&mut self) {
        self.backlog.stop_all();
        self.stop();
    }

    fn stop(&mut self) {
        self.activity.iter_mut().for_each(Activity::stop);
    }

    fn ponder_hit(&mut self, clocks: Option<ByColor<Clock>>) {
        let now = self.engine.host().now();
        self.activity.iter_mut().for_each(|activity| activity.ponder_hit(now, clocks));
    }

    fn announce(&mut self, notice: Notice) {
        self.events.push_back(match notice {
            Notice::Info(text) => Event::Note(text),
            Notice::Fault(text) => Event::Fault(text),
        });
    }
}
