//! Writing a game to a file without harming another.

use std::io;
use std::path::{Path, PathBuf};

use crate::storage::{Guard, Output, OutputError};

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
pub fn create(guard: &Guard, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let output = claim(guard, path)?;
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    output.write(bytes).map_err(cause)
}

/// The old file stays whole unless the new one is.
pub fn replace(guard: &Guard, path: &Path, bytes: &[u8]) -> io::Result<()> {
    claim(guard, path)?.write(bytes).map_err(cause)
}

/// Any file will do, since the player is asked before one is replaced.
fn claim(guard: &Guard, path: &Path) -> io::Result<Output> {
    guard.check(path, "a record", |_| true).and_then(Output::writable).map_err(cause)
}

/// The player's message names the file already.
fn cause(error: OutputError) -> io::Error {
    io::Error::other(error.cause)
}
