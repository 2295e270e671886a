//! Work that the host runs, which ends with exactly one answer whatever happens to it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use crossbeam_channel::Receiver;

use super::Analysis;
use super::tables::Notice;
use crate::host::Host;
use crate::search::mate::MateAnswer;
use crate::search::{Report, Signals};
use crate::types::Move;

/// What a job has to say. Each job has its own channel, so nothing stale can reach a later one.
#[derive(Clone, Debug)]
pub enum Update {
    Progress(Report),
    Notice(Notice),
    /// The leaves below one move, in a perft.
    Leaves(Move, u64),
    /// Always the last.
    Done(Answer),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Analysis),
    Mate(MateAnswer),
    /// `None` if it was stopped.
    Perft(Option<u64>),
    Bench(Report),
    Ready,
}

/// The worker's end of a job.
pub struct Outlet<'a> {
    pub signals: &'a Signals,
    pub listener: &'a (dyn Fn(Update) + Sync),
}

impl Outlet<'_> {
    pub fn send(&self, update: Update) {
        (self.listener)(update);
    }

    pub fn say(&self, text: String) {
        self.send(Update::Notice(Notice::Info(text)));
    }
}

fn failure(cause: &str) -> Update {
    Update::Notice(Notice::Fault(format!("the search failed: {cause}")))
}

/// A running piece of work. Dropping it stops the work.
pub struct Job {
    pub signals: Arc<Signals>,
    pub updates: Receiver<Update>,
}

impl Job {
    /// Runs `work`. If that panics or cannot start, `fallback` is the answer.
    pub fn spawn(
        host: &dyn Host,
        fallback: Answer,
        work: Box<dyn FnOnce(&Outlet) -> Answer + Send>,
    ) -> Self {
        let (sender, updates) = crossbeam_channel::unbounded();
        // Nobody listens to a job that was dropped, and that has also stopped it.
        let send = move |update| drop(sender.send(update));
        let signals = Arc::<Signals>::default();

        let (own_signals, listener, own_fallback) =
            (Arc::clone(&signals), send.clone(), fallback.clone());
        let run = move || {
            let outlet = Outlet { signals: &own_signals, listener: &listener };
            let answer = panic::catch_unwind(AssertUnwindSafe(|| work(&outlet)));
            outlet.send(Update::Done(answer.unwrap_or_else(|_| {
                outlet.send(failure("an internal error"));
                own_fallback
            })));
        };
        if let Err(error) = host.spawn("search", Box::new(run)) {
            send(failure(&error.to_string()));
            send(Update::Done(fallback));
        }
        Self { signals, updates }
    }

    /// A job that has its answer already.
    pub fn finished(answer: Answer) -> Self {
        let (sender, updates) = crossbeam_channel::bounded(1);
        let _ = sender.send(Update::Done(answer));
        Self { signals: Arc::default(), updates }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Decision;
    use crate::position::Game;
    use crate::variant::Variant;

    #[test]
    fn a_panic_still_yields_a_move_that_keeps_the_lion_safe() {
        let game = Game::from_sfen(Variant::Dobutsu, "1l1/3/g1e/L2 b - 1").unwrap();
        let fallback = Answer::Move(Analysis::unsearched(&game, &[]));
        let job = Job::spawn(&*crate::host::for_tests(), fallback, Box::new(|_| panic!("a bug")));
        let updates: Vec<_> = job.updates.iter().collect();

        let [Update::Notice(Notice::Fault(_)), Update::Done(Answer::Move(analysis))] = &updates[..]
        else {
            panic!("{updates:?}");
        };
        let Decision::Play(mv) = analysis.decision else { panic!("{analysis:?}") };
        assert!(["3d3c", "3d2c"].contains(&game.format_move(mv).as_str()));
    }
}
