//! By how much the evaluation has lately been off in positions that are alike in some way.

use super::history::Context;
use super::value::Value;
use crate::position::Board;
use crate::types::PieceKind::{Gold, King, Silver};
use crate::types::{Bits, Color};
use crate::variant::Rules;

const SLOT_BITS: u32 = 14;
const LIKENESSES: usize = 4;
const LIMIT: i32 = 1024;

/// A position's slot in each table.
#[derive(Clone, Copy)]
pub struct Likeness([u16; LIKENESSES]);

impl Likeness {
    /// The hands, each player's king and generals, and the last two moves.
    #[inline(always)]
    pub fn of<R: Rules>(board: &Board<R>, context: Context) -> Self {
        let generals = board.moving_like(King) | board.moving_like(Gold) | board.moving_like(Silver);
        let [first, second] = Color::ALL.map(|color| (generals & board.side(color)).0.folded());
        let [ours, theirs] = Color::ALL.map(|color| board.hand(color).to_bits());
        let moves = context[0].index() << 16 | context[1].index();
        let slot = |key: u64| {
            let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
            hash as u16 ^ board.turn() as u16
        };
        Self([slot(ours | theirs.rotate_right(3)), slot(first), slot(second), slot(moves as u64)])
    }
}

/// One thread's corrections, kept from move to move of a game.
pub struct Corrections(Vec<[i16; 1 << SLOT_BITS]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(vec![[0; 1 << SLOT_BITS]; LIKENESSES])
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, Likeness(slots): Likeness) -> Value {
        let entries = self.0.iter().zip(slots).map(|(table, slot)| table[usize::from(slot) % table.len()]);
        entries.map(i32::from).sum::<i32>() * super::tune::<20>(0) / 256
    }

    /// A search of `depth` has found the corrected evaluation to be `error` too low.
    #[inline(always)]
    pub fn learn(&mut self, Likeness(slots): Likeness, error: Value, depth: i32) {
        let bonus = (error * depth / super::tune::<21>(16)).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(slots) {
            let entry = &mut table[usize::from(slot) % (1 << SLOT_BITS)];
            *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
        }
    }
}
