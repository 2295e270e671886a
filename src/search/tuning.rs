//! How selective the search is. Margins are in hundredths of a pawn, depths in plies.

use crate::variant::{Ruleset, Variant};

/// The margins of a game, as constants.
pub trait Tuned {
    const TUNING: Tuning;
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
    // Iterative deepening
    pub aspiration_depth: i32,
    pub aspiration_window: i32,
    /// A window that has grown past this is opened altogether.
    pub widest_window: i32,
    /// A move at the root is reduced by a ply for each so many before it, up to `root_reduction`.
    pub root_moves_per_ply: i32,
    pub root_reduction: i32,
    /// A mate of up to this many plies is searched again in full width, to make its distance exact.
    pub exhaustive_plies: usize,

    // Time
    /// The percentage of its share of the clock that a move gets.
    pub pace: u32,
    /// The percentage of that for a new best move, and what each steady iteration takes off.
    pub fresh_effort: u32,
    pub steady_saving: u32,
    pub most_steady_iterations: u32,
    /// A fall of the value by up to this much adds half as many percent.
    pub greatest_fall: i32,
    /// The nodes between two looks at the clock: well under a millisecond.
    pub poll_interval: u64,

    // Transposition tables
    /// Nodes up to this depth use the thread's own small table.
    pub leaf_depth: i32,
    /// Whether those nodes use the shared table after all when there are several threads.
    pub threads_share_leaves: bool,
    /// Whether a look into a table costs less than the captures that it could save.
    pub quiescence_uses_tt: bool,
    /// Whether the evaluation is dear enough to take from an entry.
    pub reuses_tt_eval: bool,
    /// Internal iterative reduction: from this depth, a node without a TT move loses a ply.
    pub iir_depth: i32,

    // Pruning of whole nodes
    /// Reverse futility: a node this far above beta for each ply of depth is not searched.
    pub rfp_margin: i32,
    pub rfp_depth: i32,
    /// An upper bound in the table forbids that and the null move, if it is at most so much shallower.
    pub tt_veto_plies: i32,
    /// A node this far below beta for each ply of depth has only its captures searched at first.
    pub razoring_margin: Option<i32>,
    pub razoring_depth: i32,
    /// The least depth for a null move. On 3x4 having to move is too often the trouble.
    pub null_move_depth: Option<i32>,
    /// Its reduction, with a ply more for each so much depth, and for each so much above beta.
    pub null_move_reduction: i32,
    pub null_move_depth_per_ply: i32,
    pub null_move_margin_per_ply: i32,
    pub null_move_margin_plies: i32,

    // Pruning of moves
    pub move_pruning_depth: i32,
    /// Whether a move's margins go by the depth that is left after its reduction.
    pub prunes_by_reduced_depth: bool,
    /// A quiet move is not tried in a node this far below alpha for each ply of depth.
    pub futility_margin: i32,
    /// So much history counts as a hundredth of a pawn there.
    pub futility_history_unit: i32,
    /// A quiet move is not tried if its history is this far below zero for each ply of depth.
    pub history_margin: Option<i32>,
    /// Late-move pruning: the quiet moves tried at depth 0, before the square of the depth is added.
    pub lmp_base: i32,
    /// A quiet move is not tried if it hangs this much for each ply of depth.
    pub see_quiet_margin: i32,
    /// The same for a check, a capture or a promotion.
    pub see_noisy_margin: i32,
    /// Whether an exchange counts the loss of a promoted piece that has joined in.
    pub see_counts_promoted: bool,

    // Quiescence
    /// Delta pruning: what a capture may gain beyond the piece.
    pub delta_margin: i32,
    /// Captured pieces come back, so from this many plies on only recaptures are tried.
    pub recaptures_from: u32,

