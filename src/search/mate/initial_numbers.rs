//! The initial proof and disproof numbers of a new position, from how likely a mate looks.
//!
//! The chances are log odds in 32nds. Their weights are a logistic regression on 38,000 positions
//! that the solver met in shogi, by whether it then found a mate within 400 positions.

use super::status::ProofNumbers;
use crate::position::{Board, MoveSink, Threats};
use crate::types::{Bitboard, Bits, Color, Piece, PieceKind, Square};
use crate::variant::{Ruleset, Slides, Squares};

/// The mover's checks, or the answers to a check, in sum.
pub struct Breadth<B> {
    steps: u32,
    drops: u32,
    /// Drops on one square count as one answer.
    posts: Bitboard<B>,
    reach: Bitboard<B>,
    king_reach: Bitboard<B>,
}

impl<B: Bits> Breadth<B> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = Bitboard::EMPTY;
        Self { steps: 0, drops: 0, posts: none, reach: none, king_reach: none }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.steps + self.drops == 0
    }
}

impl<B: Bits> MoveSink<B> for Breadth<B> {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, _: Square, plain: Bitboard<B>, turning: Bitboard<B>) {
        let is_king = piece.kind() == PieceKind::KING;
        self.steps += (plain | turning).len();
        *if is_king { &mut self.king_reach } else { &mut self.reach } |= plain | turning;
    }

    #[inline(always)]
    fn drops(&mut self, _: Piece, targets: Bitboard<B>) {
        self.drops += targets.len();
        self.posts |= targets;
    }
}

/// With the attacker to move, whose pieces reach `attacked`.
#[inline(always)]
pub fn before_check<R: Ruleset>(
    board: &Board<R>,
    threats: &Threats<R>,
    attacked: Squares<R>,
    checks: &Breadth<R::Bits>,
) -> ProofNumbers {
    let attacker = board.turn();
    let tactics = [
        (40, threats.in_check().into()),
        (8, checks.steps.min(6)),
        (4, checks.drops.min(12)),
        (11, (checks.reach & board.side(!attacker)).len()),
    ];
    let siege = siege(board, attacker, attacked).map(|([weight, _], count)| (weight, count));
    from_odds(weighed(siege) + weighed(tactics))
}

/// With the defender to move.
#[inline(always)]
pub fn in_check<R: Ruleset>(
    board: &Board<R>,
    threats: &Threats<R>,
    answers: &Breadth<R::Bits>,
) -> ProofNumbers {
    let tactics = [
        (-5, answers.reach.intersects(threats.checkers).into()),
        (-33, answers.king_reach.intersects(threats.checkers).into()),
        (-14, answers.steps.min(8)),
        (14, (answers.steps + answers.posts.len() == 1).into()),
    ];
    let siege = siege(board, !board.turn(), threats.attacked);
    from_odds(weighed(siege.map(|([_, weight], count)| (weight, count))) + weighed(tactics))
}

/// What counts whoever is to move, each with its weights before a check and in one.
#[inline(always)]
fn siege<R: Ruleset>(
    board: &Board<R>,
    attacker: Color,
    attacked: Squares<R>,
) -> [([i32; 2], u32); 14] {
    let (king, defenders) = (board.king_set(!attacker), board.side(!attacker));
    let ring = board.king_ring(!attacker);
    let near = board.around(ring);
    let open = !defenders & !attacked;
    let hand = Weapons::of(board, attacker);
    [
        ([-60, -61], 1),
        ([12, 8], ring.len()),
        ([-21, 3], (ring & open).len()),
        ([4, 13], (ring & open).is_empty().into()),
        ([-8, 0], (ring & attacked).len()),
        ([-12, -3], (ring & defenders).len()),
        ([-6, -6], (near & !ring & open).len()),
        ([-4, -5], (near & defenders).len()),
        ([6, 6], (near & defenders & attacked & !king).len()),
        ([4, 11], king.intersects(board.tables().zone[attacker]).into()),
        ([3, 10], hand.pawns.min(1)),
        ([6, 5], hand.pieces.min(6)),
        ([10, 12], hand.generals.min(3)),
        ([5, 14], hand.majors.min(2)),
    ]
}

/// What a hand holds. Generals and major pieces are among the pieces too.
#[derive(Default)]
struct Weapons {
    pawns: u32,
    pieces: u32,
    generals: u32,
    majors: u32,
}

impl Weapons {
    #[inline(always)]
    fn of<R: Ruleset>(board: &Board<R>, color: Color) -> Self {
        let (classes, mut hand) = (board.classes(), Self::default());
        for &kind in classes.mating_drops() {
            let (piece, count) = (Piece::new(color, kind), u32::from(board.held(color, kind)));
            hand.pieces += count;
            match classes.slides(piece) {
                Slides::Never if classes.jumpers.contains(classes.of_piece(piece)) => {}
                Slides::Never => hand.generals += count,
                Slides::Forward => {}
                _ => hand.majors += count,
            }
        }
        let is_pawn = |kind: &PieceKind| !classes.mating_drops().contains(kind);
        hand.pawns = board.kinds_held(color).filter(is_pawn).count() as u32;
        hand
    }
}

#[inline(always)]
fn weighed<const N: usize>(terms: [(i32, u32); N]) -> i32 {
    terms.into_iter().map(|(weight, count)| weight * count as i32).sum()
}

/// Each number grows with the surprise, −log p, of its result: surprises add up as the numbers do.
#[inline(always)]
fn from_odds(chances: i32) -> ProofNumbers {
    let doubt = (96 - chances.abs()).max(0).pow(2) / 384;
    let surprise = |odds: i32| ((-odds).max(0) + doubt) as u64;
    ProofNumbers {
        proof: 1 + 5 * surprise(chances) / 32,
        disproof: 1 + 6 * surprise(-chances) / 32,
    }
}
