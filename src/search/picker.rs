//! The moves of a node, most promising first, generated only when they are needed.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Context, History, Situation};
use crate::eval::capture_gain;
use crate::position::{Board, MoveSink, Threats};
use crate::types::{Bitboard, Move, Piece, PieceKind, Square};
use crate::variant::{Rules, Squares};

/// Ranks, on the scale of history scores.
const PROMOTION: i32 = 25_000;
const LOSING_CAPTURE: i32 = -4_000;
const NEEDLESS_NON_PROMOTION: i32 = -30_000;

/// The history that a killer or a promotion is credited with.
const FAVOURED: i32 = 8_000;

/// What a check from close by adds to a move's history, in the games that are won by checkmate.
const CLOSE_CHECK: i32 = 5_000;

/// A move under its rank, so that one comparison of integers orders two moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    fn new(rank: i32, mv: Move) -> Self {
        Self(rank << 16 | i32::from(mv.to_bits()))
    }

    #[inline(always)]
    fn mv(self) -> Option<Move> {
        Move::from_bits(self.0 as u16)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    GenerateCaptures,
    Captures,
    GenerateQuiets,
    Rest,
}

/// Yields only moves that keep the king safe, on 3x4 too.
pub struct Picker {
    stage: Stage,
    remembered: Option<Move>,
    killer: Option<Move>,
    context: Context,
    wants_quiets: bool,
    /// Those before `set_aside` are captures that lose material, and wait for the last stage.
    moves: ArrayVec<Ranked, 600>,
    set_aside: usize,
}

impl Picker {
    /// `remembered` is the hash table's move, and `killer` the one that refuted a sibling.
    #[inline(always)]
    pub fn new(remembered: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        let (stage, moves) = (Stage::Remembered, ArrayVec::new());
        Self { stage, remembered, killer, context, wants_quiets: true, moves, set_aside: 0 }
    }

    /// From here on, yields only captures that lose no material.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// The next move, and its history score if it is a quiet one.
    #[inline(always)]
    pub fn next<R: Rules>(
        &mut self,
        board: &Board<R>,
        threats: &Threats<R>,
        history: &History,
    ) -> Option<(Move, i32)> {
        if self.stage == Stage::Remembered {
            self.stage = Stage::GenerateCaptures;
            if let Some(mv) = self.remembered.filter(|&mv| board.allows(mv, threats)) {
                return Some((mv, 0));
            }
        }
        if self.stage == Stage::GenerateCaptures {
            self.stage = Stage::Captures;
            self.generate_captures(board, threats);
        }
        if self.stage == Stage::Captures {
            while let Some((mv, _)) = self.take_best() {
                let is_safe = !threats.attacked.contains(mv.to()) && !R::SPEC.has_sliders();
                if is_safe || exchange::gains_at_least(board, mv, 0) {
                    return Some((mv, 0));
                }
                self.moves.push(Ranked::new(LOSING_CAPTURE, mv));
                let last = self.moves.len() - 1;
                self.moves.swap(self.set_aside, last);
                self.set_aside += 1;
            }
            (self.stage, self.set_aside) = (Stage::GenerateQuiets, 0);
            let is_playable =
                |&mv: &Move| board.vacant().contains(mv.to()) && board.allows(mv, threats);
            self.killer = self
                .killer
                .filter(|_| self.wants_quiets && self.killer != self.remembered)
                .filter(is_playable);
            if let Some(mv) = self.killer {
                return Some((mv, FAVOURED));
            }
        }
        if !self.wants_quiets {
            return None;
        }
        if self.stage == Stage::GenerateQuiets {
            self.stage = Stage::Rest;
            self.generate_quiets(board, threats, history);
        }
        loop {
            let (mv, rank) = self.take_best()?;
            if Some(mv) != self.killer {
                return Some((mv, if rank == PROMOTION { FAVOURED } else { rank }));
            }
        }
    }

