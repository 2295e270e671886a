//! How a table's file begins.

pub const MAGIC: [u8; 8] = *b"RAION-TB";
pub const VERSION: u32 = 1;

/// The magic, the version, the [`TableId`](super::TableId) and the longest loss.
pub const HEADER_BYTES: usize = 20;
