//! The evaluation of a game that has no network: its material, as its pieces' moves value it.

use crate::position::{Board, Threats};
use crate::variant::Ruleset;

/// The value for the mover.
#[inline]
pub fn evaluate<R: Ruleset>(board: &Board<R>, _: &Threats<R>) -> i32 {
    let worth = |kind| i32::from(board.rules().worth(kind));
    let material = |color| {
        let on_board = board.pieces_on(board.side(color)).map(|(_, piece)| worth(piece.kind()));
        let in_hand =
            board.kinds_held(color).map(|kind| worth(kind) * i32::from(board.held(color, kind)));
        on_board.chain(in_hand).sum::<i32>()
    };
    (material(board.turn()) - material(!board.turn())).clamp(-15_000, 15_000)
}
