//! How a match is going, on stderr.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::arena::{Played, Standings, report};
use crate::cli::bar;
use crate::notation::printable;

const REDRAW: Duration = Duration::from_millis(200);

/// A log file gets no bar, but the standings now and then.
const REPRINT: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    shown: Instant,
}

impl Progress {
    pub fn new(standings: &Standings, to_play: u64) -> Self {
        let done = standings.games();
        let bar = bar(done + to_play, "{bar:40} {pos}/{len} games, {eta} left\n{msg}");
        let progress = Self { bar: bar.with_position(done), shown: Instant::now() };
        if done > 0 {
            progress.say(&format!("found {done} games; {to_play} to play"));
        }
        progress.bar.reset_eta();
        progress.bar.set_message(report::summary(standings));
        progress.bar.enable_steady_tick(REDRAW);
        progress
    }

    pub fn show(&mut self, played: &Played, standings: &Standings) {
        if let (Some(detail), Some(winner)) = (&played.detail, played.result.winner()) {
            let (number, loser, reason) = (played.game, played.name(!winner), played.reason);
            self.say(&printable(&format!("game {number}, {reason}: {loser} {detail}")));
        }
        self.bar.inc(1);
        if !self.bar.is_hidden() {
            self.bar.set_message(report::summary(standings));
        } else if self.shown.elapsed() >= REPRINT {
            self.shown = Instant::now();
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
            self.say(&format!("{done}/{all} games\n{}", report::summary(standings).trim_end()));
        }
    }

    pub fn say(&self, text: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "raion: {text}"));
    }
}
