//! An engine for Dōbutsu shōgi and its family.

mod arena;
mod cli;
mod engine;
mod eval;
mod notation;
mod play;
mod position;
mod protocol;
mod search;
mod server;
mod session;
mod solver;
mod storage;
mod tablebase;
mod types;
mod variant;

pub use cli::run_command_line;
pub use engine::tables::Tablebase;
pub use engine::{Analysis, Decision, Engine, OptionError};
pub use notation::Error;
pub use position::{Ending, Game, Outcome};
pub use search::{Clock, Limits, Line};
pub use tablebase::TableError;
pub use types::{Color, Move, Score};
pub use variant::{UnknownVariant, Variant};
