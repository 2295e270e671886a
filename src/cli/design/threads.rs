//! `--threads`, which holds for every stage of the work.

use std::num::NonZeroUsize;

use crate::cli::table::with_workers;
use crate::solver::Workers;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use, which does not change the result [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn run<T>(&self, task: &'static str, work: impl FnOnce(&Workers) -> T) -> T {
        with_workers(self.threads.map(NonZeroUsize::get), task, work)
    }
}
