//! Counts the positions that a game can reach, as Tanaka did in 2009.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::iter::Sum;

use super::Workers;
use super::reachable::Totals;
use super::survey::{Images, survey};
use crate::position::Position;
use crate::tablebase::TableError;
use crate::types::Score;

/// Positions that differ only by turn or by mirror image count as one, where the rules treat them
/// alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub reachable: u64,
    pub drawn_stalemates: u64,
    /// Play stops where the game is over, or the mover can capture the king. These are the
    /// others, by their value for the mover.
    pub values: BTreeMap<Score, u64>,
}

impl Census {
    /// The positions in which play goes on.
    pub fn open(&self) -> WdlCounts {
        let mut wdl = WdlCounts::default();
        self.values.iter().for_each(|(&score, &count)| wdl.add(score, count));
        wdl
    }
}

/// How many positions have each result, and the plies of the longest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WdlCounts {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub longest_win: u16,
    pub longest_loss: u16,
}

impl WdlCounts {
    pub fn total(&self) -> u64 {
        self.won + self.drawn + self.lost
    }

    pub(super) fn add(&mut self, score: Score, count: u64) {
        match score.cmp(&Score::Draw) {
            Ordering::Greater => self.won += count,
            Ordering::Equal => self.drawn += count,
            Ordering::Less => self.lost += count,
        }
        match score {
            Score::Win(plies) => self.longest_win = self.longest_win.max(plies),
            Score::Loss(plies) => self.longest_loss = self.longest_loss.max(plies),
            Score::Draw | Score::Estimate(_) => {}
        }
    }
}

impl Sum for WdlCounts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| WdlCounts {
            won: sum.won + part.won,
            drawn: sum.drawn + part.drawn,
            lost: sum.lost + part.lost,
            longest_win: sum.longest_win.max(part.longest_win),
            longest_loss: sum.longest_loss.max(part.longest_loss),
        })
    }
}

pub fn census(start: &Position, workers: &Workers) -> Result<Census, TableError> {
    let mut values = BTreeMap::new();
    let Totals { reachable, drawn_stalemates } =
        survey(start, Images::Folded, workers, &mut |score, found| {
            *values.entry(score).or_default() += found.count();
        })?;
    values.retain(|_, count| *count > 0);
    Ok(Census { reachable, drawn_stalemates, values })
}
