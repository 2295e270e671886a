use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces a file, so that a reader finds either the old contents or the new.
///
/// The bytes go first to a sibling with a fixed name. So a killed writer leaves at most that one
/// file, which the next writer takes over.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing at its file, and a device or a pipe stays what it is.
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let partial = sibling(&path, ".partial");
    let mut file = claim(&partial)?;
    // A private file stays private. But a read-only partial file could not be taken over.
    if let Some(permissions) = old.map(|old| old.permissions()).filter(|old| !old.readonly()) {
        let _ = file.set_permissions(permissions);
    }
    let written = file.set_len(0).and_then(|()| file.write_all(bytes));
    written.and_then(|()| fs::rename(&partial, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&partial);
    })
}

/// Opens a partial file, after any other writer of it.
fn claim(partial: &Path) -> io::Result<File> {
    loop {
        let file = File::options().create(true).write(true).truncate(false).open(partial)?;
        // After a wait, what was opened may have become the finished file.
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => file.lock()?,
            _ if partial.exists() => return Ok(file),
            _ => {}
        }
    }
}

pub(super) fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
