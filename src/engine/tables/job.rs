use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, TryRecvError};

use super::{Cache, Notice, TableState};
use crate::solver::Workers;
use crate::tablebase::{Table, TableId};

/// A table being built in the background, for as long as somebody holds the job.
pub struct Job {
    pub workers: Arc<Workers>,
    /// Is hung up when the thread ends.
    pub result: Receiver<Table>,
}

impl Job {
    pub fn start(id: TableId, cache: Cache, threads: usize, notices: Sender<Notice>) -> Job {
        let (sender, result) = crossbeam_channel::bounded(1);
        let job = Job { workers: Arc::new(Workers::new(threads)), result };
        let workers = Arc::clone(&job.workers);
        let work = move || {
            let unsaved = |error| {
                let _ = notices.send(Notice::Fault(format!("{error}; the table stays in memory")));
            };
            if let Some(table) = cache.build(id, &workers, unsaved) {
                let _ = sender.send(table);
            }
        };
        // Without a thread the channel is hung up at once, which is how every failure shows.
        let _ = thread::Builder::new().name("solver".into()).spawn(work);
        job
    }

    /// A table is handed over only once.
    pub fn poll(&self) -> TableState {
        match self.result.try_recv() {
            Ok(table) => TableState::Ready(Arc::new(table)),
            Err(TryRecvError::Empty) => TableState::Building { percent: self.workers.percent() },
            Err(TryRecvError::Disconnected) => TableState::Unavailable,
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.workers.cancel();
    }
}
