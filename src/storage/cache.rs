//! The directory in which tables are kept, and the bound on its size.

use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use etcetera::BaseStrategy;

use super::atomic::PARTIAL;
use super::lock::{LOCK, Lock};
use super::paths::sibling;

const DEFAULT_MEGABYTES: f64 = 10_000.0;

/// `$RAION_CACHE`, or else `raion` in the user's cache directory. It need not exist yet.
pub fn cache_directory() -> Option<PathBuf> {
    let chosen = env::var_os("RAION_CACHE").filter(|path| !path.is_empty());
    let usual = || etcetera::base_strategy::choose_native_strategy().ok();
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.cache_dir().join("raion")))
}

/// The bytes that the cache's tables may take.
pub fn cache_limit() -> io::Result<u64> {
    let chosen = env::var_os("RAION_CACHE_MB").filter(|text| !text.is_empty());
    let megabytes = chosen.map_or(Some(DEFAULT_MEGABYTES), |text| text.to_str()?.parse().ok());
    let bytes = megabytes.filter(|&it| it >= 0.0).map(|it| (it * 1e6) as u64);
    bytes.ok_or_else(|| io::Error::other("RAION_CACHE_MB must be a number of megabytes"))
}

/// An ordinary file with a name that Raion gives its tables.
pub struct CachedFile {
    pub path: PathBuf,
    pub size: u64,
    pub last_used: SystemTime,
}

impl CachedFile {
    /// The least recently used comes first.
    pub fn list(directory: &Path) -> io::Result<Vec<CachedFile>> {
        let describe = |entry: DirEntry| {
            entry.file_name().to_str().filter(|name| is_table_name(name))?;
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let last_used = metadata.modified().ok()?;
            Some(CachedFile { path: entry.path(), size: metadata.len(), last_used })
        };
        let mut files: Vec<_> = entries(directory)?.filter_map(describe).collect();
        files.sort_by_key(|file| file.last_used);
        Ok(files)
    }

    /// A table that is being written is refused.
    pub fn remove(&self) -> io::Result<()> {
        let is_busy = || io::Error::other("another process is solving it");
        let _lock = Lock::try_take_transient(&self.path)?.ok_or_else(is_busy)?;
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }
}

/// By the time of modification, since many systems keep no time of access.
pub fn mark_used(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(SystemTime::now())
}

/// Removes tables that `may_remove` allows, least recently used first, until all fit in `limit`.
pub fn trim_cache(
    directory: &Path,
    limit: u64,
    may_remove: &mut dyn FnMut(&Path) -> bool,
) -> io::Result<()> {
    remove_leftovers(directory)?;
    let files = CachedFile::list(directory)?;
    let (mut total, mut spared) = (files.iter().map(|file| file.size).sum::<u64>(), 0);
    for file in files {
        // Where spared tables fill the cache, the others still get a tenth of it. Without that
        // each would displace the last.
        if total <= limit || total - spared <= limit / 10 {
            break;
        } else if may_remove(&file.path) && file.remove().is_ok() {
            log::info!("removed {:?} to make room", file.path);
            total -= file.size;
        } else {
            spared += file.size;
        }
    }
    Ok(())
}

/// Removes the locks and the partial files of solvers that were killed.
pub fn remove_leftovers(directory: &Path) -> io::Result<()> {
    for name in entries(directory)?.filter_map(|entry| entry.file_name().into_string().ok()) {
        let table = name.strip_suffix(LOCK).or_else(|| name.strip_suffix(PARTIAL));
        if let Some(path) = table.filter(|name| is_table_name(name)).map(|it| directory.join(it))
            && let Ok(Some(_lock)) = Lock::try_take_transient(&path)
        {
            let _ = fs::remove_file(sibling(&path, PARTIAL));
        }
    }
    Ok(())
}

/// A directory that does not exist yet is empty.
fn entries(directory: &Path) -> io::Result<impl Iterator<Item = DirEntry>> {
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        other => Some(other?),
    };
    Ok(entries.into_iter().flatten().flatten())
}

/// Such as `dobutsu-g2e2c2-v1.tb` or `3x5-0123456789abcdef-v2.tb`. The user's own files may be in
/// the same directory.
fn is_table_name(name: &str) -> bool {
    let parts: Vec<_> = name.strip_suffix(".tb").unwrap_or_default().split('-').collect();
    let [game, key, version] = parts[..] else { return false };
    let without_digits = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
    let has_key = match game {
        "dobutsu" | "twelvejanggi" => without_digits(key) == "gec",
        _ => without_digits(game) == "x" && key.len() == 16 && u64::from_str_radix(key, 16).is_ok(),
    };
    has_key && without_digits(version) == "v"
}
