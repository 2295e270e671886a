use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, TryRecvError};

use super::cache::SaveError;
use super::{Cache, Notice};
use crate::host::Work;
use crate::solver::Workers;
use crate::tablebase::{Table, TableError, TableId};

/// A table being built in the background, for as long as somebody holds the job.
pub struct Job {
    pub workers: Arc<Workers>,
    /// Without threads there is no background, so the work is left to whoever waits for it.
    pub deferred: Option<Work<'static>>,
    /// Is hung up when the work ends.
    result: Receiver<Result<Table, TableError>>,
}

impl Job {
    pub fn start(
        id: TableId,
        cache: Cache,
        threads: Option<usize>,
        notices: Sender<Notice>,
    ) -> Job {
        let (host, (sender, result)) = (Arc::clone(&cache.host), crossbeam_channel::bounded(1));
        let workers = Arc::new(Workers::new(Arc::clone(&host), threads));
        let mut job = Job { workers: Arc::clone(&workers), deferred: None, result };
        let work = Box::new(move || {
            let unsaved = |error: SaveError| {
                if !error.is_expected() {
                    let fault = format!("{error}; the table stays in memory");
                    let _ = notices.send(Notice::Fault(fault));
                }
            };
            let _ = sender.try_send(cache.build(id, &workers, unsaved));
        });
        if host.has_threads() {
            // If it is refused the channel is hung up at once, as it is by a panic.
            let _ = host.spawn("solver", work);
        } else {
            job.deferred = Some(work);
        }
        job
    }

    pub fn is_running(&self) -> bool {
        self.deferred.is_none() && self.poll().is_none()
    }

    /// `None` while it runs. The result is handed over only once.
    pub fn poll(&self) -> Option<Result<Table, TableError>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(TableError::Unfinished)),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.workers.cancel();
    }
}
