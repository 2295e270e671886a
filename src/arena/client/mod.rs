//! The GUI's side of USI and UCI: engines as child processes.

mod child;
mod dialect;
mod engine;
mod process;
mod reply;
mod transcript;

pub use dialect::PositionLine;
pub use engine::{Answer, EngineClient, Host, StartError};
pub use transcript::Transcript;

use std::fmt;

use super::results::Reason;

/// Why an engine gave no answer.
#[derive(Debug)]
pub enum Trouble {
    Fault(Fault),
    /// The match is ending, and no longer waits.
    Stopped,
}

/// Something that loses an engine its game.
#[derive(Debug)]
pub struct Fault {
    pub reason: Reason,
    /// Completes "The engine…".
    pub detail: String,
}

impl Trouble {
    fn fault(reason: Reason, detail: impl fmt::Display) -> Self {
        Self::Fault(Fault { reason, detail: detail.to_string() })
    }
}
