//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::host::{Host, NativeHost, Work};

/// How often Python's signal handlers get to run.
const POLL: Duration = Duration::from_millis(20);

/// Runs Python's signal handlers for a thread that waits without the GIL.
pub struct Signals {
    next_check: Duration,
    /// What a handler has raised.
    error: Option<PyErr>,
}

impl Signals {
    pub fn new() -> Self {
        Self { next_check: NativeHost::new().now() + POLL, error: None }
    }

    /// Whether no handler has raised an exception. It may be asked however often.
    pub fn allow_waiting(&mut self) -> bool {
        let now = NativeHost::new().now();
        if self.error.is_none() && now >= self.next_check {
            self.error = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.next_check = now + POLL;
        }
        self.error.is_none()
    }

    pub fn has_raised(&self) -> bool {
        self.error.is_some()
    }

    pub fn finish(self) -> PyResult<()> {
        self.error.map_or(Ok(()), Err)
    }
}

/// Does `work` on another thread, since only Python's own hears a signal. If a handler raises an
/// exception, `cancel` must make `work` return soon.
pub fn interruptible<T: Send>(
    py: Python,
    cancel: impl Fn() + Sync,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (mut signals, mut result) = (Signals::new(), None);
    py.detach(|| {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let helper = move || drop(sender.send(catch_unwind(AssertUnwindSafe(work))));
        NativeHost::new().scope(&mut iter::once(Box::new(helper) as Work), &mut || {
            result = loop {
                match receiver.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) if signals.allow_waiting() => {}
                    Err(RecvTimeoutError::Timeout) => cancel(),
                    ended => break ended.ok(),
                }
            };
        });
    });
    signals.finish()?;
    result
        .ok_or_else(|| PyRuntimeError::new_err("cannot start a thread"))?
        .map_err(|_| PyRuntimeError::new_err("Raion has failed internally; stderr has the cause"))
}
