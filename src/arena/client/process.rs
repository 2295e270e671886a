//! An engine's pipes. Each has a thread, so nothing that the engine does can block the referee.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::child::ChildGuard;
use super::reply::{Listener, Reply};
use super::{NoAnswer, Transcript};
use crate::arena::results::Termination;
use crate::arena::settings::EngineConfig;
use crate::notation::{LineError, Lines};

/// How much an engine may print between two commands.
const FLOOD_BYTES: usize = 16 << 20;
const FLOOD_LINES: usize = 100_000;

/// How often a wait looks whether the match or the process has ended.
const POLL: Duration = Duration::from_millis(50);
const QUIT_GRACE: Duration = Duration::from_secs(3);

pub struct Process {
    child: ChildGuard,
    commands: Sender<String>,
    events: Receiver<Event>,
    /// A reply that came after the deadline of the last wait.
    late: Option<Event>,
    output: Arc<OutputState>,
    pub transcript: Transcript,
}

enum Event {
    Reply(Reply, Instant),
    Flooded,
    Closed,
}

/// What the reading threads know of the output since the last command.
#[derive(Default)]
struct OutputState {
    bytes: AtomicUsize,
    lines: AtomicUsize,
    /// The engine does not choose for how long, so its output is no flood, and nobody reads it.
    is_pondering: AtomicBool,
    is_thought_stale: AtomicBool,
    last_stderr_line: Mutex<String>,
}

impl Process {
    pub fn spawn(
        program: &Path,
        config: &EngineConfig,
        transcript: Transcript,
        listener: Box<dyn Listener>,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        command
            .args(&config.args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(dir) = &config.dir {
            command.current_dir(dir);
        }
        let mut child = ChildGuard::spawn(&mut command)?;
        let pipes = &mut child.process;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (pipes.stdin.take(), pipes.stdout.take(), pipes.stderr.take())
        else {
            return Err(io::Error::other("a pipe is missing"));
        };

        let (commands, queue) = crossbeam_channel::unbounded::<String>();
        let (sender, events) = crossbeam_channel::bounded(64);
        let output = Arc::<OutputState>::default();
        let reader = || PipeReader {
            output: output.clone(),
            events: sender.clone(),
            transcript: transcript.clone(),
        };
        let (stdout_reader, stderr_reader) = (reader(), reader());
        let write = move || queue.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || stdout_reader.read_replies(stdout, listener))?;
        thread::Builder::new().spawn(move || stderr_reader.read_stderr(stderr))?;
        Ok(Self { child, commands, events, late: None, output, transcript })
    }

    /// Sends lines in one write, and returns the time. A dead engine shows in the next wait.
    pub fn send(&self, lines: &[&str]) -> Instant {
        lines.iter().for_each(|line| self.transcript.note('<', line));
        let text = lines.iter().flat_map(|&line| [line, "\n"]).collect();
        self.output.bytes.store(0, Relaxed);
        self.output.lines.store(0, Relaxed);
        // Last, so that no reader sees it with the counts of the pondering.
        self.output.is_pondering.store(false, SeqCst);
        let now = Instant::now();
        let _ = self.commands.send(text);
        now
    }

    /// Until the next command.
    pub fn expect_pondering(&self) {
        self.output.is_pondering.store(true, Relaxed);
    }

    /// The next move does not get a score from the lines so far.
    pub fn forget_thought(&self) {
        self.output.is_thought_stale.store(true, Relaxed);
    }

