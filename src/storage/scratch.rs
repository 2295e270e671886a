use std::fs::File;
use std::io;
use std::path::Path;

use super::paths::resolve;

/// A file that goes with the process, however that ends. It is made on the disk that holds
/// `neighbour`. The system's own place for such files is the second choice, since it may be memory.
pub fn scratch_file(neighbour: &Path) -> io::Result<File> {
    let is_on_disk = neighbour.metadata().ok().is_none_or(|it| it.is_file());
    let neighbour = resolve(neighbour);
    let beside = neighbour.parent().filter(|_| is_on_disk).map(tempfile::tempfile_in);
    beside.and_then(Result::ok).map_or_else(tempfile::tempfile, Ok)
}
