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
    game: &Game,
    table: &Table,
    candidates: &[Move],
    count: usize,
    _: Manner,
) -> Result<Choice, TableError> {
    let line = |&mv: &Move| {
        Ok(Line { score: table.value(&game.position().after(mv))?.before_move(), moves: vec![mv] })
    };
    let mut lines = candidates.iter().map(line).collect::<Result<Vec<_>, TableError>>()?;
    lines.sort_by_key(|line| std::cmp::Reverse(line.score));
    lines.truncate(count);
    Ok(Choice { lines, probes: candidates.len() as u64 })
}
