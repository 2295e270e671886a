//! Choosing a move from the table.

use crate::position::Game;
use crate::search::Line;
use crate::tablebase::{Table, TableError};
use crate::types::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Exact,
    Tricky,
}
pub struct Manner {
    pub style: Style,
    pub skill: u8,
    pub seed: u64,
    pub vary: bool,
}
pub struct Choice {
    pub lines: Vec<Line>,
    pub probes: u64,
}
pub fn choose(
    _: &Game,
    table: &Table,
    _: &[Move],
    _: usize,
    _: Manner,
) -> Result<Choice, TableError> {
    match *table {}
}
