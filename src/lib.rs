//! An engine for Dōbutsu shōgi and its family: Twelve Janggi, Goro Goro and shogi.
//!
//! A [`Game`] holds a position and its past, and knows the rules. An [`Engine`] chooses moves. A
//! [`Tablebase`] gives the exact value of any 3x4 position.
//!
//! ```
//! use raion::{Decision, Engine, Game, Limits, Variant};
//!
//! let mut game = Game::new(Variant::GoroGoro);
//! game.play(game.parse_move("3d3c")?)?;
//!
//! let mut limits = Limits::default();
//! limits.depth = Some(8);
//! if let Decision::Play(reply) = Engine::new().search(&game, &limits).decision {
//!     println!("Raion plays {}", game.format_move(reply));
//!     game.play(reply)?;
//! }
//! assert_eq!(game.moves().len(), 2);
//! # Ok::<(), raion::Error>(())
//! ```

mod arena;
mod cli;
mod engine;
mod eval;
mod host;
mod machine;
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
mod train;
mod types;
mod variant;

pub use cli::run_command_line;
pub use engine::tables::Tablebase;
pub use engine::{Analysis, Decision, Engine, OptionError};
#[cfg(not(target_family = "wasm"))]
pub use host::NativeHost;
pub use host::{Blob, Host, InPlaceHost, Work};
pub use notation::{VariantError, Variants};
pub use position::{Ending, Error, Game, MoveParts, Outcome};
pub use search::{Clock, Limits, Line};
pub use tablebase::TableError;
pub use types::{Color, Coord, Move, NotASquare, Piece, PieceKind, Score};
pub use variant::definition::DefinitionError;
pub use variant::{Defined, UnknownVariant, Variant};
