//! The terms for 3x4, fitted by logistic regression to the table's values of quiet positions.

use crate::position::{Board, Threats};
use crate::types::{Bits, Color, Piece, PieceKind, Square};
use crate::variant::{Rules, Spec, Squares};

pub const WORTH: [i16; PieceKind::COUNT] = [110, 0, 0, 0, 190, 230, 0, 0, 190, 0, 0, 0, 0, 0];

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

/// The board is so crowded that a piece is worth more off it.
pub fn in_hand(kind: PieceKind) -> i16 {
    match kind {
        PieceKind::Pawn => 160,
        PieceKind::Bishop => 230,
        PieceKind::Rook => 290,
        _ => 0,
    }
}

pub fn on_board(spec: &Spec, piece: Piece, square: Square) -> i16 {
    // From the far rank to the home rank: on a side file, and on the centre file.
    let by_rank = match piece.kind() {
        PieceKind::Pawn => [[-98, -97], [73, 70], [97, 110], [109, 2]],
        PieceKind::Bishop => [[198, 145], [156, 163], [211, 195], [138, 141]],
        PieceKind::Rook => [[135, 197], [241, 277], [211, 200], [170, 167]],
        PieceKind::King => [[0, 0], [131, 131], [-4, 8], [-97, -38]],
        _ => [[211, 139], [272, 162], [290, 160], [200, 160]],
    };
    let is_central = spec.geometry.coord(square).file == 1;
    by_rank[usize::from(spec.geometry.ranks_ahead(piece.color(), square))][usize::from(is_central)]
}

#[inline(always)]
pub fn dynamics<R: Rules>(board: &Board<R>, threats: &Threats<R>) -> i32 {
    let (us, them) = (Reach::of(board, board.turn()), Reach::of(board, !board.turn()));
    TEMPO + us.safety(threats.attacked, &MOVER) - them.safety(us.lion | us.others, &WAITER)
}

/// One player's pieces, and the squares that they attack.
struct Reach<R: Rules> {
    pieces: Squares<R>,
    lion: Squares<R>,
    others: Squares<R>,
}

impl<R: Rules> Reach<R> {
    #[inline(always)]
    fn of(board: &Board<R>, color: Color) -> Self {
        let pieces = board.side(color);
        Self {
            pieces,
            lion: board.king_ring(color),
            others: board.within_a_step(color, pieces ^ board.crown(color)),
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
fn count<R: Rules>(squares: Squares<R>) -> i32 {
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
