//! Counting the leaves of the game tree, to check and to time the move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Board;
use crate::types::MoveList;
use crate::variant::Rules;

impl<R: Rules> Board<R> {
    /// The number of sequences of `depth` legal moves, or `None` once `stop` is set.
    pub fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(self.legal_moves().len() as u64),
            2 => Some(self.perft_two()),
            _ if stop.load(Ordering::Relaxed) => None,
            _ => self.legal_moves().iter().map(|&mv| self.after(mv).perft(depth - 1, stop)).sum(),
        }
    }

    /// Nearly all the time goes here, into counting bits, which x86-64's baseline does slowly.
    fn perft_two(&self) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            #[target_feature(enable = "popcnt,bmi1,bmi2")]
            fn with_bit_instructions<R: Rules>(board: &Board<R>) -> u64 {
                board.count_replies()
            }
            // SAFETY: the processor has just been seen to have the instructions.
            return unsafe { with_bit_instructions(self) };
        }
        self.count_replies()
    }

    #[inline(always)]
    fn count_replies(&self) -> u64 {
        let mut moves = MoveList::new();
        self.generate_legal(&mut moves);
        let mut replies = 0;
        for &mv in &moves {
            // In place: `after` would copy what has just been written, which stalls the processor.
            let mut child = *self;
            child.play(mv);
            replies += child.count_legal_moves();
        }
        replies.into()
    }
}
