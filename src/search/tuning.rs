//! Which parts of the search each game uses.

use crate::variant::{Ruleset, Variant};

#[derive(Clone, Copy)]
pub struct Tuning {
    /// A mate of up to this many plies is searched again in full width, to make its distance exact.
    pub exhaustive_plies: usize,
    /// The nodes between two looks at the clock: well under a millisecond.
    pub poll_interval: u64,

    /// Nodes up to this depth use the thread's own small table. It pays only where nodes are cheap.
    pub leaf_depth: Option<i32>,
    /// Whether a look into a table costs less than the captures that it could save.
    pub quiescence_uses_tt: bool,
    /// Whether the evaluation is dear enough to take from an entry.
    pub reuses_tt_eval: bool,

    /// On 3x4 having to move is too often the trouble.
    pub has_null_move: bool,
    pub has_probcut: bool,
    pub has_singular_extension: bool,
    pub has_history_pruning: bool,
    pub has_capture_history: bool,
    /// Whether a node corrects the reduction of the move that led to it.
    pub has_hindsight: bool,
    /// Whether internal iterative reduction spares a node that should fail low.
    pub iir_spares_all_nodes: bool,
    /// Whether a shallow node's fail-high value is drawn toward beta.
    pub damps_cutoffs: bool,
    /// Whether a king that is near a try suspends pruning, for no evaluation sees who wins such a
    /// race. On 3x4 one nearly always is, and the search is deep enough without it.
    pub heeds_tries: bool,
    /// Whether a move's margins go by the depth that is left after its reduction.
    pub prunes_by_reduced_depth: bool,
    /// Whether an exchange counts the loss of a promoted piece that has joined in.
    pub see_counts_promoted: bool,
    /// Whether history tells a move out of an attack from one into it. 3x4 is too crowded for that.
    pub history_sees_threats: bool,
    /// Whether quiet moves that do the same thing share a history and a prior.
    pub has_motifs: bool,
    /// Whether the histories learn from evaluations and values, and not only from best moves.
    pub learns_from_values: bool,
    /// Whether a move teaches the histories the more, the less they expected its result.
    pub learns_from_errors: bool,
}

impl Tuning {
    const GORO_GORO: Self = Self {
        exhaustive_plies: 7,
        poll_interval: 256,
        leaf_depth: None,
        quiescence_uses_tt: true,
        reuses_tt_eval: true,
        has_null_move: true,
        has_probcut: true,
        has_singular_extension: true,
        has_history_pruning: true,
        has_capture_history: true,
        has_hindsight: true,
        iir_spares_all_nodes: true,
        damps_cutoffs: true,
        heeds_tries: true,
        prunes_by_reduced_depth: true,
        see_counts_promoted: true,
        history_sees_threats: true,
        has_motifs: true,
        learns_from_values: true,
        learns_from_errors: true,
    };

    const ANY_GAME: Self = Self { exhaustive_plies: 5, ..Self::GORO_GORO };

    const DOBUTSU: Self = Self {
        exhaustive_plies: 13,
        poll_interval: 2048,
        leaf_depth: Some(5),
        quiescence_uses_tt: false,
        reuses_tt_eval: false,
        has_null_move: false,
        has_probcut: false,
        has_singular_extension: false,
        has_history_pruning: false,
        has_capture_history: false,
        has_hindsight: false,
        iir_spares_all_nodes: false,
        damps_cutoffs: false,
        heeds_tries: false,
        prunes_by_reduced_depth: false,
        see_counts_promoted: false,
        history_sees_threats: false,
        has_motifs: false,
        learns_from_values: false,
        learns_from_errors: false,
    };

    /// Inlined, it is a constant for every ruleset but the universal one.
    #[inline(always)]
    pub fn of(ruleset: impl Ruleset) -> Self {
        match ruleset.twin() {
            Some(Variant::Dobutsu | Variant::TwelveJanggi) => Self::DOBUTSU,
            Some(Variant::GoroGoro | Variant::GoroGoroPlus) => Self::GORO_GORO,
            _ => Self::ANY_GAME,
        }
    }
}

/// 32 times the natural logarithm of `number`, roughly, as `log2` with a linear fraction.
#[inline(always)]
pub fn log_times_32(number: i32) -> i32 {
    const TABLE: [u8; 256] = {
        let (mut table, mut number) = ([0; 256], 1_u32);
        while number < 256 {
            let whole = number.ilog2();
            let log2_times_64 = 64 * whole + ((64 * number) >> whole) - 64;
            table[number as usize] = (log2_times_64 * 355 / 1024) as u8;
            number += 1;
        }
        table
    };
    TABLE[(number as usize).min(255)].into()
}
