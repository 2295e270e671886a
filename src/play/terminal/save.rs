//! Writing a game to a file without harming another.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The path that a player means: without quotes around it, and with `~` as the home directory.
pub fn path_from(typed: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let typed = unquoted.unwrap_or(typed);
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

/// Fails with `AlreadyExists` rather than touch anything that is at `path`.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    File::create_new(path)?.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path)))
}

/// The old file stays whole unless the new one is.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let old = fs::metadata(&path)?;
    if !old.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    } else if old.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    crate::storage::write_atomically(&path, bytes)
}
