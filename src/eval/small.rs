//! The evaluation of 3x4, fitted by logistic regression to the table's values of quiet positions.

use crate::position::{Board, Threats};
use crate::types::{Bits, Color, Move, Piece, PieceKind, Square};
use crate::variant::dobutsu::{CHICK, ELEPHANT, GIRAFFE};
use crate::variant::{Ruleset, Squares, Variant};

/// Whether this is the evaluation of a compiled game.
pub const fn serves(compiled: Option<Variant>) -> bool {
    matches!(compiled, Some(Variant::Dobutsu | Variant::TwelveJanggi))
}

const TEMPO: i32 = -15;

/// For the mover, and for the waiting player, who cannot answer a threat at once.
const MOVER: Weights = Weights { escape: 33, attacked_piece: -17, weak_square: -35 };
const WAITER: Weights = Weights { escape: 0, attacked_piece: -36, weak_square: -47 };

struct Weights {
    /// A safe square for the lion.
    escape: i32,
    attacked_piece: i32,
    /// An attacked square beside the lion that only the lion defends.
    weak_square: i32,
}

/// The part of the value that is a sum over pieces, for the first player. A search carries it
/// from move to move. It is zero in the games that this evaluation does not serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceSquareSum(i32);

impl PieceSquareSum {
    pub fn of<R: Ruleset>(board: &Board<R>) -> Self {
        let on_board = board.pieces_on(board.occupied()).map(|(at, piece)| placed(piece, at));
        let in_hand = Color::ALL.into_iter().flat_map(|color| {
            let worth = move |(kind, count)| held(Piece::new(color, kind)) * i32::from(count);
            board.hand(color).iter().map(worth)
        });
        Self(if serves(R::COMPILED) { on_board.chain(in_hand).sum() } else { 0 })
    }

    /// The sum after `mv`, given that this is the one of `board`.
    #[inline(always)]
    pub fn after<R: Ruleset>(self, board: &Board<R>, mv: Move) -> Self {
        if !serves(R::COMPILED) {
            return self;
        }
        let (piece, to) = (board.mover(mv), mv.to());
        let left = mv.origin().map_or(held(piece), |from| placed(piece, from));
        let captured = board.piece_at(to).map_or(0, |victim| {
            held(Piece::new(piece.color(), victim.kind())) - placed(victim, to)
        });
        Self(self.0 - left + placed(piece.turned_if(mv.turns()), to) + captured)
    }

    /// The value of `board`, whose sum this is, for the mover.
    #[inline(always)]
    pub fn evaluate<R: Ruleset>(self, board: &Board<R>, threats: &Threats<R>) -> i32 {
        let pieces = if board.turn() == Color::First { self.0 } else { -self.0 };
        let (us, them) = (Reach::of(board, board.turn()), Reach::of(board, !board.turn()));
        pieces + TEMPO + us.safety(threats.attacked, &MOVER)
            - them.safety(us.lion | us.others, &WAITER)
    }
}

/// The first player's gain from each piece on each square, and in the last slot from one in hand.
static GAINS: [[i16; Piece::SLOTS]; Square::SLOTS] = {
    let (mut gains, mut index) = ([[0; Piece::SLOTS]; Square::SLOTS], 0);
    while index < Piece::SLOTS {
        let (piece, mut square) = (Piece::from_index(index as u8), 0);
        let sign = if matches!(piece.color(), Color::First) { 1 } else { -1 };
        while square < Variant::Dobutsu.rules().geometry.area() {
            gains[square][index] = sign * on_board(piece, Square::new(square));
            square += 1;
        }
        gains[Square::SLOTS - 1][index] = sign * in_hand(piece.kind().base());
        index += 1;
    }
    gains
};

#[inline(always)]
fn placed(piece: Piece, square: Square) -> i32 {
    GAINS[square.index()][piece.index()].into()
}

#[inline(always)]
fn held(piece: Piece) -> i32 {
    GAINS[Square::SLOTS - 1][piece.index()].into()
}

/// The board is so crowded that a piece is worth more off it.
const fn in_hand(kind: PieceKind) -> i16 {
    match kind {
        CHICK => 160,
        ELEPHANT => 230,
        GIRAFFE => 290,
        _ => 0,
    }
}

const fn on_board(piece: Piece, square: Square) -> i16 {
    // From the far rank to the home rank: on a side file, and on the centre file.
    let by_rank = match piece.kind() {
        CHICK => [[-98, -97], [73, 70], [97, 110], [109, 2]],
        ELEPHANT => [[198, 145], [156, 163], [211, 195], [138, 141]],
        GIRAFFE => [[135, 197], [241, 277], [211, 200], [170, 167]],
        PieceKind::KING => [[0, 0], [131, 131], [-4, 8], [-97, -38]],
        _ => [[211, 139], [272, 162], [290, 160], [200, 160]],
    };
    let geometry = Variant::Dobutsu.rules().geometry;
    let is_central = geometry.coord(square).file == 1;
    by_rank[geometry.ranks_ahead(piece.color(), square) as usize][is_central as usize]
}

/// One player's pieces, and the squares that they attack.
struct Reach<R: Ruleset> {
    pieces: Squares<R>,
    lion: Squares<R>,
    others: Squares<R>,
}

impl<R: Ruleset> Reach<R> {
    #[inline(always)]
    fn of(board: &Board<R>, color: Color) -> Self {
        let pieces = board.side(color);
        Self {
            pieces,
            lion: board.king_ring(color),
            others: board.within_a_step(color, pieces ^ board.king_set(color)),
        }
    }

    #[inline(always)]
    fn safety(&self, attacked: Squares<R>, weights: &Weights) -> i32 {
        weights.escape * count::<R>(self.lion & !self.pieces & !attacked)
            + weights.attacked_piece * count::<R>(self.pieces & attacked)
            + weights.weak_square * count::<R>(self.lion & attacked & !self.others)
    }
}

/// Twelve bits are counted faster by a table than without a special instruction.
#[inline(always)]
fn count<R: Ruleset>(squares: Squares<R>) -> i32 {
    static COUNTS: [u8; 1 << 12] = {
        let (mut counts, mut bits) = ([0; 1 << 12], 0_usize);
        while bits < counts.len() {
            counts[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        counts
    };
    COUNTS[squares.0.low_bits() % COUNTS.len()].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{testing, with_board};

    #[test]
    fn the_carried_sum_equals_a_fresh_one() {
        for position in testing::random_play(Variant::Dobutsu, 1).take(600) {
            with_board!(&position, |board| for mv in board.legal_moves() {
                assert_eq!(
                    PieceSquareSum::of(board).after(board, mv),
                    PieceSquareSum::of(&board.after(mv))
                );
            });
        }
    }
}
