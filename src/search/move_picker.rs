//! The moves of a node, most promising first, generated only when they are needed.

use arrayvec::ArrayVec;

use super::history::{Context, History, Situation};
use super::margins::Margins;
use super::see;
use super::tuning::Tuning;
use crate::position::{Board, MoveSink, Threats};
use crate::types::{Bitboard, Move, Piece, Square};
use crate::variant::{Ruleset, Squares};

/// Ranks above and below every history score.
const PROMOTION: i32 = 32_000;
const NEEDLESS_NON_PROMOTION: i32 = -32_000;

/// A rank below that of nearly every capture.
const CHECKING_DROP: i32 = 100;

/// So many moves fit a vector.
const COLUMNS: usize = 8;

/// Room for the 593 moves of shogi's richest position. In a game with more, the last drops are not
/// tried; the answers to a check are always far fewer.
type RankedMoves = ArrayVec<Ranked, 600>;

/// A move under its rank, so that one comparison of integers orders two moves.
#[derive(Clone, Copy)]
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

    /// Takes the better of the two and leaves the other, with no branch.
    #[inline(always)]
    fn carry(&mut self, other: &mut Self) {
        (self.0, other.0) = (self.0.max(other.0), self.0.min(other.0));
    }

    /// Carries the best of each column into the last whole row, and tells where that starts.
    #[inline(always)]
    fn carry_down_columns(moves: &mut [Self]) -> usize {
        let ([rows @ .., last], _) = moves.as_chunks_mut::<COLUMNS>() else { return 0 };
        // Only copies are kept in vectors.
        let mut bests = *last;
        for row in &mut *rows {
            let mut others = *row;
            (0..COLUMNS).for_each(|column| bests[column].carry(&mut others[column]));
            *row = others;
        }
        *last = bests;
        COLUMNS * rows.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateCaptures,
    Captures,
    GenerateQuiets,
    Rest,
}

/// Yields only moves that keep the king safe, also in a game without a check rule.
pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    wants_quiets: bool,
    wants_checks: bool,
    has_overflowed: bool,
    /// Those before `set_aside` are captures that lose material or decline to promote, and wait for
    /// the last stage.
    moves: RankedMoves,
    set_aside: usize,
}

