//! A [`Score`] as one integer, which is what alpha-beta needs.

use crate::types::Score;

pub type Value = i32;

pub const MAX_PLY: usize = 128;

pub const DRAW: Value = 0;
pub const INFINITY: Value = 32_000;
const MATE: Value = 31_000;
const SLOWEST_MATE: Value = MATE - 1000;

/// A win by a repetition, such as the opponent's perpetual check. That depends on the path, so it never counts as a mate.
pub const FORFEIT: Value = 25_000;

#[inline]
pub const fn win_at(ply: usize) -> Value {
    MATE - ply as Value
}

#[inline]
pub const fn loss_at(ply: usize) -> Value {
    -win_at(ply)
}

#[inline]
pub const fn is_win(value: Value) -> bool {
    value >= SLOWEST_MATE
}

#[inline]
pub const fn is_loss(value: Value) -> bool {
    value <= -SLOWEST_MATE
}

#[inline]
pub const fn is_mate(value: Value) -> bool {
    is_win(value.abs())
}

/// Whether `value` is one that an evaluation could give, and so far from any win or loss.
#[inline]
pub const fn is_estimate(value: Value) -> bool {
    value.abs() < 20_000
}

/// Only two such values can be averaged or compared by a margin.
#[inline]
pub const fn are_estimates(one: Value, other: Value) -> bool {
    is_estimate(one) && is_estimate(other)
}

/// The ply at which a mate is given.
#[inline]
pub fn mate_ply(value: Value) -> Option<usize> {
    is_mate(value).then(|| (MATE - value.abs()).max(0) as usize)
}

/// The same value seen from `plies` further up the tree, or further down if that is negative.
#[inline]
pub const fn seen_from_above(value: Value, plies: i32) -> Value {
    if is_mate(value) { value - value.signum() * plies } else { value }
}

pub fn to_score(value: Value) -> Score {
    match mate_ply(value) {
        Some(plies) if value > 0 => Score::Win(plies as u16),
        Some(plies) => Score::Loss(plies as u16),
        None => Score::Estimate(value),
    }
}

pub fn from_score(score: Score) -> Value {
    match score {
        Score::Win(plies) => win_at(plies.into()),
        Score::Loss(plies) => loss_at(plies.into()),
        Score::Draw => DRAW,
        Score::Estimate(value) => value,
    }
}
