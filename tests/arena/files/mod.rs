//! What the commands replace, and what they refuse to. docs/files.md gives the rules.

mod course;
mod encodings;
mod limits;
mod old_rules;
mod outputs;
mod own_files;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Site;

/// Each file below `folder`, by its path from there.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(
                contents(&entry.path()).into_iter().map(|(it, bytes)| (name.join(it), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap_or_default());
        }
    }
    files
}

fn site_with(files: &BTreeMap<PathBuf, Vec<u8>>) -> Site {
    let site = Site::new();
    files.iter().for_each(|(name, bytes)| put(&site, name.to_str().unwrap(), bytes));
    site
}

/// Writes a file, and makes its directory.
fn put(site: &Site, name: &str, bytes: &[u8]) {
    fs::create_dir_all(site.path(name).parent().unwrap()).unwrap();
    site.write(name, bytes);
}

/// A copy of what the release at 17ec11c wrote.
fn release() -> Site {
    site_with(&contents(&data("release/17ec11c")))
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The command is refused, and no file but a lock is made or changed.
#[track_caller]
fn assert_harmless(site: &Site, words: &str, cause: &str) {
    let files = || {
        let mut files = contents(&site.path(""));
        files.retain(|name, _| name.extension().is_none_or(|it| it != "lock"));
        files
    };
    let before = files();
    site.assert_refused(words, cause);
    assert!(files() == before, "{words} has changed a file");
}
