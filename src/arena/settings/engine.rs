//! One engine of a match, as `--engine` describes it.

use std::env;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::key_values::{self, KeyValues, Parsed, SettingError};
use super::{MoveLimits, Protocol};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "cmd", "arg", "dir", "name", "proto", "option.NAME", "variant", "restart", "ponder",
    "tc", "byoyomi", "movetime", "st", "nodes", "depth", "timemargin", "timeout",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineConfig {
    /// Empty until the engine has given its own, unless the user gave one.
    pub name: String,
    pub cmd: String,
    pub args: Vec<String>,
    pub dir: Option<String>,
    pub proto: Protocol,
    /// Names and values, in the order in which they are sent.
    pub options: Vec<(String, String)>,
    /// What the engine calls the game, or `none` if it plays no other and has no option for it.
    pub variant: Option<String>,
    /// Whether each game gets a new process.
    pub restart: bool,
    /// Whether it thinks on the opponent's time.
    #[serde(default)]
    pub ponder: bool,
    #[serde(flatten)]
    pub limits: MoveLimits,
}

impl EngineConfig {
    /// Reads an engine's `own` words, which override those `shared` by all engines.
    pub fn parse(shared: &[String], own: &[String]) -> Result<Self, SettingError> {
        let words = KeyValues::new(shared.iter().chain(own), KEYS)?;
        let args = words.iter().filter(|&(key, _)| key == "arg");
        let config = Self {
            name: words.text("name").unwrap_or_default().to_owned(),
            cmd: words.require("cmd", one_line)?,
            args: args.map(|(_, value)| value.to_owned()).collect(),
            dir: words.text("dir").map(str::to_owned),
            proto: words.get("proto", Protocol::parse)?.unwrap_or(Protocol::Usi),
            options: options(&words)?,
            variant: words.get("variant", one_line)?,
            restart: words.get("restart", key_values::switch)?.unwrap_or(false),
            ponder: words.get("ponder", key_values::switch)?.unwrap_or(false),
            limits: MoveLimits::from_key_values(&words)?,
        };
        config.proto.check(&config.limits)?;
        Ok(config)
    }

    /// What to call the engine in a message.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.cmd } else { &self.name }
    }

    /// The file that `cmd` names. It is looked for in `dir`, on `PATH` if it is a bare name,
    /// and then here. `raion` falls back on this very program.
    pub fn program(&self) -> Option<PathBuf> {
        let in_dir = self.dir.as_ref().map(|dir| Path::new(dir).join(&self.cmd));
        let places =
            || in_dir.clone().into_iter().chain(["", "."].map(|it| Path::new(it).join(&self.cmd)));
        let itself = || env::current_exe().ok().filter(|_| self.cmd == env!("CARGO_PKG_NAME"));
        let found = places().find_map(|place| which::which(place).ok()).or_else(itself);
        // A file that cannot be run is still no output, and the system says what is wrong with it.
        std::path::absolute(found.or_else(|| places().find(|place| place.is_file()))?).ok()
    }

    /// The files that make the engine what it is, by the words that name them: the program, and
    /// any script or network among its arguments and options.
    pub fn files(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        // A log changes with every run.
        let options = self.options.iter().filter(|(name, _)| !name.to_lowercase().contains("log"));
        let words = self.args.iter().chain(options.map(|(_, value)| value));
        let folder = Path::new(self.dir.as_deref().unwrap_or("."));
        let named = words.map(move |word| (word.as_str(), folder.join(word)));
        let has_content =
            |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let program = self.program().map(|program| (self.cmd.as_str(), program));
        program.into_iter().chain(named.filter(move |(_, path)| has_content(path)))
    }

    /// Each path that the engine may use: its program, and whatever its words could name, as in
    /// `net.nnue`, `--net=net.nnue` or the list `a.ini:b.ini`.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let words = self.args.iter().chain(self.options.iter().map(|(_, value)| value));
        // A shard's file may be called `1`, and so may the number of threads.
        let words = words.filter(|word| word.parse::<f64>().is_err());
        let names = words.flat_map(|word| {
            let value = word.split_once('=').map_or(word.as_str(), |(_, value)| value);
            env::split_paths(value).chain([word.into()])
        });
        let folder = Path::new(self.dir.as_deref().unwrap_or("."));
        names.map(|name| folder.join(name)).chain(self.program())
    }
}

fn one_line(text: &str) -> Parsed<String> {
    let is_fit = !text.is_empty() && !has_line_break(text);
    is_fit.then(|| text.to_owned()).ok_or_else(|| "one line of text".into())
}

/// What follows a line break would reach the engine as a command of its own.
fn has_line_break(text: &str) -> bool {
    text.contains(['\n', '\r', '\0'])
}

fn options(words: &KeyValues) -> Result<Vec<(String, String)>, SettingError> {
    let mut options: Vec<(String, String)> = Vec::new();
    for (key, value) in words.iter() {
        let Some(name) = key.strip_prefix("option.") else { continue };
        if has_line_break(name) || has_line_break(value) {
            return Err(SettingError::LineBreak);
        }
        options.retain(|(earlier, _)| earlier != name);
        options.push((name.to_owned(), value.to_owned()));
    }
    Ok(options)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(shared: &str, own: &str) -> Result<EngineConfig, SettingError> {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
        EngineConfig::parse(&words(shared), &words(own))
    }

    #[test]
    fn an_engines_own_words_override_the_shared_ones() {
        let config =
            parse("nodes=5 option.A=1 option.B=2", "cmd=x nodes=7 option.A=a=b arg=-v arg=")
                .unwrap();
        assert_eq!(config.limits.nodes, Some(7));
        assert_eq!(config.options, [("B".into(), "2".into()), ("A".into(), "a=b".into())]);
        assert_eq!(config.args, ["-v", ""]);
    }

    #[test]
    fn each_refusal_names_its_cause() {
        for (own, cause) in [
            ("name=x", "cmd=... is missing"),
            ("cmd=x Threads", "expected KEY=VALUE, found \"Threads\""),
            ("cmd=x Threads=1", "unknown key \"Threads\"; the keys are cmd, arg"),
            ("cmd=x proto=csa", "cannot use \"proto=csa\": expected usi, uci or xboard"),
            ("cmd=x proto=xboard nodes=9", "proto=xboard cannot limit nodes"),
            ("cmd=x proto=xboard tc=9 st=1", "proto=xboard cannot limit the time per move"),
            ("cmd=x option.A=1\nquit", "an option cannot hold a line break"),
            ("cmd=x tc=0", "tc leaves no time"),
            ("cmd=x", "no limit is set"),
        ] {
            let message = parse("timemargin=5", own).unwrap_err().to_string();
            assert!(message.starts_with(cause), "{message}");
        }
    }
}