impl MovePicker {
    /// `killer` is the move that refuted a sibling.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            context,
            wants_quiets: true,
            wants_checks: false,
            has_overflowed: false,
            moves: ArrayVec::new(),
            set_aside: 0,
        }
    }

    /// Counts among the captures the drops that give check from a safe square beside the king.
    /// Only for a picker that skips the quiet moves, where they would come again.
    #[inline(always)]
    pub fn add_checks(&mut self) {
        self.wants_checks = true;
    }

    /// From here on, yields only captures that lose no material.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether there were more moves than it has room for, so that a loss is not proven.
    #[inline(always)]
    pub fn has_left_moves_out(&self) -> bool {
        self.has_overflowed
    }

    /// The next move, and its history score.
    #[inline(always)]
    pub fn next<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        threats: &Threats<R>,
        history: &History,
        margins: &Margins,
    ) -> Option<(Move, i32)> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateCaptures;
            if let Some(mv) = self.tt_move.filter(|&mv| board.allows(mv, threats)) {
                return Some((mv, 0));
            }
        }
        if self.stage == Stage::GenerateCaptures {
            self.stage = Stage::Captures;
            self.generate_captures(board, threats, history, margins);
            if self.wants_checks {
                self.generate_checking_drops(board, threats);
            }
        }
        if self.stage == Stage::Captures {
            while let Some((mv, rank)) = self.take_best() {
                let is_needless = rank == NEEDLESS_NON_PROMOTION;
                let may_uncover = board.has_sliders() || board.is_irregular();
                let is_safe = !threats.attacked.contains(mv.to()) && !may_uncover;
                let score = history.capture_score(board, board.mover(mv), mv);
                if !is_needless && (is_safe || see::gains_at_least(board, mv, 0)) {
                    return Some((mv, score));
                }
                let rank =
                    if is_needless { rank } else { rank_sacrifice(board, mv, score, margins) };
                self.moves.push(Ranked::new(rank, mv));
                let last = self.moves.len() - 1;
                self.moves.swap(self.set_aside, last);
                self.set_aside += 1;
            }
            (self.stage, self.set_aside) = (Stage::GenerateQuiets, 0);
            let is_playable =
                |&mv: &Move| board.vacant().contains(mv.to()) && board.allows(mv, threats);
            self.killer = self
                .killer
                .filter(|_| self.wants_quiets && self.killer != self.tt_move)
                .filter(is_playable);
            if let Some(mv) = self.killer {
                return Some((mv, margins.killer_history));
            }
        }
        if !self.wants_quiets {
            return None;
        }
        if self.stage == Stage::GenerateQuiets {
            self.stage = Stage::Rest;
            self.generate_quiets(board, threats, history, margins);
            self.has_overflowed = self.moves.is_full();
        }
        loop {
            let (mv, rank) = self.take_best()?;
            if Some(mv) != self.killer {
                return Some((mv, if rank == PROMOTION { margins.killer_history } else { rank }));
            }
        }
    }

    #[inline(always)]
    fn generate_captures<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        threats: &Threats<R>,
        history: &History,
        margins: &Margins,
    ) {
        let (us, victims) = (board.turn(), board.side(!board.turn()));
        let hunters = if R::COMPILED.is_none() {
            board.side(us)
        } else if board.has_sliders() {
            board.around(victims) | board.far_reaching()
        } else if board.attacked_by(us, board.occupied()).intersects(victims) {
            board.side(us)
        } else {
            // Without sliders, a few shifts often show that there is nothing to generate.
            return;
        };
        let rank = |piece: Piece, mv: Move| Self::rank_capture(board, piece, mv, history, margins);
        board.generate_steps(threats, hunters, victims, &mut self.sink(board, rank));
    }

    #[inline(always)]
    fn rank_capture<R: Ruleset>(
        board: &Board<R>,
        piece: Piece,
        mv: Move,
        history: &History,
        margins: &Margins,
    ) -> i32 {
        let (attacker, victim) = piece_values(board, piece, mv);
        let rank = margins.victim_weight * victim - attacker
            + margins.promoting_capture_bonus * i32::from(mv.promotes() && board.promotion_lasts())
            + history.capture_score(board, piece, mv) * margins.capture_history_weight / 1024;
        rank.min(PROMOTION - 1)
    }

    #[inline(always)]
    fn generate_checking_drops<R: Ruleset>(&mut self, board: &Board<R>, threats: &Threats<R>) {
        let (us, them) = (board.turn(), !board.turn());
        let guards = board.side(them) & !board.king_set(them);
        let posts = board.king_ring(them) & board.vacant() & !board.within_a_step(them, guards);
        let posts = posts & board.attacked_by(us, board.occupied());
        if !posts.is_empty() {
            for mv in board.checking_drops(threats, posts) {
                let _ = self.moves.try_push(Ranked::new(CHECKING_DROP, mv));
            }
        }
    }

    #[inline(never)]
    fn generate_quiets<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        threats: &Threats<R>,
        history: &History,
        margins: &Margins,
    ) {
        R::hot(
            #[inline(always)]
            || self.rank_quiets(board, threats, history, margins),
        );
    }

    #[inline(always)]
    fn rank_quiets<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        threats: &Threats<R>,
        history: &History,
        margins: &Margins,
    ) {
        let situation = Situation::new(board, self.context, threats);
        let has_priors = Tuning::of(board.ruleset()).has_motifs;
        let mut sink = self.sink(
            board,
            #[inline(always)]
            |piece, mv| {
                let promotes =
                    mv.promotes() && board.promotion_lasts() && !threats.attacked.contains(mv.to());
                if promotes && !has_priors {
                    return PROMOTION;
                }
                let bonus = margins.promotion_bonus * i32::from(promotes);
                among_quiets(history.score(situation.indices(piece, mv)) + bonus)
            },
        );
        board.generate_steps(threats, board.tables().board, board.vacant(), &mut sink);
        board.generate_drops(threats, board.vacant(), &mut sink);
    }

    #[inline(always)]
    fn sink<R: Ruleset, F: Fn(Piece, Move) -> i32>(
        &mut self,
        board: &Board<R>,
        rank: F,
    ) -> impl MoveSink<R::Bits> {
        Ranker { moves: &mut self.moves, rank, ruleset: board.ruleset() }
    }

    /// Most nodes are cut off early, so finding each maximum beats sorting.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        loop {
            let [others @ .., last] = &mut self.moves[self.set_aside..] else { return None };
            let mut best = *last;
            let passed = Ranked::carry_down_columns(others);
            others[passed..].iter_mut().for_each(|other| best.carry(other));
            self.moves.pop();
            if best.mv() != self.tt_move {
                return Some((best.mv()?, best.0 >> 16));
            }
        }
    }
}

/// Where a capture that loses material, and has this `history`, stands among the quiet moves.
#[inline(always)]
fn rank_sacrifice<R: Ruleset>(board: &Board<R>, mv: Move, history: i32, margins: &Margins) -> i32 {
    let (attacker, victim) = piece_values(board, board.mover(mv), mv);
    let check = margins.close_check_bonus * i32::from(board.checks_directly(mv));
    let promise = margins.losing_capture_history + history * 3 / 2 + check;
    among_quiets(promise - margins.sacrifice_weight * (attacker - victim).max(0))
}

/// What the capturing `piece` is worth, and its victim.
#[inline(always)]
fn piece_values<R: Ruleset>(board: &Board<R>, piece: Piece, mv: Move) -> (i32, i32) {
    let gain = |piece: Piece| board.classes().capture_gain(piece.kind());
    (gain(piece), board.piece_at(mv.to()).map_or(0, gain))
}

