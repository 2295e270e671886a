//! The loop over stdin and stdout. A reader thread feeds it, and it alone writes.

mod transcript;

use std::io::{self, BufWriter, Read, Write};
use std::thread;

use crossbeam_channel::{Receiver, never, select};

use crate::notation::{LineError, Lines};
use crate::protocol::{Dialect, Outbox, Undecided};
use crate::session::{Event, Session};
use crate::variant::Variant;
use transcript::Transcript;

type Input = Result<String, LineError>;

/// Serves one client until it quits, its input ends and is answered, or it stops reading.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    variant: Option<Variant>,
) -> io::Result<()> {
    let lines = spawn_reader(input)?;
    let mut server = Server {
        session: Session::new(variant),
        dialect: Undecided::new(variant),
        transcript: Transcript::default(),
        output: BufWriter::new(output),
    };
    let result = server.run(&lines);
    server.session.close();
    result
}

/// The channel is short, so a client that floods us fills its own pipe and not our memory.
fn spawn_reader(input: impl Read + Send + 'static) -> io::Result<Receiver<Input>> {
    let (sender, lines) = crossbeam_channel::bounded(2);
    let is_blank = |line: &Input| line.as_ref().is_ok_and(String::is_empty);
    let read = move || {
        Lines::new(input).filter(|line| !is_blank(line)).try_for_each(|line| sender.send(line))
    };
    thread::Builder::new().name("reader".into()).spawn(read)?;
    Ok(lines)
}

struct Server<W: Write> {
    session: Session,
    dialect: Undecided,
    transcript: Transcript,
    output: BufWriter<W>,
}

impl<W: Write> Server<W> {
    fn run(&mut self, lines: &Receiver<Input>) -> io::Result<()> {
        let no_lines = never();
        while !self.session.is_over() {
            let mut outbox = Outbox::default();
            let updates = self.session.updates();
            let wants_input = self.session.wants_input() && self.dialect.wants_input();
            select! {
                recv(if wants_input { lines } else { &no_lines }) -> line => match line {
                    Ok(line) => self.read(&line, &mut outbox),
                    Err(_) => self.session.end_input(),
                },
                recv(updates) -> update => update.into_iter().for_each(|update| self.session.update(update)),
            }
            self.deliver(outbox)?;
            // A burst of updates goes out in one write.
            if self.session.updates().is_empty() {
                self.output.flush()?;
            }
        }
        self.output.flush()
    }

    fn read(&mut self, line: &Input, outbox: &mut Outbox) {
        self.record('>', line.as_deref().unwrap_or_else(LineError::head), outbox);
        self.dialect.read(line.as_deref(), outbox);
    }

    /// Carries requests to the session and events to the client until neither has more.
    fn deliver(&mut self, mut outbox: Outbox) -> io::Result<()> {
        loop {
            while !outbox.lines.is_empty() {
                for line in std::mem::take(&mut outbox.lines) {
                    // A path or a system's message could hold a line break.
                    let line = line.replace(char::is_control, " ");
                    writeln!(self.output, "{line}")?;
                    self.record('<', &line, &mut outbox);
                }
            }
            outbox.requests.drain(..).for_each(|request| self.session.submit(request));
            match self.session.next_event() {
                Some(Event::LogTo(path)) => {
                    if let Err(error) = self.transcript.redirect(path.as_deref()) {
                        self.dialect.write(Event::Fault(error.to_string()), &mut outbox);
                    }
                }
                Some(event) => self.dialect.write(event, &mut outbox),
                None => return Ok(()),
            }
        }
    }

    fn record(&mut self, direction: char, line: &str, outbox: &mut Outbox) {
        if let Err(error) = self.transcript.record(direction, line) {
            self.dialect.write(Event::Fault(error.to_string()), outbox);
        }
    }
}
