//! The terms of the linear evaluation, by their places in its list of weights.

use crate::position::Board;
use crate::types::{Bits, Color, Geometry, Piece, PieceKind, Square};
use crate::variant::slots::{CHICK, ELEPHANT, GIRAFFE};
use crate::variant::{Ruleset, Squares, Variant};

pub const BOARD: Geometry = Variant::Dobutsu.rules().geometry;

pub const TEMPO: usize = 0;
/// The [`Control::safety`] of the mover, and of the waiting player, who cannot answer at once.
pub const MOVER: usize = TEMPO + 1;
pub const WAITER: usize = MOVER + 3;
const IN_HAND: usize = WAITER + 3;
const ON_BOARD: usize = IN_HAND + 3;
/// From the far rank to the home rank: on a side file, and on the centre file.
const PLACES: usize = 2 * BOARD.ranks as usize;
pub const COUNT: usize = ON_BOARD + 5 * PLACES;

/// The terms in their order, with how many each group has.
pub const GROUPS: [(&str, usize); 9] = [
    ("Tempo", 1),
    ("The mover's safety", 3),
    ("The waiting player's safety", 3),
    ("In hand", 3),
    ("Chick", PLACES),
    ("Elephant", PLACES),
    ("Giraffe", PLACES),
    ("Lion", PLACES),
    ("Hen", PLACES),
];

const fn number(kind: PieceKind) -> usize {
    match kind {
        CHICK => 0,
        ELEPHANT => 1,
        GIRAFFE => 2,
        PieceKind::KING => 3,
        _ => 4,
    }
}

/// `None` for a lion, whose capture ends the game.
pub const fn in_hand(kind: PieceKind) -> Option<usize> {
    let number = number(kind.base());
    if IN_HAND + number < ON_BOARD { Some(IN_HAND + number) } else { None }
}

pub const fn on_board(piece: Piece, square: Square) -> usize {
    let rank = BOARD.ranks_ahead(piece.color(), square) as usize;
    ON_BOARD + PLACES * number(piece.kind()) + 2 * rank + (BOARD.coord(square).file == 1) as usize
}

/// How much of each term a position has, for the mover. Fitting works from these.
pub fn amounts<R: Ruleset>(board: &Board<R>) -> [i32; COUNT] {
    let mut amounts = [0; COUNT];
    for (color, sign) in [(board.turn(), 1), (!board.turn(), -1)] {
        for (square, piece) in board.pieces_on(board.side(color)) {
            amounts[on_board(piece, square)] += sign;
        }
        for (kind, count) in board.hand(color).iter() {
            in_hand(kind).inspect(|&term| amounts[term] += sign * i32::from(count));
        }
    }
    let [ours, theirs] = safeties(board, board.threats().attacked);
    amounts[TEMPO] = 1;
    amounts[MOVER..WAITER].copy_from_slice(&ours);
    amounts[WAITER..IN_HAND].copy_from_slice(&theirs.map(|amount| -amount));
    amounts
}

/// The mover's, who is `attacked` on those squares, and the waiting player's.
#[inline(always)]
pub fn safeties<R: Ruleset>(board: &Board<R>, attacked: Squares<R>) -> [[i32; 3]; 2] {
    let (us, them) = (Control::of(board, board.turn()), Control::of(board, !board.turn()));
    [us.safety(attacked), them.safety(us.lion | us.others)]
}

/// One player's pieces, and the squares that they attack.
struct Control<R: Ruleset> {
    pieces: Squares<R>,
    lion: Squares<R>,
    others: Squares<R>,
}

impl<R: Ruleset> Control<R> {
    #[inline(always)]
    fn of(board: &Board<R>, color: Color) -> Self {
        let pieces = board.side(color);
        Self {
            pieces,
            lion: board.king_ring(color),
            others: board.within_a_step(color, pieces ^ board.king_set(color)),
        }
    }

    /// The lion's safe squares, the attacked pieces, and the attacked squares beside the lion that
    /// only the lion defends.
    #[inline(always)]
    fn safety(&self, attacked: Squares<R>) -> [i32; 3] {
        [
            count::<R>(self.lion & !self.pieces & !attacked),
            count::<R>(self.pieces & attacked),
            count::<R>(self.lion & attacked & !self.others),
        ]
    }
}

/// Twelve bits are counted faster by a table than without a special instruction.
#[inline(always)]
fn count<R: Ruleset>(squares: Squares<R>) -> i32 {
    static COUNTS: [u8; 1 << BOARD.area()] = {
        let (mut counts, mut bits) = ([0; _], 0_usize);
        while bits < 1 << BOARD.area() {
            counts[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        counts
    };
    COUNTS[squares.0.low_bits() % COUNTS.len()].into()
}
