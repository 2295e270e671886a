//! Draws reachable positions at random, without replacement.

use std::collections::BTreeMap;

use super::survey::{Images, survey};
use super::{Bytes, Workers};
use crate::position::{Position, Setup};
use crate::tablebase::spot::Spot;
use crate::tablebase::{TableError, TableId};
use crate::types::{Color, Score, spread};

/// What a position takes while the sample is drawn, at most.
const POSITION_BYTES: f64 = 500.0;

/// For that estimate, a game is taken to have no longer win.
const LONGEST_PLIES: u16 = 256;

pub struct Selection<'a> {
    pub count: usize,
    /// Whether to draw so many of each value, or so many in all.
    pub is_per_value: bool,
    pub is_wanted: &'a dyn Fn(Score) -> bool,
    pub seed: u64,
}

impl Selection<'_> {
    /// The solver checks its own needs, but not the sample's.
    pub fn check_memory(&self, id: TableId, free: Option<u64>) -> Result<(), TableError> {
        let usual = |plies| if plies % 2 == 1 { Score::Win(plies) } else { Score::Loss(plies) };
        let values = (1..=LONGEST_PLIES).map(usual).filter(|&it| (self.is_wanted)(it)).count();
        let rows = self.count as f64 * if self.is_per_value { values as f64 + 1.0 } else { 1.0 };
        let bytes = POSITION_BYTES * rows.min(2.0 * id.material.positions(id.variant.rules()));
        match free {
            Some(free) if bytes > free as f64 / 2.0 => Err(TableError::NoRoom(format!(
                "the sample could take {}, which is over half of the free memory",
                Bytes(bytes)
            ))),
            _ => Ok(()),
        }
    }
}

/// Distinct positions that `start` leads to and in which the game goes on, each as likely as any
/// other, with their values. They are fewer than asked for only if there are no more.
///
/// The seed gives each position a number, and the lowest are taken, in that order. So a sample
/// does not depend on the threads, and is the beginning of any larger one.
pub fn sample(
    start: &Position,
    selection: &Selection,
    workers: &Workers,
) -> Result<Vec<(Setup, Score)>, TableError> {
    let mut strata = BTreeMap::<Option<Score>, BTreeMap<_, (Setup, Score)>>::new();
    survey(start, Images::Distinct, workers, &mut |score, found| {
        if selection.count == 0 || !(selection.is_wanted)(score) {
            return;
        }
        let drawn = strata.entry(selection.is_per_value.then_some(score)).or_default();
        let mut highest = u64::MAX;
        found.for_each(|spot| {
            let number = shuffled(selection.seed, found.mover, spot);
            if number <= highest {
                drawn.insert(number, (found.setup(spot), score));
                if drawn.len() > selection.count {
                    highest = drawn.pop_last().map_or(highest, |(number, _)| number);
                }
            }
        });
    })?;
    Ok(strata.into_values().rev().flat_map(BTreeMap::into_values).collect())
}

/// SplitMix64, which gives no two positions the same number.
fn shuffled(seed: u64, mover: Color, Spot { pair, block, lane }: Spot) -> u64 {
    let mix = |number: u64| {
        let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        number ^ number >> 31
    };
    let place =
        (mover as u64) << 56 | (pair as u64) << 40 | (block as u64) << 8 | u64::from(lane.0);
    mix(spread(place).wrapping_add(mix(seed)))
}
