use std::env;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::paths::sibling;

/// `$RAION_CACHE`, or else `raion` in the user's cache directory. It need not exist yet.
pub fn cache_directory() -> Option<PathBuf> {
    let chosen = env::var_os("RAION_CACHE").filter(|path| !path.is_empty());
    let usual = || etcetera::base_strategy::choose_native_strategy().ok();
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.cache_dir().join("raion")))
}

/// The right to make a file. The system takes it back however its holder ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Makes the directory of `path` too. `None` while another has the lock.
    pub fn try_take(path: &Path) -> io::Result<Option<Lock>> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file =
            File::options().create(true).append(true).read(true).open(sibling(path, ".lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a file system without locks, the worst that happens is that work is done twice.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Lock { _file: file })),
        }
    }
}
