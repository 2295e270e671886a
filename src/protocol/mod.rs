//! Dialects.

pub mod uci;
pub mod xboard;
