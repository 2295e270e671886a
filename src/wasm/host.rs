use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::imports;
use crate::engine::tables::Delegate;
use crate::host::{Blob, Host, Work};
use crate::solver::Cost;
use crate::tablebase::{TableError, TableId};

/// JavaScript keeps the files of this directory in the browser's storage.
const CACHE: &str = "/raion-tables";

const SOLVER_POLL: Duration = Duration::from_millis(20);

pub struct WebHost;

impl Host for WebHost {
    fn now(&self) -> Duration {
        Duration::from_nanos((imports::now() * 1e6) as u64)
    }

    fn seed(&self) -> u64 {
        imports::random().into()
    }

    fn free_memory(&self) -> Option<u64> {
        Some(imports::free_memory() as u64)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Blob>> {
        Ok(Box::new(imports::open(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        imports::write(&path.to_string_lossy(), bytes);
        Ok(())
    }

    fn cache_directory(&self) -> io::Result<PathBuf> {
        Ok(CACHE.into())
    }

    fn cores(&self) -> Option<usize> {
        Some(1)
    }

    fn spawn(&self, _: &str, work: Work<'static>) -> io::Result<()> {
        imports::spawn(work);
        Ok(())
    }

    fn sleep(&self, time: Duration) {
        imports::pause(time.as_secs_f64() * 1e3);
    }

    fn yield_now(&self) {
        imports::pause(0.0);
    }
}

/// Solves in an instance of its own, which takes its memory with it when it ends or runs out.
pub const NEW_INSTANCE: Delegate = Delegate { check_memory, solve };

fn check_memory(id: TableId) -> Result<(), TableError> {
    let fits = Cost::of(id).check(Some(imports::solver_memory() as u64));
    fits.inspect_err(|cause| imports::table_refused(id.variant.name(), &cause.to_string()))
}

fn solve(id: TableId, goes_on: &dyn Fn(u8) -> bool) {
    let json = serde_json::to_string(&id).expect("an id has only text and numbers");
    let solver = imports::start_solver(&json, &id.file_name());
    while let percent @ ..100 = imports::solver_progress(solver)
        && goes_on(percent)
    {
        WebHost.sleep(SOLVER_POLL);
    }
    imports::end_solver(solver);
}
