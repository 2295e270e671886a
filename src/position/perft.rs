//! Counting the leaves of the game tree, to check and to time the move generator.

use arrayvec::ArrayVec;

use super::{Board, MoveSink};
use crate::types::{Bitboard, Bits, Piece, PieceKind, Square};
use crate::variant::Ruleset;

impl<R: Ruleset> Board<R> {
    /// The number of sequences of `depth` legal moves, or `None` once `stop` is set. Only the
    /// universal ruleset does without the [common instructions](crate::machine::has_common_instructions).
    pub fn perft(&self, depth: u32, stop: &dyn Fn() -> bool) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(self.legal_moves().len() as u64),
            // Nearly all the time goes into counting bits, which x86-64's baseline does slowly.
            2 => Some(R::with_best_instructions(
                #[inline(always)]
                || self.count_replies(),
            )),
            _ if stop() => None,
            _ => {
                let below = |&mv| self.after(mv).perft(depth - 1, stop);
                self.legal_moves().iter().map(below).sum()
            }
        }
    }

    /// The boards are changed in place, since copying one that has just been written stalls the
    /// processor.
    #[inline(always)]
    fn count_replies(&self) -> u64 {
        let mut fans = Fans::new();
        self.generate_legal(&mut fans);
        let mut replies = 0;
        for &Fan { piece, origin, turns, targets } in &fans {
            for to in targets {
                let mut child = *self;
                child.pick_up(piece, origin);
                child.set_down(piece.turned_if(turns), to);
                replies += child.count_legal_moves();
            }
        }
        replies.into()
    }
}

/// Moves that differ only in their destination.
struct Fan<B> {
    piece: Piece,
    origin: Option<Square>,
    turns: bool,
    targets: Bitboard<B>,
}

/// Two for each square of the largest board, and one for each face in hand.
type Fans<B> = ArrayVec<Fan<B>, { 2 * 81 + PieceKind::COUNT }>;

impl<B: Bits> MoveSink<B> for Fans<B> {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, plain: Bitboard<B>, turning: Bitboard<B>) {
        self.push(Fan { piece, origin: Some(from), turns: false, targets: plain });
        if !turning.is_empty() {
            self.push(Fan { piece, origin: Some(from), turns: true, targets: turning });
        }
    }

    #[inline(always)]
    fn drops(&mut self, piece: Piece, targets: Bitboard<B>) {
        if !targets.is_empty() {
            self.push(Fan { piece, origin: None, turns: false, targets });
        }
    }
}
