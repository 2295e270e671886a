//! Where a path leads.

use std::fs;
use std::path::{self, Path, PathBuf};

/// As many as Linux follows. More are a loop.
const MAX_LINKS: usize = 40;

/// The absolute path without links. Unlike [`fs::canonicalize`], it needs no file to be there yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let resolve_from = |ancestor: &Path| {
        let mut resolved = fs::canonicalize(ancestor).ok()?;
        resolved.extend(path.strip_prefix(ancestor).ok()?);
        Some(resolved)
    };
    path.ancestors().find_map(resolve_from).unwrap_or(path)
}

/// `path` with `suffix` after its name.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
