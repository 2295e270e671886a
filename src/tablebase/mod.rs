//! Exact values of the 3x4 games.

pub enum Table {}
#[derive(Debug, thiserror::Error)]
pub enum TableError {}
