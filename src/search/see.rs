//! Static exchange evaluation: what a move wins or loses if both sides keep capturing on its square.

use super::tuning::Tuning;
use crate::position::{Board, Position, with_board};
use crate::types::{Bitboard, Move, PieceKind};
use crate::variant::{Ruleset, Squares};

/// Whether `mv` gains at least `threshold`. Pins and promotions are ignored.
#[inline]
pub fn gains_at_least<R: Ruleset>(board: &Board<R>, mv: Move, threshold: i32) -> bool {
    R::hot(
        #[inline(always)]
        || exchange(board, mv, threshold),
    )
}

/// As [`gains_at_least`], for a caller outside the search.
pub fn exchange_gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    with_board!(position, |board| exchange(board, mv, threshold))
}

#[inline(always)]
fn exchange<R: Ruleset>(board: &Board<R>, mv: Move, threshold: i32) -> bool {
    let (us, to, classes) = (board.turn(), mv.to(), board.classes());
    let captured = board.piece_at(to).map_or(0, |victim| classes.capture_gain(victim.kind()));
    // By how much the side that captured last is ahead of what it needs, if it stays at that.
    let mut surplus = captured - threshold;
    if surplus < 0 {
        return false;
    }
    let mut occupied = board.occupied() ^ mv.origin().map_or(Bitboard::EMPTY, Bitboard::of);
    let (mut last, mut exposed) = (us, classes.capture_gain(board.mover(mv).kind()));
    loop {
        surplus = exposed - surplus - 1;
        if surplus < 0 {
            return last == us;
        }
        let attackers = board.attackers(to, !last, occupied) & occupied;
        let Some((kind, attacker)) = cheapest(board, attackers) else { return last == us };
        if kind == PieceKind::KING {
            let is_defended = board.attackers(to, last, occupied).intersects(occupied);
            return is_defended == (last == us);
        }
        occupied ^= attacker;
        let counts = Tuning::of(board.ruleset()).see_counts_promoted || !kind.is_promoted();
        (last, exposed) = (!last, if counts { classes.capture_gain(kind) } else { 0 });
    }
}

#[inline(always)]
fn cheapest<R: Ruleset>(board: &Board<R>, pieces: Squares<R>) -> Option<(PieceKind, Squares<R>)> {
    if pieces.is_empty() {
        return None;
    }
    let mut classes = board.classes().all;
    classes.find_map(|class| {
        Some((
            board.classes().example(class),
            Bitboard::of((pieces & board.of_class(class)).first()?),
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Game;
    use crate::variant::slots::{GOLD, PAWN, ROOK};
    use crate::variant::{Shogi, Variant};

    fn assert_gain(sfen: &str, mv: &str, gain: i32) {
        let game = Game::from_sfen(Variant::Shogi, sfen).unwrap();
        let mv = game.parse_move(mv).unwrap();
        assert!(exchange_gains_at_least(game.position(), mv, gain));
        assert!(!exchange_gains_at_least(game.position(), mv, gain + 1));
    }

    #[test]
    fn exchanges_are_played_out_through_sliders_and_kings() {
        let gain = |kind| Shogi.classes().capture_gain(kind);
        assert_gain("k8/9/9/4p4/9/9/9/4R4/K8 b - 1", "5h5d", gain(PAWN));
        assert_gain("k8/9/4g4/4p4/9/9/9/4R4/K8 b - 1", "5h5d", gain(PAWN) - gain(ROOK));
        assert_gain("k8/9/4g4/4p4/4P4/9/9/4L4/K8 b - 1", "5e5d", gain(PAWN));
        assert_gain("9/9/4k4/9/9/9/9/9/K8 b G 1", "G*5d", -gain(GOLD));
        assert_gain("9/9/4k4/9/4P4/9/9/9/K8 b G 1", "G*5d", 0);
    }
}
