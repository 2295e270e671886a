//! How selective the search is. Margins are in hundredths of a pawn, depths in plies.

use crate::variant::Spec;

pub struct Tuning {
    pub aspiration_window: i32,
    /// The percentage of its share of the clock that a move gets.
    pub pace: u32,
    /// Nodes up to this depth use the thread's own small hash table.
    pub leaf_depth: i32,
    /// Whether those nodes use the shared table after all when there are several threads.
    pub team_shares_leaves: bool,
    /// A node this far above beta for each ply of depth is not searched.
    pub standing_margin: i32,
    /// A node this far below beta for each ply of depth has only its captures searched at first.
    pub razoring_margin: Option<i32>,
    /// Whether passing is a fair test of a position. On 3x4 having to move is too often the trouble.
    pub null_move: bool,
    /// Whether a move's margins go by the depth that is left after its reduction.
    pub prunes_by_reduced_depth: bool,
    /// A quiet move is not tried in a node this far below alpha for each ply of depth.
    pub futility_margin: i32,
    /// A quiet move is not tried if its history is this far below zero for each ply of depth.
    pub history_margin: Option<i32>,
    /// What a cutoff adds to a move's history for each ply of depth.
    pub history_bonus: i32,
    /// The quiet moves tried at depth 0, before the square of the depth is added.
    pub late_moves: i32,
    /// A quiet move is not tried if it hangs this much for each ply of depth.
    pub exchange_margin: i32,
    /// The same for a check, a capture or a promotion.
    pub sacrifice_margin: i32,
    /// What a capture at a leaf may gain beyond the piece.
    pub capture_margin: i32,
    /// The reduction of any late move, in 1024ths of a ply.
    pub least_reduction: i32,
    /// The further reduction, in 1024ths of the product of two logarithms.
    pub reduction: i32,
    /// The least depth at which a move that stands out alone is searched deeper.
    pub singular_depth: i32,
    /// A mate of up to this many plies is searched again in full width, to make its distance exact.
    pub exhaustive_plies: usize,
}

impl Tuning {
    const THREE_BY_FOUR: Self = Self {
        aspiration_window: 40,
        pace: 100,
        leaf_depth: 5,
        team_shares_leaves: false,
        standing_margin: 160,
        razoring_margin: None,
        null_move: false,
        prunes_by_reduced_depth: false,
        futility_margin: 200,
        history_margin: None,
        history_bonus: 120,
        late_moves: 4,
        exchange_margin: 300,
        sacrifice_margin: 600,
        capture_margin: 200,
        least_reduction: 768,
        reduction: 500,
        singular_depth: i32::MAX,
        exhaustive_plies: 13,
    };

    const FIVE_BY_SIX: Self = Self {
        aspiration_window: 40,
        pace: 90,
        leaf_depth: 0,
        team_shares_leaves: true,
        standing_margin: 90,
        razoring_margin: Some(300),
        null_move: true,
        prunes_by_reduced_depth: true,
        futility_margin: 110,
        history_margin: Some(2000),
        history_bonus: 400,
        late_moves: 4,
        exchange_margin: 150,
        sacrifice_margin: 300,
        capture_margin: 600,
        least_reduction: 1300,
        reduction: 480,
        singular_depth: 7,
        exhaustive_plies: 7,
    };

    const NINE_BY_NINE: Self = Self {
        pace: 75,
        history_margin: None,
        exchange_margin: 80,
        exhaustive_plies: 5,
        ..Self::FIVE_BY_SIX
    };

    pub const fn of(spec: &Spec) -> Self {
        match spec.geometry.files {
            ..5 => Self::THREE_BY_FOUR,
            5..9 => Self::FIVE_BY_SIX,
            9.. => Self::NINE_BY_NINE,
        }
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
