//! A session in whichever dialect the client speaks: lines in, lines out.

use std::collections::VecDeque;
use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;

use crate::engine::Update;
use crate::host::{self, Host};
use crate::notation::{LineError, Lines, Variants};
use crate::protocol::{Catalog, Dialect, Outbox, Undecided};
use crate::session::{Event, Session};
use crate::variant::Variant;

/// How often a wait looks for a line.
const POLL: Duration = Duration::from_millis(1);

/// The engine as a GUI knows it, without the process: USI, UCI or XBoard, as protocol.md describes
/// them. The first command picks the dialect.
///
/// Under a host without threads a job runs within the call that starts it, where no `stop` can
/// reach it. So a search without a limit, or one that ponders, ends after
/// [`Limits::DEFAULT_NODES`](crate::Limits::DEFAULT_NODES), and keeps its move until it is asked.
///
/// ```
/// let mut engine = raion::Dialogue::new(None);
/// engine.send("setoption name USI_Variant value gorogoro");
/// engine.send("position startpos moves 3d3c\ngo depth 3");
///
/// let lines: Vec<String> = std::iter::from_fn(|| engine.wait_for_line()).collect();
/// assert!(lines[0].starts_with("info depth 1 "));
/// assert!(lines.last().unwrap().starts_with("bestmove "));
/// ```
pub struct Dialogue {
    host: Arc<dyn Host>,
    session: Session,
    dialect: Undecided,
    log: Box<dyn Log>,
    output: VecDeque<String>,
}

/// Where the option `LogFile` keeps the dialogue.
pub trait Log {
    fn redirect(&mut self, path: Option<&Path>) -> Result<(), Box<dyn Error>>;

    /// `direction` is `>` for the client's lines and `<` for ours.
    fn record(&mut self, direction: char, line: &str) -> Result<(), Box<dyn Error>>;
}

/// A program that passes the lines itself can keep them itself.
struct NoLog;

impl Log for NoLog {
    fn redirect(&mut self, path: Option<&Path>) -> Result<(), Box<dyn Error>> {
        path.map_or(Ok(()), |_| Err("LogFile: this program keeps no log".into()))
    }

    fn record(&mut self, _: char, _: &str) -> Result<(), Box<dyn Error>> {
        Ok(())
    }
}

impl Dialogue {
    /// `variant` is the game for a client that names none, as with `raion --variant`.
    pub fn new(variant: Option<Variant>) -> Self {
        Self::with_host(host::for_target(), variant)
    }

    /// An engine that takes its clock, files and threads from `host`.
    pub fn with_host(host: Arc<dyn Host>, variant: Option<Variant>) -> Self {
        Self::with_variants(host, Variants::default(), variant)
    }

    /// An engine that knows a file's games from the start, as with `raion --variant-file`.
    pub fn with_variants(
        host: Arc<dyn Host>,
        variants: Variants,
        variant: Option<Variant>,
    ) -> Self {
        Self {
            session: Session::new(Arc::clone(&host), variant),
            dialect: Undecided::new(Catalog::new(Arc::clone(&host), variants, variant)),
            log: Box::new(NoLog),
            output: VecDeque::new(),
            host,
        }
    }

    /// Takes one or more whole lines from the client. After `quit` they are ignored.
    pub fn send(&mut self, text: &str) {
        for line in Lines::new(text.as_bytes()) {
            self.catch_up();
            if self.session.is_open() && !line.as_ref().is_ok_and(String::is_empty) {
                self.read(&line);
            }
        }
    }

    /// The engine's next line, if it has one ready.
    pub fn next_line(&mut self) -> Option<String> {
        self.catch_up();
        self.output.pop_front()
    }

    /// The engine's next line. `None` once it has nothing to say until the client speaks.
    pub fn wait_for_line(&mut self) -> Option<String> {
        loop {
            match self.next_line() {
                None if self.session.is_working() => self.host.sleep(POLL),
                line => return line,
            }
        }
    }

    /// False once input has ended, and while so many commands wait that the client should too.
    pub fn wants_input(&self) -> bool {
        self.session.wants_input() && self.dialect.wants_input()
    }

    /// No more lines will come: a search with a limit is finished, and any other is stopped.
    pub fn end_input(&mut self) {
        self.session.end_input();
        self.deliver(Outbox::default());
    }

    /// Whether input has ended, or said `quit`, and all of it is answered.
    pub fn is_over(&self) -> bool {
        self.session.is_over() && self.output.is_empty()
    }

    /// After [`Dialogue::end_input`], waits until a table that is being solved has been saved for
    /// the next run. `tell` hears of that wait, and of any fault.
    pub fn close(self, mut tell: impl FnMut(&str)) {
        self.session.close(&mut tell);
    }

    #[cfg(feature = "web")]
    pub(crate) fn engine(&self) -> &crate::Engine {
        self.session.engine()
    }

    /// The games that the client has loaded.
    #[cfg(feature = "web")]
    pub(crate) fn variants(&self) -> &Variants {
        &self.dialect.catalog().variants
    }

    #[cfg(feature = "web")]
    pub(crate) fn is_open(&self) -> bool {
        self.session.is_open()
    }

    pub(crate) fn set_log(&mut self, log: Box<dyn Log>) {
        self.log = log;
    }

    /// For a host that can sleep on a channel. Each is to be given to [`Dialogue::update`].
    pub(crate) fn updates(&self) -> Receiver<Update> {
        self.session.updates()
    }

    pub(crate) fn update(&mut self, update: Update) {
        self.session.update(update);
        self.deliver(Outbox::default());
    }

    pub(crate) fn take_lines(&mut self) -> impl Iterator<Item = String> {
        self.output.drain(..)
    }

    /// Takes a line that is not blank.
    pub(crate) fn read(&mut self, line: &Result<String, LineError>) {
        let mut outbox = Outbox::default();
        self.record('>', line.as_deref().unwrap_or_else(LineError::head), &mut outbox);
        self.dialect.read(line.as_deref(), &mut outbox);
        self.deliver(outbox);
    }

    fn catch_up(&mut self) {
        while let Ok(update) = self.updates().try_recv() {
            self.update(update);
        }
    }

    /// Carries requests to the session and events to the client until neither has more.
    fn deliver(&mut self, mut outbox: Outbox) {
        loop {
            while !outbox.lines.is_empty() {
                for line in std::mem::take(&mut outbox.lines) {
                    // A path or a system's message could hold a line break.
                    let line = line.replace(char::is_control, " ");
                    self.record('<', &line, &mut outbox);
                    self.output.push_back(line);
                }
            }
            outbox.requests.drain(..).for_each(|request| self.session.submit(request));
            match self.session.next_event() {
                Some(Event::LogTo(path)) => {
                    if let Err(error) = self.log.redirect(path.as_deref()) {
                        self.dialect.write(Event::Fault(error.to_string()), &mut outbox);
                    }
                }
                Some(event) => self.dialect.write(event, &mut outbox),
                None => return,
            }
        }
    }

    fn record(&mut self, direction: char, line: &str, outbox: &mut Outbox) {
        if let Err(error) = self.log.record(direction, line) {
            self.dialect.write(Event::Fault(error.to_string()), outbox);
        }
    }
}