    /// The next reply and when it came, or `None` if there is none by `deadline`.
    pub fn receive(
        &mut self,
        deadline: Instant,
        stop: &AtomicBool,
    ) -> Result<Option<(Reply, Instant)>, NoAnswer> {
        while !stop.load(Relaxed) {
            let next = || self.events.recv_deadline(deadline.min(Instant::now() + POLL));
            match self.late.take().map_or_else(next, Ok) {
                // An engine that keeps talking would never let the channel time out.
                Ok(event @ Event::Reply(_, time)) if time > deadline => {
                    self.late = Some(event);
                    return Ok(None);
                }
                Ok(Event::Reply(reply, time)) => return Ok(Some((reply, time))),
                Ok(Event::Flooded) => {
                    return Err(NoAnswer::fault(Termination::Flood, "printed without end"));
                }
                // A child of the engine can keep the pipe open.
                Err(RecvTimeoutError::Timeout) if self.child.exit_status().is_none() => {
                    if Instant::now() >= deadline {
                        return Ok(None);
                    }
                }
                Ok(Event::Closed) | Err(_) => return Err(self.explain_exit(stop)),
            }
        }
        Err(NoAnswer::Stopped)
    }

    /// Gives the engine a while to exit by itself.
    pub fn quit(self) {
        let deadline = self.send(&["quit"]) + QUIT_GRACE;
        let Self { mut child, commands, events, .. } = self;
        drop(commands);
        while child.exit_status().is_none() && Instant::now() < deadline {
            events.try_iter().for_each(drop);
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The pause lets the exit status and the last words arrive, and so too the signal by which
    /// a job scheduler ends the runner along with its engines.
    fn explain_exit(&mut self, stop: &AtomicBool) -> NoAnswer {
        thread::sleep(POLL);
        if stop.load(Relaxed) {
            return NoAnswer::Stopped;
        }
        let mut detail = match self.child.exit_status() {
            Some(status) => format!("ended with {status}"),
            None => "closed its output".to_owned(),
        };
        let last_line = self.output.last_stderr_line.lock().unwrap_or_else(PoisonError::into_inner);
        if !last_line.is_empty() {
            detail += &format!(", after saying: {last_line}");
        }
        NoAnswer::fault(Termination::Crash, detail)
    }
}

/// A reading thread's end of a [`Process`].
struct PipeReader {
    output: Arc<OutputState>,
    events: Sender<Event>,
    transcript: Transcript,
}

impl PipeReader {
    fn read_replies(self, stdout: impl Read, mut listener: Box<dyn Listener>) {
        self.read_lines(stdout, '>', |line| {
            if self.output.is_thought_stale.swap(false, Relaxed) {
                listener.forget_thought();
            }
            let is_wanted =
                |it: &Reply| it.bears_on_game() || !self.output.is_pondering.load(Relaxed);
            if let Some(reply) = listener.hear(&line).filter(is_wanted) {
                let _ = self.events.send(Event::Reply(reply, Instant::now()));
            }
        });
        let _ = self.events.send(Event::Closed);
    }

    fn read_stderr(self, stderr: impl Read) {
        const MAX_CHARS: usize = 200;
        self.read_lines(stderr, '!', |line| {
            let last = self.output.last_stderr_line.lock();
            *last.unwrap_or_else(PoisonError::into_inner) = line.chars().take(MAX_CHARS).collect();
        });
    }

    /// Reads to the end of the pipe, or of the engine's allowance.
    fn read_lines(&self, pipe: impl Read, mark: char, mut hear: impl FnMut(String)) {
        for line in Lines::new(Metered { pipe, output: &self.output }) {
            let is_pondering = self.output.is_pondering.load(SeqCst);
            let is_within_limit = self.output.lines.fetch_add(1, Relaxed) < FLOOD_LINES;
            // Japanese engines often name themselves in Shift-JIS.
            let (true, Ok(line) | Err(LineError::NotUtf8 { head: line, .. })) =
                (is_pondering || is_within_limit, line)
            else {
                let _ = self.events.send(Event::Flooded);
                return;
            };
            if !line.is_empty() {
                if is_within_limit {
                    self.transcript.note(mark, &line);
                }
                hear(line);
            }
        }
    }
}

/// Fails once too much has been read, even if no line ever ends.
struct Metered<'a, R> {
    pipe: R,
    output: &'a OutputState,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        let is_flood = !self.output.is_pondering.load(SeqCst)
            && self.output.bytes.fetch_add(length, Relaxed) > FLOOD_BYTES;
        if is_flood { Err(io::ErrorKind::QuotaExceeded.into()) } else { Ok(length) }
    }
}
