//! What the search does in each game, and with which margins.

use super::margins::Margins;
use crate::machine::with_bit_instructions;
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

    /// Runs a part of the search that much time goes to.
    #[inline(always)]
    fn hot<T>(work: impl FnOnce() -> T) -> T {
        if const { Self::TUNING.picks_instructions } { with_bit_instructions(work) } else { work() }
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
    /// Whether to choose instructions at run time. On 3x4 the choice costs more than it saves.
    pub picks_instructions: bool,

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
    pub has_probcut: bool,
    pub has_singular_extension: bool,
    pub has_history_pruning: bool,
    /// Whether a move's margins go by the depth that is left after its reduction.
    pub prunes_by_reduced_depth: bool,
    /// Whether an exchange counts the loss of a promoted piece that has joined in.
    pub see_counts_promoted: bool,
    /// Whether history tells a move out of an attack from one into it, and knows motifs. 3x4 is too
    /// crowded for that.
    pub history_sees_threats: bool,
    /// Whether the histories learn from evaluations and values, and not only from best moves.
    pub learns_from_values: bool,
}

impl Tuning {
    const GORO_GORO: Self = Self {
        margins: Margins::USUAL,
        is_tunable: true,
        picks_instructions: true,
        exhaustive_plies: 7,
        poll_interval: 256,
        leaf_depth: 0,
        threads_share_leaves: true,
        quiescence_uses_tt: true,
        reuses_tt_eval: true,
        has_null_move: true,
        has_probcut: true,
        has_singular_extension: true,
        has_history_pruning: true,
        prunes_by_reduced_depth: true,
        see_counts_promoted: true,
        history_sees_threats: true,
        learns_from_values: true,
    };

    const ANY_GAME: Self = Self { exhaustive_plies: 5, ..Self::GORO_GORO };

    const SHOGI: Self = Self { margins: Margins { pace: 75, ..Margins::USUAL }, ..Self::ANY_GAME };

    const DOBUTSU: Self = Self {
        margins: Margins {
            root_lmr_scale: 400,
            pace: 100,
            iir_depth: 4,
            rfp_margin: 160,
            razoring_depth: 0,
            futility_margin: 200,
            lmp_scale: 16,
            see_quiet_margin: 300,
            see_noisy_margin: 600,
            delta_margin: 200,
            recaptures_from: 5,
            quiescence_moves: 12,
            checking_plies: 0,
            evasions: 1,
            check_extension_moves: 2,
            lmr_depth: 3,
            lmr_least_depth: 2,
            lmr_base: 768,
            lmr_scale: 500,
            history_bonus: 120,
            history_penalty: 100,
            close_check_bonus: 0,
            losing_capture_history: -4000,
            ..Margins::USUAL
        },
        is_tunable: false,
        picks_instructions: false,
        exhaustive_plies: 13,
        poll_interval: 2048,
        leaf_depth: 5,
        threads_share_leaves: false,
        quiescence_uses_tt: false,
        reuses_tt_eval: false,
        has_null_move: false,
        has_probcut: false,
        has_singular_extension: false,
        has_history_pruning: false,
        prunes_by_reduced_depth: false,
        see_counts_promoted: false,
        history_sees_threats: false,
        learns_from_values: false,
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
