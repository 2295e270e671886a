use std::fmt;
use std::time::Duration;

use crate::arena::results::Termination;

/// Why an engine gave no answer.
#[derive(Debug)]
pub enum NoAnswer {
    Fault(Fault),
    /// The match is ending, and no longer waits.
    Stopped,
}

/// Something that loses an engine its game.
#[derive(Debug)]
pub struct Fault {
    pub reason: Termination,
    /// Completes "The engine…".
    pub detail: String,
}

impl NoAnswer {
    pub(super) fn fault(reason: Termination, detail: impl fmt::Display) -> Self {
        Self::Fault(Fault { reason, detail: detail.to_string() })
    }

    pub(super) fn silence(command: &str, waited: Duration) -> Self {
        let seconds = waited.as_secs_f64();
        Self::fault(Termination::Hang, format!("did not answer {command} in {seconds:.1} s"))
    }
}