    // Extensions and late-move reductions
    /// The least depth at which a move that stands out alone is searched deeper.
    pub singular_depth: i32,
    /// By how much for each ply it must stand out, on the word of an entry at most so much shallower.
    pub singular_margin: i32,
    pub singular_tt_plies: i32,
    /// How many of a node's first moves are extended if they give check.
    pub check_extension_moves: i32,
    pub lmr_depth: i32,
    /// The reduction of any late move, in 1024ths of a ply.
    pub lmr_base: i32,
    /// The further reduction, in 1024ths of the product of two logarithms.
    pub lmr_scale: i32,
    /// So much history takes a 1024th of a ply off.
    pub lmr_history_unit: i32,

    // Move order
    /// What a cutoff adds to a move's history for each ply of depth, up to `history_bonus_plies`.
    pub history_bonus: i32,
    pub history_bonus_plies: i32,
    /// Whether history tells a move out of an attack from one into it. 3x4 is too crowded for that.
    pub history_sees_threats: bool,
    /// What a check from close by adds to a move's history.
    pub close_check_bonus: i32,
    /// The history that a killer or a promotion is credited with.
    pub killer_history: i32,
    /// Where a capture that loses material stands among the quiet moves.
    pub losing_capture_history: i32,
    /// Most valuable victim, least valuable attacker: the victim's weight, and a promotion's bonus.
    pub victim_weight: i32,
    pub promoting_capture_bonus: i32,
}

impl Tuning {
    const GORO_GORO: Self = Self {
        aspiration_depth: 4,
        aspiration_window: 40,
        widest_window: 2000,
        root_moves_per_ply: 4,
        root_reduction: 2,
        exhaustive_plies: 7,

        pace: 90,
        fresh_effort: 110,
        steady_saving: 10,
        most_steady_iterations: 6,
        greatest_fall: 150,
        poll_interval: 256,

        leaf_depth: 0,
        threads_share_leaves: true,
        quiescence_uses_tt: true,
        reuses_tt_eval: true,
        iir_depth: 4,

        rfp_margin: 90,
        rfp_depth: 7,
        tt_veto_plies: 2,
        razoring_margin: Some(300),
        razoring_depth: 3,
        null_move_depth: Some(2),
        null_move_reduction: 4,
        null_move_depth_per_ply: 4,
        null_move_margin_per_ply: 300,
        null_move_margin_plies: 3,

        move_pruning_depth: 6,
        prunes_by_reduced_depth: true,
        futility_margin: 110,
        futility_history_unit: 128,
        history_margin: Some(2000),
        lmp_base: 4,
        see_quiet_margin: 150,
        see_noisy_margin: 300,
        see_counts_promoted: true,

        delta_margin: 600,
        recaptures_from: 5,

        singular_depth: 7,
        singular_margin: 6,
        singular_tt_plies: 3,
        check_extension_moves: 2,
        lmr_depth: 3,
        lmr_base: 1300,
        lmr_scale: 480,
        lmr_history_unit: 8,

        history_bonus: 400,
        history_bonus_plies: 10,
        history_sees_threats: true,
        close_check_bonus: 5000,
        killer_history: 8000,
        losing_capture_history: -4000,
        victim_weight: 8,
        promoting_capture_bonus: 2000,
    };

    const SHOGI: Self = Self {
        pace: 75,
        history_margin: None,
        see_quiet_margin: 80,
        exhaustive_plies: 5,
        ..Self::GORO_GORO
    };

    const DOBUTSU: Self = Self {
        exhaustive_plies: 13,
        pace: 100,
        poll_interval: 2048,
        leaf_depth: 5,
        threads_share_leaves: false,
        quiescence_uses_tt: false,
        reuses_tt_eval: false,
        rfp_margin: 160,
        razoring_margin: None,
        null_move_depth: None,
        prunes_by_reduced_depth: false,
        futility_margin: 200,
        history_margin: None,
        see_quiet_margin: 300,
        see_noisy_margin: 600,
        see_counts_promoted: false,
        delta_margin: 200,
        singular_depth: i32::MAX,
        lmr_base: 768,
        lmr_scale: 500,
        history_bonus: 120,
        history_sees_threats: false,
        close_check_bonus: 0,
        ..Self::GORO_GORO
    };

    const ANY_GAME: Self = Self { exhaustive_plies: 5, history_margin: None, ..Self::GORO_GORO };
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
