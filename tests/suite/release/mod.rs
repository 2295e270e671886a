//! What each release wrote still opens, and its program prints the same.
//! `tests/data/release/README.md` says what each file must work with.

mod coverage;
mod programs;
mod square;

use std::path::{Path, PathBuf};

fn releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release")
}
