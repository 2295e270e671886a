//! Positions, moves and games as text.

mod diagram;
pub mod fen;
mod game;
mod game_record;
pub mod json;
mod lines;
mod loose;
mod moves;
pub mod record;
mod setup;
pub mod sfen;
mod variants;

pub use diagram::diagram;
pub use game::{Closing, GameText, GameTextError};
pub use game_record::RecordError;
pub use lines::{LineError, Lines, MAX_LINE_BYTES};
pub use loose::looks_like_board;
pub use moves::{Mark, MoveError, MoveText};
pub use setup::SetupText;
pub use variants::{VariantError, Variants};

pub use crate::types::{Excerpt, printable};
pub use crate::variant::Letters;