#[inline(always)]
fn among_quiets(score: i32) -> i32 {
    score.clamp(NEEDLESS_NON_PROMOTION + 1, PROMOTION - 1)
}

struct Ranker<'a, R, F> {
    moves: &'a mut RankedMoves,
    rank: F,
    ruleset: R,
}

impl<R: Ruleset, F: Fn(Piece, Move) -> i32> Ranker<'_, R, F> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: Move) {
        let _ = self.moves.try_push(Ranked::new((self.rank)(piece, mv), mv));
    }
}

impl<R: Ruleset, F: Fn(Piece, Move) -> i32> MoveSink<R::Bits> for Ranker<'_, R, F> {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, mut plain: Squares<R>, turning: Squares<R>) {
        for to in turning {
            self.add(piece, Move::turn(piece, from, to));
        }
        let has_choice = !self.ruleset.rules().promotion.is_forced;
        if has_choice && self.ruleset.classes().gains_by_promoting(piece.kind()) {
            for to in plain & turning {
                let _ = self
                    .moves
                    .try_push(Ranked::new(NEEDLESS_NON_PROMOTION, Move::step(from, to, false)));
            }
            plain &= !turning;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Game;
    use crate::position::testing::random_positions;
    use crate::types::MoveList;
    use crate::variant::Variant;

    fn picked<R: Ruleset>(
        game: Variant,
        board: &Board<R>,
        mut picker: MovePicker,
        history: &mut History,
    ) -> Vec<Move> {
        history.prepare(board.ruleset(), game, &Margins::USUAL);
        std::iter::from_fn(|| {
            Some(picker.next(board, &board.threats(), history, &Margins::USUAL)?.0)
        })
        .collect()
    }

    #[test]
    fn every_safe_move_comes_once_whatever_the_hints_are() {
        let (mut rng, mut history) = (fastrand::Rng::with_seed(1), History::default());
        let mut earlier = (None, MoveList::new());
        for position in random_positions(400) {
            position.with_universal_board(|board| {
                let mut safe = MoveList::new();
                board.generate(&board.threats(), &mut safe);
                // A hint may be another position's move, but never another game's.
                let is_same_game = earlier.0 == Some(position.variant());
                let hints: Vec<_> =
                    safe.iter().chain(earlier.1.iter().filter(|_| is_same_game)).collect();
                let [tt_move, killer] = [(); 2].map(|()| rng.choice(&hints).map(|&&mv| mv));
                let mut moves = picked(
                    position.variant(),
                    board,
                    MovePicker::new(tt_move, killer, Context::default()),
                    &mut history,
                );
                assert!(
                    !tt_move.is_some_and(|mv| safe.contains(&mv))
                        || moves.first().copied() == tt_move
                );
                moves.sort_by_key(|mv| mv.to_bits());
                safe.sort_by_key(|mv| mv.to_bits());
                assert_eq!(moves, safe[..], "{board:?}");
                earlier = (Some(position.variant()), safe);
            });
        }
    }

    #[test]
    fn moves_come_in_stages_and_the_quiet_ones_can_be_skipped() {
        let game =
            Game::from_sfen(Variant::Shogi, "k8/9/4g4/4p3P/1r4n2/1P4P2/9/4R4/K8 b - 1").unwrap();
        let hint = |text| game.parse_move(text).ok();
        let order = |skips_quiets| {
            let mut picker = MovePicker::new(hint("9i9h"), hint("5h6h"), Context::default());
            if skips_quiets {
                picker.skip_quiets();
            }
            let moves = game.position().with_universal_board(|board| {
                picked(Variant::Shogi, board, picker, &mut History::default())
            });
            moves.into_iter().map(|mv| game.format_move(mv)).collect::<Vec<_>>()
        };
        let all = order(false);
        // The TT move, the better capture and the lesser, the killer, and a safe check.
        assert_eq!(all[..5], ["9i9h", "8f8e", "3f3e", "5h6h", "5h9h"]);
        // A promotion, an idle move, the capture that loses the rook, and a pawn that does not promote.
        let places =
            ["1d1c+", "5h4h", "5h5d", "1d1c"].map(|mv| all.iter().position(|it| it == mv).unwrap());
        assert!(places.is_sorted(), "{all:?}");
        assert_eq!(all[places[2]..], ["5h5d", "5h5e", "1d1c"]);
        assert_eq!(order(true), all[..3]);
    }

    #[test]
    fn quiescence_gets_the_safe_checking_drops_and_no_capture_that_declines_to_promote() {
        let game = Game::from_sfen(Variant::Shogi, "4k4/8p/4P3P/9/9/9/9/9/K8 b GN 1").unwrap();
        let mut picker = MovePicker::new(None, None, Context::default());
        picker.skip_quiets();
        picker.add_checks();
        let moves = game.position().with_universal_board(|board| {
            picked(Variant::Shogi, board, picker, &mut History::default())
        });
        let names: Vec<_> = moves.into_iter().map(|mv| game.format_move(mv)).collect();
        assert_eq!(names, ["1c1b+", "G*5b"]);
    }
}
