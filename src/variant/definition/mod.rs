//! Games as Fairy-Stockfish's `variants.ini` defines them.
//!
//! A file is split into [`Section`](ini::Section)s. A game's sections, from its furthest parent on,
//! are applied to one [`Draft`](draft::Draft), and that is turned into a
//! [`Definition`](super::Definition).

pub(super) mod built_in;
mod draft;
mod error;
mod file;
mod ini;
mod keys;
mod lineage;
mod naming;
mod pieces;
pub mod stored;
mod translate;
mod twin;
mod values;

pub use self::error::{Cause, DefinitionError, Place};
pub use self::file::{Entry, read};
pub use self::ini::MAX_BYTES;
