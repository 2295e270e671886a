//! Static exchange evaluation: what a move wins or loses if both sides keep capturing on its square.

use crate::eval::capture_gain;
use crate::position::Board;
use crate::types::PieceKind::{
    self, Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver,
};
use crate::types::{Bitboard, Move};
use crate::variant::{Rules, Squares};

/// Whether `mv` gains at least `threshold`. Pins and promotions are ignored.
#[inline]
pub fn gains_at_least<R: Rules>(board: &Board<R>, mv: Move, threshold: i32) -> bool {
    let (us, to) = (board.turn(), mv.to());
    let captured = board.piece_at(to).map_or(0, |victim| capture_gain::<R>(victim.kind()));
    // By how much the side that captured last is ahead of what it needs, if it stays at that.
    let mut surplus = captured - threshold;
    if surplus < 0 {
        return false;
    }
    let mut occupied = board.occupied() ^ mv.origin().map_or(Bitboard::EMPTY, Bitboard::of);
    let (mut last, mut exposed) = (us, board.mover(mv).kind());
    loop {
        surplus = capture_gain::<R>(exposed) - surplus - 1;
        if surplus < 0 {
            return last == us;
        }
        let attackers = board.attackers(to, !last, occupied) & occupied;
        let Some((kind, attacker)) = cheapest(board, attackers) else { return last == us };
        if kind == King {
            let is_defended = board.attackers(to, last, occupied).intersects(occupied);
            return is_defended == (last == us);
        }
        occupied ^= attacker;
        (last, exposed) = (!last, kind);
    }
}

#[inline(always)]
fn cheapest<R: Rules>(board: &Board<R>, pieces: Squares<R>) -> Option<(PieceKind, Squares<R>)> {
    if pieces.is_empty() {
        return None;
    }
    [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook, Horse, Dragon, King]
        .into_iter()
        .find_map(|kind| Some((kind, Bitboard::of((pieces & board.moving_like(kind)).first()?))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{Game, Position};
    use crate::variant::{Shogi, Variant};

    fn assert_gain(sfen: &str, mv: &str, gain: i32) {
        let game = Game::from_sfen(Variant::Shogi, sfen).unwrap();
        let (Position::Shogi(board), mv) = (game.position(), game.parse_move(mv).unwrap()) else {
            unreachable!()
        };
        assert!(gains_at_least(board, mv, gain));
        assert!(!gains_at_least(board, mv, gain + 1));
    }

    #[test]
    fn exchanges_are_played_out_through_sliders_and_kings() {
        let gain = capture_gain::<Shogi>;
        assert_gain("k8/9/9/4p4/9/9/9/4R4/K8 b - 1", "5h5d", gain(Pawn));
        assert_gain("k8/9/4g4/4p4/9/9/9/4R4/K8 b - 1", "5h5d", gain(Pawn) - gain(Rook));
        assert_gain("k8/9/4g4/4p4/4P4/9/9/4L4/K8 b - 1", "5e5d", gain(Pawn));
        assert_gain("9/9/4k4/9/9/9/9/9/K8 b G 1", "G*5d", -gain(Gold));
        assert_gain("9/9/4k4/9/4P4/9/9/9/K8 b G 1", "G*5d", 0);
    }
}