    #[inline(always)]
    fn generate_captures<R: Rules>(&mut self, board: &Board<R>, threats: &Threats<R>) {
        let (us, victims) = (board.turn(), board.side(!board.turn()));
        // Without sliders, a few shifts often show that there is nothing to generate.
        if R::SPEC.has_sliders() || board.attacked_by(us, board.occupied()).intersects(victims) {
            let rank = |piece: Piece, mv: Move| Self::rank_capture(board, piece, mv);
            board.generate_steps(threats, board.side(us), victims, &mut self.sink::<R, _>(rank));
        }
    }

    #[inline(always)]
    fn rank_capture<R: Rules>(board: &Board<R>, piece: Piece, mv: Move) -> i32 {
        let victim = board.piece_at(mv.to()).map_or(0, |victim| capture_gain::<R>(victim.kind()));
        8 * victim - capture_gain::<R>(piece.kind()) + 2000 * i32::from(mv.promotes())
    }

    #[inline(never)]
    fn generate_quiets<R: Rules>(
        &mut self,
        board: &Board<R>,
        threats: &Threats<R>,
        history: &History,
    ) {
        let situation = Situation::new(self.context, threats);
        let prey = board.crown(!board.turn()).only_if(!R::SPEC.has_try());
        let mut sink = self.sink::<R, _>(
            #[inline(always)]
            |piece, mv| {
                if mv.promotes() && !threats.attacked.contains(mv.to()) {
                    return PROMOTION;
                }
                let checks = R::tables().steps(piece, mv.to()).intersects(prey);
                history.score(situation, piece, mv) + CLOSE_CHECK * i32::from(checks)
            },
        );
        board.generate_steps(threats, R::tables().board, board.vacant(), &mut sink);
        board.generate_drops(threats, board.vacant(), &mut sink);
    }

    #[inline(always)]
    fn sink<R: Rules, F: Fn(Piece, Move) -> i32>(&mut self, rank: F) -> impl MoveSink<R::Bits> {
        Ranker::<R, F> { moves: &mut self.moves, rank, rules: std::marker::PhantomData }
    }

    /// Most nodes are cut off early, so finding each maximum beats sorting.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        loop {
            let (mut best, others) = match &mut self.moves[self.set_aside..] {
                [] => return None,
                [others @ .., last] => (*last, others),
            };
            // One pass without a branch carries the best out, and leaves the others a bit sorted.
            for other in others {
                (*other, best) = (best.min(*other), best.max(*other));
            }
            self.moves.pop();
            if best.mv() != self.remembered {
                return Some((best.mv()?, best.0 >> 16));
            }
        }
    }
}

struct Ranker<'a, R, F> {
    moves: &'a mut ArrayVec<Ranked, 600>,
    rank: F,
    rules: std::marker::PhantomData<R>,
}

impl<R: Rules, F: Fn(Piece, Move) -> i32> Ranker<'_, R, F> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: Move) {
        self.moves.push(Ranked::new((self.rank)(piece, mv), mv));
    }
}

impl<R: Rules, F: Fn(Piece, Move) -> i32> MoveSink<R::Bits> for Ranker<'_, R, F> {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, mut plain: Squares<R>, promoting: Squares<R>) {
        for to in promoting {
            self.add(piece, Move::step(from, to, true));
        }
        // These lose no move by promoting; declining helps only to get round a pawn-drop mate.
        let always_gains =
            matches!(piece.kind(), PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook);
        if !R::SPEC.has_try() && always_gains {
            for to in plain & promoting {
                self.moves.push(Ranked::new(NEEDLESS_NON_PROMOTION, Move::step(from, to, false)));
            }
            plain &= !promoting;
        }
        for to in plain {
            self.add(piece, Move::step(from, to, false));
        }
    }

    #[inline(always)]
    fn drops(&mut self, piece: Piece, targets: Bitboard<R::Bits>) {
        for to in targets {
            self.add(piece, Move::drop(piece.kind(), to));
        }
    }
}
