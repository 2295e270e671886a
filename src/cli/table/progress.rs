//! What a command tells of long work: its cost beforehand, and how far it is.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;
use indicatif::ProgressBar;

use super::warn;
use crate::host::{self, Host, NativeHost, Work};
use crate::solver::{Cost, Workers};
use crate::tablebase::TableId;

/// A log gets a line only after so much more time and so many more percent.
const LINE_INTERVAL: Duration = Duration::from_secs(30);
const LINE_PERCENT: u8 = 5;

const REDRAW: Duration = Duration::from_millis(50);

/// Counts to 100 on stderr. On a terminal it is a bar, which vanishes when it is dropped.
pub struct Progress {
    task: &'static str,
    bar: ProgressBar,
    /// The time and the percentage of the last plain line, or `None` on a terminal.
    last_line: Option<(Instant, u8)>,
}

impl Progress {
    pub fn new(task: &'static str) -> Self {
        let bar = crate::cli::bar(100, "{msg} {wide_bar} {pos:>3}%").with_message(task);
        Self { task, bar, last_line: (!io::stderr().is_terminal()).then(|| (Instant::now(), 0)) }
    }

    pub fn show(&mut self, percent: u8) {
        self.bar.set_position(percent.into());
        if let Some((time, shown)) = self.last_line
            && time.elapsed() >= LINE_INTERVAL
            && percent >= shown + LINE_PERCENT
        {
            let elapsed = rounded(self.bar.elapsed().as_secs_f64());
            warn(format!("{}: {percent}% after {elapsed}", self.task));
            self.last_line = Some((Instant::now(), percent));
        }
    }
}

/// Does some work with new workers, and shows their progress.
pub fn with_workers<T>(
    threads: Option<usize>,
    task: &'static str,
    work: impl FnOnce(&Workers) -> T,
) -> T {
    let workers = Workers::new(host::for_target(), threads);
    let (working, has_ended) = crossbeam_channel::bounded::<()>(0);
    let show_progress = || {
        let mut progress = Progress::new(task);
        while has_ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
            progress.show(workers.percent());
        }
    };
    let (mut task, mut result) = (Some((work, working)), None);
    NativeHost::new().scope(&mut std::iter::once(Box::new(show_progress) as Work), &mut || {
        result = task.take().map(|(work, _working)| work(&workers));
    });
    result.expect("a host calls the lead")
}

/// What solving a table will take on so many threads, or else on every core.
pub fn forecast(id: TableId, threads: Option<usize>) -> String {
    let (cost, cores) = (Cost::of(id), NativeHost::new().cores().unwrap_or(1));
    let threads = threads.unwrap_or(cores);
    let time = rounded(cost.seconds / threads.min(cores) as f64);
    let plural = if threads == 1 { "" } else { "s" };
    format!("{id} has {cost}, and takes about {time} on {threads} thread{plural}")
}

fn rounded(seconds: f64) -> String {
    match seconds {
        ..90.0 => format!("{:.0} s", seconds.max(1.0)),
        90.0..5400.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}
