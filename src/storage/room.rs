//! Whether a large file can be written, before the work that makes it.

use std::fs::File;
use std::io;
use std::path::Path;

use super::paths::resolve;

/// Fails if no file of `bytes` can be made at `path`, whose directory need not exist yet.
pub fn check_room(path: &Path, bytes: u64) -> io::Result<()> {
    let path = resolve(path);
    let directory = path.ancestors().skip(1).find(|it| it.exists()).unwrap_or(&path);
    // The trial's own error would name its own file.
    let trial = tempfile::tempfile_in(directory).map_err(|error| error.kind())?;
    if free_bytes(&trial).is_some_and(|free| free < bytes) {
        return Err(io::ErrorKind::StorageFull.into());
    }
    // This meets a limit on a file's size, and on Windows a full disk.
    trial.set_len(bytes)
}

#[cfg(unix)]
fn free_bytes(file: &File) -> Option<u64> {
    // Some file systems in user space say that they have no blocks at all.
    let disk = rustix::fs::fstatvfs(file).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &File) -> Option<u64> {
    None
}
