use std::path::PathBuf;

use thiserror::Error;

use crate::arena::SettingError;
use crate::notation::{Excerpt, printable};
use crate::tablebase::TableId;
use crate::variant::Variant;

/// Why a command cannot do what its arguments ask.
#[derive(Debug, Error)]
pub enum CommandError {
    #[error("engine {0}: {1}")]
    Engine(usize, SettingError),
    #[error("{0}: {1}")]
    Flag(&'static str, SettingError),
    #[error("two engines are named {0}")]
    SameName(Excerpt),
    #[error("a match needs two engines: give --engine once for each")]
    TooFewEngines,
    #[error("--sprt compares two engines, not {0}")]
    SprtEngines(usize),
    #[error(
        "--table needs a solved game, and {0} has no table: `raion solve` makes one if it fits"
    )]
    NoTable(Variant),
    #[error("cannot make the table of {0}")]
    Unsolved(TableId),
    #[error(
        "USI cannot say how many checks are left: give proto=uci, or openings as `startpos moves ...`"
    )]
    ChecksInUsi,
    #[error("engines cannot be sent the path {0:?} as a line of text")]
    UnsendablePath(PathBuf),
    #[error("{} holds games of {}, under other rules than those asked for", printable(&.0.to_string_lossy()), .1)]
    OtherRules(PathBuf, Variant),
    #[error("{0} is played by its table: --variant names another game")]
    NotTunable(Variant),
}
