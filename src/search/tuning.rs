//! What the search does in each game, and with which margins.

use super::margins::Margins;
use crate::position::{Position, with_board};
use crate::variant::{Ruleset, Variant};

/// A game's choices, as constants.
pub trait Tuned {
    const TUNING: Tuning;

    /// On 3x4 they are constants too, so that what they leave out costs nothing.
    #[inline(always)]
    fn margins(chosen: &Margins) -> &Margins {
        if Self::TUNING.is_tunable { chosen } else { const { &Self::TUNING.margins } }
    }
}

impl<R: Ruleset> Tuned for R {
    const TUNING: Tuning = match R::COMPILED {
        Some(Variant::Dobutsu | Variant::TwelveJanggi) => Tuning::DOBUTSU,
        Some(Variant::GoroGoro | Variant::GoroGoroPlus) => Tuning::GORO_GORO,
        Some(Variant::Shogi) => Tuning::SHOGI,
        Some(Variant::Defined(_)) | None => Tuning::ANY_GAME,
    };
}

pub struct Tuning {
    pub margins: Margins,
    pub is_tunable: bool,

    /// A mate of up to this many plies is searched again in full width, to make its distance exact.
    pub exhaustive_plies: usize,
    /// The nodes between two looks at the clock: well under a millisecond.
    pub poll_interval: u64,

    /// Nodes up to this depth use the thread's own small table.
    pub leaf_depth: i32,
    /// Whether those nodes use the shared table after all when there are several threads.
    pub threads_share_leaves: bool,
    /// Whether a look into a table costs less than the captures that it could save.
    pub quiescence_uses_tt: bool,
    /// Whether the evaluation is dear enough to take from an entry.
    pub reuses_tt_eval: bool,

    /// On 3x4 having to move is too often the trouble.
    pub has_null_move: bool,
    pub has_singular_extension: bool,
    pub has_history_pruning: bool,
    /// Whether a move's margins go by the depth that is left after its reduction.
    pub prunes_by_reduced_depth: bool,
    /// Whether an exchange counts the loss of a promoted piece that has joined in.
    pub see_counts_promoted: bool,
    /// Whether history tells a move out of an attack from one into it. 3x4 is too crowded for that.
    pub history_sees_threats: bool,
}

impl Tuning {
    const GORO_GORO: Self = Self {
        margins: Margins::USUAL,
        is_tunable: true,
        exhaustive_plies: 7,
        poll_interval: 256,
        leaf_depth: 0,
        threads_share_leaves: true,
        quiescence_uses_tt: true,
        reuses_tt_eval: true,
        has_null_move: true,
        has_singular_extension: true,
        has_history_pruning: true,
        prunes_by_reduced_depth: true,
        see_counts_promoted: true,
        history_sees_threats: true,
    };

    const ANY_GAME: Self =
        Self { exhaustive_plies: 5, has_history_pruning: false, ..Self::GORO_GORO };

    const SHOGI: Self = Self {
        margins: Margins { pace: 75, see_quiet_margin: 80, ..Margins::USUAL },
        ..Self::ANY_GAME
    };

    const DOBUTSU: Self = Self {
        margins: Margins {
            pace: 100,
            rfp_margin: 160,
            razoring_depth: 0,
            futility_margin: 200,
            see_quiet_margin: 300,
            see_noisy_margin: 600,
            delta_margin: 200,
            lmr_base: 768,
            lmr_scale: 500,
            history_bonus: 120,
            close_check_bonus: 0,
            ..Margins::USUAL
        },
        is_tunable: false,
        exhaustive_plies: 13,
        poll_interval: 2048,
        leaf_depth: 5,
        threads_share_leaves: false,
        quiescence_uses_tt: false,
        reuses_tt_eval: false,
        has_null_move: false,
        has_singular_extension: false,
        has_history_pruning: false,
        prunes_by_reduced_depth: false,
        see_counts_promoted: false,
        history_sees_threats: false,
    };

    pub fn of(position: &Position) -> Self {
        const fn of_ruleset<R: Ruleset>(_: R) -> Tuning {
            R::TUNING
        }
        with_board!(position, |board| of_ruleset(board.ruleset()))
    }
}

/// 32 times the natural logarithm of `number`, roughly, as `log2` with a linear fraction.
#[inline(always)]
pub fn log_times_32(number: i32) -> i32 {
    const TABLE: [u8; 64] = {
        let (mut table, mut number) = ([0; 64], 1_u32);
        while number < 64 {
            let whole = number.ilog2();
            let log2_times_64 = 64 * whole + ((64 * number) >> whole) - 64;
            table[number as usize] = (log2_times_64 * 355 / 1024) as u8;
            number += 1;
        }
        table
    };
    TABLE[(number as usize).min(63)].into()
}
