//! Root pruning for self-play, whose tiny searches would go mostly to the root's unlikely moves.

use crate::position::{Game, with_board};
use crate::search::{RootFilter, exchange_gains_at_least};

/// A root with no more moves than this is searched whole.
pub const NARROW_ROOT: usize = 24;
/// So many quiet moves are tried whatever their estimates.
const QUIET_MOVES: usize = 4;
/// The most that a quiet move may give up: a pawn, but no more.
const SACRIFICE: i32 = 300;

/// Admits captures, safe checks, and the first few quiet moves in the order of their estimates.
pub fn shortlist(game: &Game) -> RootFilter<'_> {
    let (position, mut quiet_moves) = (game.position(), 0);
    Box::new(move |mv, is_above_alpha| {
        if position.piece_at(mv.to()).is_some() {
            return true;
        }
        let is_likely = quiet_moves < QUIET_MOVES || is_above_alpha;
        let gives_check = with_board!(position, |board| board.checks_directly(mv));
        let is_admitted =
            (is_likely || gives_check) && exchange_gains_at_least(position, mv, -SACRIFICE);
        quiet_moves += usize::from(is_admitted && !gives_check);
        is_admitted
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn a_shortlist_has_captures_safe_checks_and_the_first_few_quiet_moves() {
        let game = Game::from_sfen(Variant::Shogi, "4k4/9/2p6/9/9/2R6/9/9/4K4 b G 1").unwrap();
        let moves = [
            ("7f7d", false, false), // It hangs the rook.
            ("5i4h", false, true),
            ("7f5f", false, true), // A check does not count as one of the few.
            ("5i5h", false, true),
            ("5i6h", false, true),
            ("5i4i", false, true),
            ("5i6i", false, false),
            ("7f8f", true, true),
            ("G*5b", false, false), // It hangs the gold.
            ("7f7c", false, true),
        ];
        let mut admits = shortlist(&game);
        for (text, is_above_alpha, is_admitted) in moves {
            let mv = game.parse_move(text).unwrap();
            assert_eq!(admits(mv, is_above_alpha), is_admitted, "{text}");
        }
    }
}
