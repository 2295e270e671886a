//! Counting the leaves of the game tree, to check and to time the move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Board, MoveSink};
use crate::types::{Bitboard, Move, Piece, Square};
use crate::variant::Rules;

impl<R: Rules> Board<R> {
    /// The number of sequences of `depth` legal moves, or `None` once `stop` is set.
    pub fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(self.count_legal_moves().into()),
            2 => Some(self.perft_two()),
            _ if stop.load(Ordering::Relaxed) => None,
            _ => self.legal_moves().iter().map(|&mv| self.after(mv).perft(depth - 1, stop)).sum(),
        }
    }

    /// Nearly all the time goes here, into counting bits, which x86-64's baseline does slowly.
    fn perft_two(&self) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "popcnt")]
            fn with_popcnt<R: Rules>(board: &Board<R>) -> u64 {
                ReplyCounter::count(board)
            }
            // SAFETY: the processor has just been seen to have the instruction.
            return unsafe { with_popcnt(self) };
        }
        ReplyCounter::count(self)
    }
}

/// Makes each move that it is given, and counts the replies.
struct ReplyCounter<'a, R: Rules> {
    board: &'a Board<R>,
    replies: u64,
}

impl<R: Rules> ReplyCounter<'_, R> {
    #[inline(always)]
    fn count(board: &Board<R>) -> u64 {
        let mut counter = ReplyCounter { board, replies: 0 };
        board.generate_legal(&mut counter);
        counter.replies
    }

    #[inline(always)]
    fn visit(&mut self, mv: Move) {
        self.replies += u64::from(self.board.after(mv).count_legal_moves());
    }
}

impl<R: Rules> MoveSink<R::Bits> for ReplyCounter<'_, R> {
    #[inline(always)]
    fn steps(
        &mut self,
        _: Piece,
        from: Square,
        plain: Bitboard<R::Bits>,
        promoting: Bitboard<R::Bits>,
    ) {
        for to in plain {
            self.visit(Move::step(from, to, false));
        }
        for to in promoting {
            self.visit(Move::step(from, to, true));
        }
    }

    #[inline(always)]
    fn drops(&mut self, piece: Piece, targets: Bitboard<R::Bits>) {
        for to in targets {
            self.visit(Move::drop(piece.kind(), to));
        }
    }
}
