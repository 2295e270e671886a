//! A running engine, from its handshake to its last move.

use std::cmp::Ordering;
use std::io;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::process::Process;
use super::reply::{Declared, Reply};
use super::{NoAnswer, PositionLine, Transcript};
use crate::arena::clock::Clock;
use crate::arena::results::Termination;
use crate::arena::settings::{EngineConfig, Protocol};
use crate::engine::{MARGINS, SEED, SKILL_LEVEL, is_option};
use crate::notation::{Excerpt, printable};
use crate::types::{ByColor, Color, Score};
use crate::variant::Variant;

/// Long set-up belongs to `isready`, so silence before it means the wrong protocol.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// An engine that is late, and does not even answer `stop` within this time, hangs.
const STOP_GRACE: Duration = Duration::from_secs(1);

const VARIANT_PATH: &str = "VariantPath";

/// What all the engines of a match have in common.
#[derive(Clone, Copy)]
pub struct MatchContext<'a> {
    pub variant: Variant,
    /// The `variants.ini` that the user gave, as an absolute path.
    pub variant_path: Option<&'a str>,
    pub transcript: &'a Transcript,
    /// Ends every wait.
    pub stop: &'a AtomicBool,
}

/// Why an engine cannot take part.
#[derive(Debug, Error)]
#[error("engine {engine} {}", printable(&cause.to_string()))]
pub struct StartError {
    engine: Excerpt,
    cause: Cause,
}

#[derive(Debug, Error)]
enum Cause {
    #[error("cannot start: there is no directory {0}")]
    NoDirectory(String),
    #[error("cannot start: there is no program {0}{hint}", hint = if .0.contains(' ') { " (give each argument as arg=...)" } else { "" })]
    NoProgram(String),
    #[error("cannot start: {0}")]
    Spawn(io::Error),
    #[error("cannot start: it {0}")]
    Fault(String),
    #[error("refused its settings: {0}")]
    Refusal(String),
    #[error("does not play {variant}: its option {option} does not list that name")]
    UnlistedVariant { variant: String, option: String },
    #[error(
        "does not play {0}: it has no variant option (if {0} is its only game, add variant=none)"
    )]
    NoVariantOption(Variant),
    #[error(
        "cannot be given the rules of {0}: it has no option VariantPath (if it knows them, add variant={0})"
    )]
    NoVariantPath(Variant),
    #[error("was interrupted as it started")]
    Stopped,
}

impl From<NoAnswer> for Cause {
    fn from(failure: NoAnswer) -> Self {
        match failure {
            NoAnswer::Fault(fault) => Self::Fault(fault.detail),
            NoAnswer::Stopped => Self::Stopped,
        }
    }
}

/// An engine's `bestmove`.
pub struct Answer {
    pub text: String,
    pub score: Option<Score>,
    pub took: Duration,
}

/// Dropping a client kills its process.
pub struct EngineClient<'a> {
    config: &'a EngineConfig,
    context: MatchContext<'a>,
    process: Process,
    own_name: String,
    options: Vec<Declared>,
}

impl<'a> EngineClient<'a> {
    /// Checks that an engine runs and knows the game, and returns the name that it gives itself.
    pub fn check(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
    ) -> Result<String, StartError> {
        let mut player =
            Self::introduce(config, context, 0).map_err(|cause| refuse(config, cause))?;
        for (name, _) in config.options.iter().filter(|(name, _)| !player.takes_option(name)) {
            let (engine, name) = (Excerpt::new(config.label()), Excerpt::new(name));
            log::warn!("engine {engine} does not declare the option {name}");
        }
        let name = std::mem::take(&mut player.own_name);
        player.quit();
        Ok(name)
    }

    /// Starts an engine for one of the boards of a match, and waits until it is ready.
    pub fn start(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
        board: usize,
    ) -> Result<Self, StartError> {
        let ready = Self::introduce(config, context, board).and_then(|mut player| {
            player.synchronise(&["isready"])?.map_or(Ok(player), |text| Err(Cause::Refusal(text)))
        });
        ready.map_err(|cause| refuse(config, cause))
    }

