//! Solved games: the order of positions, the file format and the probe.
//!
//! A table stores only how long each lost position holds out. The rest follows from one ply of
//! search: a position is won if a move leads to a lost one, and otherwise drawn.

pub mod axes;
pub mod axis;
mod contexts;
mod decoded;
mod error;
mod file;
pub mod guard;
mod header;
mod id;
pub mod kings;
pub mod lanes;
pub mod layout;
mod material;
pub mod model;
mod part;
mod probe;
mod range_coder;
pub mod reach;
pub mod record;
mod rules;
mod source;
pub mod spot;
pub mod subsets;
mod version_1;

pub use decoded::Memory;
pub use error::TableError;
pub use file::{CodedPart, Table};
pub use header::Distances;
pub use id::TableId;
pub use material::{Material, binomial};
pub use probe::{after, immediate_score};
pub use rules::{bans_quiet_drops, endless_winner, ignored_rules};

use crate::types::Color;

/// A table is about the player to move, who holds out against the other. That player is always the
/// first: for the second, the board and the rules are turned round.
pub const DEFENDER: Color = Color::First;
pub const ATTACKER: Color = Color::Second;
