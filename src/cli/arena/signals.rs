use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::SIGINT;

/// Turns Ctrl-C and SIGTERM into an orderly stop, which leaves no engine running.
#[derive(Clone, Default)]
pub struct Signals {
    pub stop: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
    are_fatal: Arc<AtomicBool>,
}

impl Signals {
    #[cfg(not(windows))]
    pub fn register() -> io::Result<Self> {
        use signal_hook::{consts::SIGTERM, flag};
        let signals = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, signals.are_fatal.clone())?;
            flag::register_usize(signal, signals.received.clone(), signal as usize)?;
            flag::register(signal, signals.stop.clone())?;
        }
        Ok(signals)
    }

    #[cfg(windows)]
    pub fn register() -> io::Result<Self> {
        let signals = Self::default();
        let Self { stop, received, are_fatal } = signals.clone();
        super::ctrl_c::handle(move || {
            if are_fatal.load(Relaxed) {
                std::process::exit(128 + SIGINT);
            }
            received.store(SIGINT as usize, Relaxed);
            stop.store(true, Relaxed);
        })?;
        Ok(signals)
    }

    /// For long work that cannot be stopped, while no engine runs.
    pub fn unguarded<T>(&self, work: impl FnOnce() -> T) -> T {
        self.are_fatal.store(true, Relaxed);
        let result = work();
        self.are_fatal.store(false, Relaxed);
        result
    }

    /// If a signal has come, says so, and gives what a shell reports of a process that it has ended.
    pub fn conclude(&self, can_resume: bool) -> Option<ExitCode> {
        let signal = Some(self.received.load(Relaxed)).filter(|&signal| signal != 0)?;
        let advice = if can_resume { "; the same command goes on from here" } else { "" };
        let _ = writeln!(io::stderr(), "raion: interrupted{advice}");
        Some(ExitCode::from(128 + signal as u8))
    }
}
