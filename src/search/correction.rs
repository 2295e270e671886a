//! Correction history: how far searches have found the evaluation to be off in positions like this.

use super::history::{self, Context};
use super::value::Value;
use crate::position::Board;
use crate::types::spread;
use crate::variant::Ruleset;

const KEYS: usize = 5;
const INDEX_BITS: u32 = 13;

/// The most that one search moves an entry.
const LARGEST_STEP: i32 = history::LIMIT / 4;

pub struct Corrections {
    /// For each key, an entry for each mover.
    entries: Box<[[[i16; 2]; 1 << INDEX_BITS]; KEYS]>,
    /// The game and network whose errors they are.
    setting: u64,
}

impl Default for Corrections {
    fn default() -> Self {
        Self { entries: bytemuck::zeroed_box(), setting: 0 }
    }
}

impl Corrections {
    /// Forgets the errors of any other setting.
    pub fn prepare(&mut self, setting: u64) {
        if std::mem::replace(&mut self.setting, setting) != setting {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut *self.entries);
    }

    /// The entry of each key adds up to `most`.
    #[inline(always)]
    pub fn of<R: Ruleset>(&self, board: &Board<R>, context: Context, most: Value) -> Value {
        let entries = self.entries.iter().zip(keys(board, context));
        let sum: i32 = entries.map(|(it, at)| i32::from(it[at][board.turn() as usize])).sum();
        sum * most / history::LIMIT
    }

    /// A search of `depth` has come out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        context: Context,
        error: Value,
        depth: i32,
    ) {
        let step = (error * depth).clamp(-LARGEST_STEP, LARGEST_STEP);
        for (entries, at) in self.entries.iter_mut().zip(keys(board, context)) {
            history::nudge(&mut entries[at][board.turn() as usize], step);
        }
    }
}

/// The correction keys: of the pawns, the sliders, what stands around the kings, the hands, and the
/// last two moves.
#[inline(always)]
fn keys<R: Ruleset>(board: &Board<R>, [last, earlier]: Context) -> [usize; KEYS] {
    let hash = |bits: u128| {
        let folded = bits as u64 ^ ((bits >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (spread(folded) >> (64 - INDEX_BITS)) as usize
    };
    let (us, them) = (board.turn(), !board.turn());
    let castle = |color| board.king_set(color) | board.king_ring(color) & board.occupied();
    let hand = |color| u128::from_le_bytes(board.hand(color).0);
    [
        hash(board.pawns().0.into()),
        hash(board.sliders().0.into()),
        hash((castle(us) | castle(them)).0.into()),
        hash(hand(us) ^ hand(them) << 4),
        hash((last.index() as u128) << 16 | earlier.index() as u128),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Game;
    use crate::variant::Variant;

    #[test]
    fn a_lasting_error_is_corrected_up_to_the_limit_and_only_for_its_mover_and_setting() {
        let (mut corrections, context) = (Corrections::default(), Context::default());
        Game::new(Variant::Shogi).position().with_universal_board(|board| {
            let mut passed = *board;
            passed.pass();
            (0..100).for_each(|_| corrections.learn(board, context, -500, 9));
            assert!((-500..-490).contains(&corrections.of(board, context, 100)));
            assert_eq!(corrections.of(&passed, context, 100), 0);
            corrections.prepare(1);
            assert_eq!(corrections.of(board, context, 100), 0);
        });
    }
}