    pub fn config(&self) -> &'a EngineConfig {
        self.config
    }

    pub fn new_game(&mut self, number: u64, seed: u32) -> Result<(), NoAnswer> {
        self.process.transcript.note('#', &format!("game {number}"));
        if self.needs_seed() {
            self.set_option(SEED, &seed.to_string());
        }
        self.synchronise(&[&format!("{}newgame", self.config.proto), "isready"]).map(drop)
    }

    pub fn think(
        &mut self,
        position: &PositionLine,
        clocks: &ByColor<Clock>,
        turn: Color,
    ) -> Result<Answer, NoAnswer> {
        let allowance = clocks[turn].allowance();
        let margin = Duration::from_millis(self.config.limits.timemargin);
        let patience = allowance.map_or(self.timeout(), |time| time + margin);
        let asked = self.process.send(&[position.as_str(), &self.config.proto.go(clocks, turn)]);
        let mut answer = self.await_move(asked, asked + patience)?;
        if answer.is_none() && allowance.is_some() {
            let stopped = self.process.send(&["stop"]);
            answer = self.await_move(asked, stopped + STOP_GRACE)?;
        }
        match (answer, allowance) {
            (Some(answer), Some(allowance)) if answer.took > patience => {
                let (took, had) = (answer.took.as_millis(), allowance.as_millis());
                Err(NoAnswer::fault(Termination::Time, format!("took {took} ms, and had {had}")))
            }
            (Some(answer), _) => Ok(answer),
            (None, _) => Err(silence("go", asked.elapsed())),
        }
    }

    /// `result` is `Greater` for a win.
    pub fn game_over(&self, result: Ordering) {
        if self.config.proto == Protocol::Usi {
            self.process.send(&[match result {
                Ordering::Greater => "gameover win",
                Ordering::Equal => "gameover draw",
                Ordering::Less => "gameover lose",
            }]);
        }
    }

    pub fn quit(self) {
        self.process.quit();
    }

    /// One of Raion's levels counts the games of its own process, so without a seed each board, shard
    /// and resumed run would play the same ones.
    fn needs_seed(&self) -> bool {
        let is_given = |option| self.config.options.iter().any(|(name, _)| is_option(option, name));
        self.own_name.starts_with("Raion ") && is_given(SKILL_LEVEL) && !is_given(SEED)
    }

    fn introduce(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
        board: usize,
    ) -> Result<Self, Cause> {
        if let Some(dir) = config.dir.as_ref().filter(|dir| !Path::new(dir).is_dir()) {
            return Err(Cause::NoDirectory(dir.clone()));
        }
        let program = config.program().ok_or_else(|| Cause::NoProgram(config.cmd.clone()))?;
        let transcript = context.transcript.of(config.label(), board);
        let process = Process::spawn(&program, config, transcript).map_err(Cause::Spawn)?;
        let mut player =
            Self { config, context, process, own_name: String::new(), options: Vec::new() };
        player.shake_hands()?;
        player.hand_over_rules()?;
        // The game is chosen first, so that no option is held against another game. But it may
        // be an option that teaches the engine this game.
        let chosen = player.choose_variant();
        for (name, value) in config.options.iter().filter(|(name, _)| !is_variant_path(name)) {
            player.set_option(name, value);
        }
        if matches!(chosen, Err(Cause::UnlistedVariant { .. })) && !config.options.is_empty() {
            player.shake_hands()?;
            player.choose_variant()?;
        } else {
            chosen?;
        }
        Ok(player)
    }

    /// The engine's own `VariantPath` overrides the match's. Its games are listed only when the
    /// engine is greeted again.
    fn hand_over_rules(&mut self) -> Result<(), Cause> {
        let (variant, config) = (self.context.variant, self.config);
        let own = config.options.iter().rfind(|(name, _)| is_variant_path(name));
        match (own, self.declared(VARIANT_PATH).zip(self.context.variant_path)) {
            (Some((name, path)), _) => self.set_option(name, path),
            (None, Some((option, path))) => self.set_option(&option.name, path),
            (None, None) if variant.is_built_in() || config.variant.is_some() => return Ok(()),
            (None, None) => return Err(Cause::NoVariantPath(variant)),
        }
        self.shake_hands()?.map_or(Ok(()), |text| Err(Cause::Refusal(text)))
    }

    /// Returns the first refusal of an earlier command.
    fn shake_hands(&mut self) -> Result<Option<String>, NoAnswer> {
        let (greeting, patience) =
            (self.config.proto.to_string(), self.timeout().min(HANDSHAKE_TIMEOUT));
        let deadline = self.process.send(&[&greeting]) + patience;
        self.options.clear();
        let mut refusal = None;
        loop {
            match self.process.receive(deadline, self.context.stop)? {
                Some((Reply::Name(name), _)) => self.own_name = name,
                Some((Reply::Option(option), _)) => self.options.push(option),
                Some((Reply::Introduced, _)) => return Ok(refusal),
                Some((Reply::Refusal(text), _)) => refusal = refusal.or(Some(text)),
                Some(_) => {}
                None => return Err(silence(&greeting, patience)),
            }
        }
    }

    fn choose_variant(&self) -> Result<(), Cause> {
        let (variant, own_word) = (self.context.variant, self.config.variant.as_deref());
        let option = self.declared("USI_Variant").or_else(|| self.declared("UCI_Variant"));
        let plays_shogi =
            (self.config.proto, self.context.variant) == (Protocol::Usi, Variant::Shogi);
        let option = match (option, own_word) {
            (_, Some("none")) => return Ok(()),
            (None, _) if plays_shogi => return Ok(()),
            (None, _) => return Err(Cause::NoVariantOption(self.context.variant)),
            (Some(option), _) => option,
        };
        let name = own_word.unwrap_or(variant.name());
        if !option.choices.is_empty() && !option.choices.iter().any(|choice| choice == name) {
            return Err(Cause::UnlistedVariant {
                variant: name.into(),
                option: option.name.clone(),
            });
        }
        self.set_option(&option.name, name);
        Ok(())
    }

    fn declared(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// USI engines need not declare the options that USI itself defines, and Raion hides one.
    fn takes_option(&self, name: &str) -> bool {
        let is_standard =
            self.config.proto == Protocol::Usi && matches!(name, "USI_Hash" | "USI_Ponder");
        let is_hidden = self.own_name.starts_with("Raion ") && name.eq_ignore_ascii_case(MARGINS);
        is_standard || is_hidden || self.declared(name).is_some()
    }

    fn set_option(&self, name: &str, value: &str) {
        let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
        self.process.send(&[&format!("setoption name {name}{value}")]);
    }

    /// Sends `lines`, which end with `isready`, and returns the first refusal before `readyok`.
    fn synchronise(&mut self, lines: &[&str]) -> Result<Option<String>, NoAnswer> {
        let (deadline, mut refusal) = (self.process.send(lines) + self.timeout(), None);
        loop {
            match self.process.receive(deadline, self.context.stop)? {
                Some((Reply::Ready, _)) => return Ok(refusal),
                Some((Reply::Refusal(text), _)) => refusal = refusal.or(Some(text)),
                Some(_) => {}
                None => return Err(silence("isready", self.timeout())),
            }
        }
    }

    fn await_move(
        &mut self,
        asked: Instant,
        deadline: Instant,
    ) -> Result<Option<Answer>, NoAnswer> {
        loop {
            match self.process.receive(deadline, self.context.stop)? {
                // A move from before the question is not its answer.
                Some((Reply::BestMove { text, score }, time)) if time >= asked => {
                    return Ok(Some(Answer { text, score, took: time - asked }));
                }
                Some(_) => {}
                None => return Ok(None),
            }
        }
    }

    fn timeout(&self) -> Duration {
        Duration::from_millis(self.config.limits.timeout)
    }
}

fn is_variant_path(option: &str) -> bool {
    option.eq_ignore_ascii_case(VARIANT_PATH)
}

fn refuse(config: &EngineConfig, cause: Cause) -> StartError {
    StartError { engine: Excerpt::new(config.label()), cause }
}

fn silence(command: &str, waited: Duration) -> NoAnswer {
    NoAnswer::fault(
        Termination::Hang,
        format!("did not answer {command} in {:.1} s", waited.as_secs_f64()),
    )
}
