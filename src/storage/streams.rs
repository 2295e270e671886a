//! Paths that lead to no file of their own.

use std::fs::File;
use std::io;
use std::path::{self, Component, Path, Prefix};

/// Stdout or stderr, if `path` leads there. A second handle would write over what the first has.
pub fn standard_stream(path: &Path) -> Option<File> {
    duplicate_if_at(io::stdout(), path).or_else(|| duplicate_if_at(io::stderr(), path))
}

pub fn is_stdout(path: &Path) -> bool {
    duplicate_if_at(io::stdout(), path).is_some()
}

/// Such as `NUL` and `CON`, which have no metadata.
pub fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| {
        let first = path.components().next();
        matches!(first, Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::DeviceNS(_)))
    })
}

#[cfg(unix)]
fn duplicate_if_at(stream: impl std::os::fd::AsFd, path: &Path) -> Option<File> {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    // Any number of writers can share `/dev/null` or a terminal.
    let wanted = path.metadata().ok().filter(|it| !it.file_type().is_char_device())?;
    let file = File::from(stream.as_fd().try_clone_to_owned().ok()?);
    let found = file.metadata().ok()?;
    ((found.dev(), found.ino()) == (wanted.dev(), wanted.ino())).then_some(file)
}

#[cfg(not(unix))]
fn duplicate_if_at(_: impl io::Write, _: &Path) -> Option<File> {
    None
}
