//! A scratch directory in which to run matches.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::{common, scripted, scripted_xboard};

/// Quick games that need neither a table nor a search.
pub const PLAIN: &str = "--variant gorogoro --openings startpos --max-moves 12 --each depth=1";

pub struct Site(TempDir);

impl Site {
    pub fn new() -> Self {
        let site = Self(TempDir::new().unwrap());
        site.write("alive", "");
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// `raion` with these words, in which `SCRIPTED`, `XBOARD` and `RAION` each begin an engine.
    pub fn command(&self, words: &str) -> Command {
        let mut command = common::raion();
        command.current_dir(self.0.path()).env(scripted::ALIVE, self.path("alive"));
        for word in words.split(' ').filter(|word| !word.is_empty()) {
            match word {
                "SCRIPTED" => command
                    .args(["--engine", &format!("cmd={}", env::current_exe().unwrap().display())])
                    .args(scripted::ARGUMENTS.map(|word| format!("arg={word}"))),
                "XBOARD" => command
                    .args(["--engine", &format!("cmd={}", env::current_exe().unwrap().display())])
                    .args(scripted_xboard::ARGUMENTS.map(|word| format!("arg={word}")))
                    .arg("proto=xboard"),
                "RAION" => command.args(["--engine", &format!("cmd={}", common::RAION)]),
                _ => command.arg(word),
            };
        }
        command
    }

    /// The stdout of a command that must succeed.
    pub fn run(&self, words: &str) -> String {
        let Output { status, stdout, stderr } = self.command(words).output().unwrap();
        assert!(status.success(), "{words}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &str, cause: &str) {
        let Output { status, stdout, stderr } = self.command(words).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{words}: {message}");
        assert!(message.contains(cause), "{words}: {message}");
    }

    /// Plays a match into a new file, and returns its games.
    pub fn play(&self, words: &str) -> Vec<Value> {
        let _ = fs::remove_file(self.path("out"));
        self.run(&format!("match --out out {words}"));
        self.games(&["out"])
    }

    /// The games of some files in the order of their numbers, without their times.
    pub fn games(&self, names: &[&str]) -> Vec<Value> {
        let mut games: Vec<Value> = Vec::new();
        for name in names {
            let text = self.read(name);
            games.extend(
                text.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap()),
            );
        }
        for field in ["times", "started", "ended"] {
            games.iter_mut().for_each(|game| game[field] = Value::Null);
        }
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// What the file `log` shows that an engine was sent, on the first board.
    pub fn sent_to(&self, name: &str) -> Vec<String> {
        let (log, mark) = (self.read("log"), format!(" {name}(1) < "));
        log.lines().filter_map(|line| Some(line.split_once(&mark)?.1.to_owned())).collect()
    }

    pub fn report(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("report --json {words}"))).unwrap()
    }

    pub fn assert_no_engine_is_left(&self) {
        let alive = File::open(self.path("alive")).unwrap();
        wait_until("every engine has ended", || alive.try_lock().is_ok());
    }
}

pub fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// One field of each game, as text.
pub fn column<'a>(games: &'a [Value], field: &str) -> Vec<&'a str> {
    games.iter().map(|game| game[field].as_str().unwrap_or_default()).collect()
}
