//! Drives the real program, as a GUI or a script would.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

pub const RAION: &str = env!("CARGO_BIN_EXE_raion");

/// Long enough that only a hang exceeds it, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(90);

/// The cache that all tests share, so that each game is solved at most once.
pub fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

pub fn raion() -> Command {
    let mut command = Command::new(RAION);
    command.env("RAION_CACHE", cache());
    command
}

/// The tab-separated fields of each row of a file in `tests/data`.
pub fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    let rows = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    rows.map(|line| line.split('\t').collect())
}

/// The word after `name` in a line such as `info depth 3 nodes 70`.
pub fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != name).nth(1)
}

/// A running engine.
pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Receiver<String>,
}

impl Process {
    pub fn start() -> Self {
        Self::spawn(&mut raion())
    }

    /// A USI engine that searches on 3x4 too.
    pub fn without_table() -> Self {
        let mut engine = Self::start();
        engine.send("setoption name Tablebase value off");
        engine
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, stdout) = crossbeam_channel::unbounded();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
        Self { stdin: child.stdin.take(), child, stdout }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines.
    pub fn send(&mut self, text: &str) -> &mut Self {
        self.send_bytes(format!("{text}\n").as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
        self
    }

    /// The next line, or `None` at the end of the output.
    pub fn next_line(&mut self) -> Option<String> {
        let line = self.stdout.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.next_line();
            lines.push(line.unwrap_or_else(|| panic!("no {prefix:?} in {lines:#?}")));
        }
        lines
    }

    /// The first line that starts with `prefix`.
    pub fn expect(&mut self, prefix: &str) -> String {
        self.until(prefix).pop().unwrap()
    }

    /// The move of the next `bestmove`.
    pub fn best_move(&mut self) -> String {
        field(&self.expect("bestmove"), "bestmove").unwrap().to_owned()
    }

    /// All that the engine says before it answers an `isready`.
    pub fn sync(&mut self) -> Vec<String> {
        let mut lines = self.send("isready").until("readyok");
        lines.pop();
        lines
    }

    /// Ends the input, and returns the rest of the output once the engine has exited with 0.
    pub fn finish(&mut self) -> Vec<String> {
        self.stdin = None;
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.wait().success());
        lines
    }

    /// Waits for the engine to exit by itself.
    pub fn wait(&mut self) -> ExitStatus {
        let started = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(started.elapsed() < PATIENCE, "the engine does not exit");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The built-in games, in the order in which the engine lists them.
pub fn variant_names() -> Vec<String> {
    let names: Vec<_> = raion::Variant::built_in().map(|variant| variant.to_string()).collect();
    assert_eq!(names[..5], ["dobutsu", "twelvejanggi", "gorogoro", "gorogoroplus", "shogi"]);
    names
}
