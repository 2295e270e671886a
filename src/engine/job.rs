//! Work on a thread of its own, which ends with exactly one answer whatever happens to it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::Analysis;
use super::tables::Notice;
use crate::search::mate::MateAnswer;
use crate::search::{Report, Signals, Task};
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

/// The worker's end of a [`Job`].
pub struct Outlet {
    pub signals: Arc<Signals>,
    updates: Sender<Update>,
}

impl Outlet {
    pub fn send(&self, update: Update) {
        // Nobody listens to a job that was dropped, and that has also stopped it.
        let _ = self.updates.send(update);
    }

    pub fn say(&self, text: String) {
        self.send(Update::Notice(Notice::Info(text)));
    }

    fn fail(&self, cause: &str, fallback: Answer) {
        self.send(Update::Notice(Notice::Fault(format!("the search failed: {cause}"))));
        self.send(Update::Done(fallback));
    }
}

/// A running piece of work. Dropping it stops the work.
pub struct Job {
    pub signals: Arc<Signals>,
    pub updates: Receiver<Update>,
}

impl Job {
    /// Runs `work`. If that panics or cannot start, `fallback` is the answer.
    pub fn spawn(fallback: Answer, work: impl FnOnce(&Outlet) -> Answer + Send + 'static) -> Self {
        let (sender, updates) = crossbeam_channel::unbounded();
        let signals = Arc::<Signals>::default();
        let outlet = || Outlet { signals: Arc::clone(&signals), updates: sender.clone() };

        let (own_outlet, own_fallback) = (outlet(), fallback.clone());
        let run = move || match panic::catch_unwind(AssertUnwindSafe(|| work(&own_outlet))) {
            Ok(answer) => own_outlet.send(Update::Done(answer)),
            Err(_) => own_outlet.fail("an internal error, shown on stderr", own_fallback),
        };
        let builder = thread::Builder::new().name("search".into()).stack_size(Task::STACK_BYTES);
        if let Err(error) = builder.spawn(run) {
            outlet().fail(&error.to_string(), fallback);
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
        let job = Job::spawn(Answer::Move(Analysis::unsearched(&game, &[])), |_| panic!("a bug"));
        let updates: Vec<_> = job.updates.iter().collect();

        let [Update::Notice(Notice::Fault(_)), Update::Done(Answer::Move(analysis))] = &updates[..]
        else {
            panic!("{updates:?}");
        };
        let Decision::Play(mv) = analysis.decision else { panic!("{analysis:?}") };
        assert!(["3d3c", "3d2c"].contains(&game.format_move(mv).as_str()));
    }
}
