//! A running engine, and what it has said of itself.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::error::Cause;
use super::process::Process;
use super::reply::{Declared, Listener, Reply};
use super::{NoAnswer, Transcript};
use crate::arena::settings::EngineConfig;
use crate::variant::Variant;

/// Long set-up belongs after the handshake, so silence in it means the wrong protocol.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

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

pub struct Link<'a> {
    pub config: &'a EngineConfig,
    pub context: MatchContext<'a>,
    pub process: Process,
    pub own_name: String,
    pub options: Vec<Declared>,
}

impl<'a> Link<'a> {
    pub fn open(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
        board: usize,
        listener: Box<dyn Listener>,
    ) -> Result<Self, Cause> {
        if let Some(dir) = config.dir.as_ref().filter(|dir| !Path::new(dir).is_dir()) {
            return Err(Cause::NoDirectory(dir.clone()));
        }
        let program = config.program().ok_or_else(|| Cause::NoProgram(config.cmd.clone()))?;
        let transcript = context.transcript.of(config.label(), board);
        let process =
            Process::spawn(&program, config, transcript, listener).map_err(Cause::Spawn)?;
        Ok(Self { config, context, process, own_name: String::new(), options: Vec::new() })
    }

    /// The next reply and when it came, or `None` if there is none by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<(Reply, Instant)>, NoAnswer> {
        self.process.receive(deadline, self.context.stop)
    }

    pub fn declared(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.config.limits.timeout)
    }

    pub fn handshake_timeout(&self) -> Duration {
        self.timeout().min(HANDSHAKE_TIMEOUT)
    }
}
