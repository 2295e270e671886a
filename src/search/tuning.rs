//! How selective the search is. Margins are in hundredths of a pawn, depths in plies.

use crate::variant::Spec;

pub struct Tuning {
    pub aspiration_window: i32,
    /// Nodes up to this depth use the thread's own small hash table.
    pub private_depth: i32,
    /// A node this far above beta for each ply of depth is not searched.
    pub standing_margin: i32,
    /// Whether passing is a fair test of a position. On 3x4 having to move is too often the trouble.
    pub null_move: bool,
    /// A quiet move is not tried in a node this far below alpha for each ply of depth.
    pub futility_margin: i32,
    /// The quiet moves tried at depth 0, before the square of the depth is added.
    pub late_moves: i32,
    /// A move is not tried if it hangs this much for each ply of depth.
    pub exchange_margin: i32,
    /// The reduction of late moves, in 1024ths of the product of two logarithms.
    pub reduction: i32,
    /// The least depth at which a move that stands out alone is searched deeper.
    pub singular_depth: i32,
    /// A mate of up to this many plies is searched again in full width, to make its distance exact.
    pub exhaustive_plies: usize,
}

impl Tuning {
    pub const fn of(spec: &Spec) -> Self {
        if spec.has_try() {
            Self {
                aspiration_window: 40,
                private_depth: 5,
                standing_margin: 160,
                null_move: false,
                futility_margin: 200,
                late_moves: 4,
                exchange_margin: 300,
                reduction: 500,
                singular_depth: i32::MAX,
                exhaustive_plies: 13,
            }
        } else {
            Self {
                aspiration_window: 40,
                private_depth: 0,
                standing_margin: 150,
                null_move: true,
                futility_margin: 160,
                late_moves: 4,
                exchange_margin: 150,
                reduction: 480,
                singular_depth: 7,
                exhaustive_plies: if spec.geometry.files < 9 { 7 } else { 5 },
            }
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
