//! What a quiet position is worth, in hundredths of a pawn: by a formula on 3x4, and by a network
//! on the larger boards.

pub mod network;
pub mod small;

use crate::types::PieceKind;
use crate::variant::Rules;

/// What the pieces of the larger boards fetch in an exchange.
pub const WORTH: [i16; PieceKind::COUNT] =
    // P   L    N    S    B    R    G    K  +P   +L   +N   +S   +B    +R
    [100, 290, 340, 480, 760, 900, 540, 0, 500, 490, 500, 520, 1040, 1220];

/// What capturing a piece gains: the opponent loses it, and the captor holds its base.
#[inline(always)]
pub fn capture_gain<R: Rules>(kind: PieceKind) -> i32 {
    let worth = if R::SPEC.has_try() { &small::WORTH } else { &WORTH };
    i32::from(worth[kind as usize] + worth[kind.base() as usize])
}
