//! `raion solve --list` and `--clear`.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use super::{Exit, warn};
use crate::host::{Host, NativeHost};
use crate::solver::Bytes;
use crate::storage::{CachedFile, cache_limit, remove_leftovers};
use crate::tablebase::{Table, TableError, TableId};
use crate::variant::Variant;

/// A file of the cache, and what its header says.
type Entry = (CachedFile, Result<TableId, TableError>);

/// Lists the tables of one game or of all, the most recently used first.
pub fn list(game: Option<Variant>) -> Exit {
    let (limit, entries) = (cache_limit()?, entries(game)?);
    for (CachedFile { path, size, last_used }, id) in entries.iter().rev() {
        let what = id.as_ref().map_or("unreadable".into(), TableId::to_string);
        let time = humantime::format_rfc3339_seconds((*last_used).max(std::time::UNIX_EPOCH));
        writeln!(io::stdout(), "{what}\t{size}\t{time}\t{}", path.display())?;
    }
    warn(format!("{}; the cache may hold {}", summary(&entries), Bytes(limit as f64)));
    Ok(ExitCode::SUCCESS)
}

/// Removes the tables of one game or of all.
pub fn clear(game: Option<Variant>) -> Exit {
    let (mut entries, mut exit) = (entries(game)?, ExitCode::SUCCESS);
    entries.retain(|(file, _)| {
        let Err(error) = file.remove() else { return true };
        warn(format!("cannot remove {:?}: {error}", file.path));
        exit = ExitCode::FAILURE;
        false
    });
    remove_leftovers(&NativeHost::new().cache_directory()?)?;
    writeln!(io::stdout(), "removed {}", summary(&entries))?;
    Ok(exit)
}

fn entries(game: Option<Variant>) -> Result<Vec<Entry>, Box<dyn Error>> {
    let host = NativeHost::new();
    let directory = host.cache_directory()?;
    let files = CachedFile::list(&directory)
        .map_err(|error| format!("cannot read {directory:?}: {error}"))?;
    let entries = files.into_iter().map(|file| {
        let id = Table::peek(&host, &file.path);
        (file, id)
    });
    let is_wanted = |(_, id): &Entry| match id {
        Ok(id) => game.is_none_or(|game| id.is_of(game)),
        Err(TableError::NotATable(_)) => false,
        Err(_) => game.is_none(),
    };
    Ok(entries.filter(is_wanted).collect())
}

fn summary(entries: &[Entry]) -> String {
    let size = Bytes(entries.iter().map(|(file, _)| file.size).sum::<u64>() as f64);
    format!("{} table{} ({size})", entries.len(), if entries.len() == 1 { "" } else { "s" })
}
