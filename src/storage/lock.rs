use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::paths::sibling;

pub(super) const LOCK: &str = ".lock";

/// The right to make a file. The system takes it back however its holder ends.
pub struct Lock {
    _file: File,
    /// The lock's own file, if that goes with it.
    transient: Option<PathBuf>,
}

impl Lock {
    /// Makes the directory of `path` too. `None` while another has the lock.
    pub fn try_take(path: &Path) -> io::Result<Option<Lock>> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let path = sibling(path, LOCK);
        let file = File::options().create(true).append(true).read(true).open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // The last holder has removed the file since it was opened, so it locks nobody out.
            Ok(()) if !is_at(&file, &path) => Ok(None),
            // On a file system without locks, the worst that happens is that work is done twice.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Lock { _file: file, transient: None })),
        }
    }

    /// As [`Lock::try_take`], but the lock leaves no file behind unless its holder is killed.
    pub fn try_take_transient(path: &Path) -> io::Result<Option<Lock>> {
        let mut taken = Lock::try_take(path)?;
        if let Some(lock) = &mut taken {
            lock.transient = Some(sibling(path, LOCK));
        }
        Ok(taken)
    }
}

impl Drop for Lock {
    /// The file goes while it is still locked.
    fn drop(&mut self) {
        let _ = self.transient.as_ref().map(fs::remove_file);
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|it| it.ino());
    inode(file.metadata()) == inode(path.metadata())
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}
