//! An engine for Dōbutsu shōgi, shogi, the games between them, and those that [`Variants`] reads
//! from a `variants.ini`.
//!
//! A [`Game`] holds a position and its past, and knows the rules. An [`Engine`] chooses moves. A
//! [`Tablebase`] gives the exact value of any position of a small game. A [`Record`] reads and
//! writes games with their variations, and a [`Dialogue`] speaks USI, UCI and XBoard.
//!
//! The library uses no thread, file or clock but those of its [`Host`]. The default feature `cli`
//! adds the `raion` program; without it the crate needs no terminal, and builds for WebAssembly.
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

// The library holds parts that only the commands use. A build with them finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod arena;
mod book;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod design;
mod dialogue;
mod encoding;
mod engine;
mod eval;
mod host;
mod machine;
#[cfg(feature = "cli")]
mod makebook;
mod notation;
#[cfg(feature = "cli")]
mod play;
mod position;
mod protocol;
#[cfg(feature = "python")]
mod python;
mod search;
#[cfg(feature = "cli")]
mod server;
mod session;
mod solver;
#[cfg(not(target_family = "wasm"))]
mod storage;
mod tablebase;
#[cfg(feature = "cli")]
mod train;
mod tutor;
mod types;
mod variant;
#[cfg(any(all(feature = "web", target_family = "wasm"), feature = "typescript"))]
mod wasm;

#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use dialogue::Dialogue;
pub use engine::tables::Tablebase;
pub use engine::{Analysis, Decision, Engine, OptionError, StopHandle};
#[cfg(not(target_family = "wasm"))]
pub use host::NativeHost;
pub use host::{Blob, Host, InPlaceHost, Work};
pub use notation::record::{
    End, Fault as RecordFault, MoveFault, NodeId, Notes, Omission, Place as RecordPlace, Reason,
    Record, RecordError, RecordFile, Step, Unplayed, Unwritable, Verdict,
};
pub use notation::sfen::SfenError;
pub use notation::{Error, MoveError, VariantError, Variants};
pub use position::{Ending, Game, IllegalMove, MoveParts, Outcome, SetupError};
pub use search::mate::MateAnswer;
pub use search::{Clock, Limits, Line, Report};
pub use tablebase::TableError;
pub use types::{Color, Coord, Move, NotASquare, Piece, PieceKind, Score};
pub use variant::definition::DefinitionError;
pub use variant::{Defined, UnknownVariant, Variant};
#[cfg(feature = "typescript")]
#[doc(hidden)]
pub use wasm::typescript::typescript_types;
