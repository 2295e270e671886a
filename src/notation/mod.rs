//! Positions, moves and games as text.

mod diagram;
mod error;
pub mod fen;
pub mod fen_game;
mod game;
mod game_record;
pub mod json;
mod lines;
mod loose;
mod moves;
mod pieces;
pub mod record;
pub mod san;
mod setup;
pub mod sfen;
pub mod stored_game;
mod variant_names;
mod variants;

pub use diagram::{diagram, fen_diagram};
pub use error::Error;
#[cfg(feature = "python")]
pub use error::MAX_MOVES;
pub use game::{Closing, GameText, GameTextError};
pub use lines::{LineError, Lines, MAX_LINE_BYTES};
pub use loose::looks_like_board;
pub use moves::{Mark, MoveError, MoveText};
pub use pieces::write_hand;
pub use setup::SetupText;
pub use variant_names::is_name_of;
pub use variants::{VariantError, Variants};

pub use crate::types::{Excerpt, printable};
pub use crate::variant::Letters;
