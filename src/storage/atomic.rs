use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::paths::{resolve, sibling};

pub(super) const PARTIAL: &str = ".partial";

/// Replaces a file, so that a reader finds either the old contents or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe stays what it is.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    replace(path, PARTIAL, |file| file.write_all(bytes))
}

/// Has `write` fill a sibling whose name ends in `suffix`, and then puts that in the file's place.
///
/// The name is fixed, so a killed writer leaves at most one file, which the next writer takes over.
pub(super) fn replace(
    path: &Path,
    suffix: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A link keeps pointing at its file.
    let path = resolve(path);
    let (old, partial) = (fs::metadata(&path).ok(), sibling(&path, suffix));
    let file = claim(&partial)?;
    // A private file stays private. But a read-only partial file could not be taken over.
    if let Some(old) = old.as_ref().filter(|old| !old.permissions().readonly()) {
        let _ = file.set_permissions(old.permissions());
    }
    let finish = || {
        file.set_len(0)?;
        fill(&file, write)?;
        // Some file systems tell of a full disk only now.
        if old.is_some() {
            file.sync_data()?;
        }
        fs::rename(&partial, &path)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&partial)))
}

pub(super) fn fill(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered).and_then(|()| buffered.flush())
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
