//! What a quiet move does, whatever its squares. History is slow to learn of each move of a game
//! with drops, but all forks, or all checks from a guarded square, fare much alike.

use super::margins::LIGHT_PIECE;
use crate::position::reach::Reach;
use crate::position::{Board, Threats};
use crate::types::{Move, Piece};
use crate::variant::{Ruleset, Slides, Squares};

/// The squares of one position by which its moves are told apart.
#[derive(Clone, Copy)]
pub struct Motifs<R: Ruleset> {
    attacked: Squares<R>,
    attacked_by_pawns: Squares<R>,
    /// Where a piece is guarded that steps there, and one that is dropped.
    guarded: [Squares<R>; 2],
    /// What a heavy piece would gladly capture, and a light one.
    prey: [Squares<R>; 2],
    /// The opponent's king, the squares around it, and those within two steps.
    king: [Squares<R>; 3],
    in_need_of_a_guard: Squares<R>,
}

impl<R: Ruleset> Motifs<R> {
    /// The product of the ranges in [`Motifs::of_move`].
    pub const PER_PIECE: usize = 3 * 4 * 3 * 4 * 2;

    #[inline(always)]
    pub fn new(board: &Board<R>, &Threats { attacked, .. }: &Threats<R>) -> Self {
        let (us, them) = (board.turn(), !board.turn());
        let cover = Reach::of(board, us, true).cover.with(board.king_ring(us));
        let (king, ring) = (board.king_set(them), board.king_ring(them));
        let pawns = board.pawns() & board.side(them);
        let men = board.side(them) & !king & !pawns;
        let majors = board.sliders() & !board.of_classes(board.classes().sliding(Slides::Forward));
        Self {
            attacked,
            attacked_by_pawns: board.advance(them, pawns),
            guarded: [cover.twice, cover.once],
            prey: [men & (majors | !attacked), men],
            king: [king, ring, board.around(ring)],
            in_need_of_a_guard: attacked & (board.side(us) & !cover.twice | board.king_ring(us)),
        }
    }

    /// The same number for all moves that are alike.
    #[inline(always)]
    pub fn of_move(&self, board: &Board<R>, piece: Piece, mv: Move) -> usize {
        let to = mv.to();
        let attacks = board.attacks(piece.turned_if(mv.turns()), to, board.occupied());
        let reaches = |squares| usize::from(attacks.intersects(squares));

        let origin = mv.origin().map_or(2, |from| usize::from(self.attacked.contains(from)));
        let hanging = self.attacked & !self.guarded[usize::from(mv.is_drop())];
        let danger = usize::from(self.attacked.contains(to))
            + usize::from(hanging.contains(to))
            + usize::from(self.attacked_by_pawns.contains(to));
        let prey = self.prey[usize::from(board.classes().capture_gain(piece.kind()) < LIGHT_PIECE)];
        let threats = reaches(prey) + usize::from((attacks & prey).has_several());
        let [king, ring, outskirts] = self.king;
        let pressure = (3 * reaches(king)).max(reaches(ring) + reaches(outskirts));
        let guards = reaches(self.in_need_of_a_guard);
        ((((piece.index() * 3 + origin) * 4 + danger) * 3 + threats) * 4 + pressure) * 2 + guards
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_positions;
    use crate::position::{Game, with_board};
    use crate::variant::Variant;

    fn motif<R: Ruleset>(board: &Board<R>, mv: Move) -> usize {
        let motif = Motifs::new(board, &board.threats()).of_move(board, board.mover(mv), mv);
        assert_eq!(motif / Motifs::<R>::PER_PIECE, board.mover(mv).index());
        motif
    }

    #[test]
    fn each_move_has_a_motif_of_its_own_piece() {
        for position in random_positions(100) {
            with_board!(&position, |board| for mv in board.legal_moves() {
                motif(board, mv);
            });
        }
    }

    #[test]
    fn two_forks_are_alike_and_differ_from_a_threat_a_check_and_an_idle_drop() {
        let game = Game::from_sfen(Variant::Shogi, "k8/9/4g1g1g/9/9/9/9/9/K8 b N 1").unwrap();
        let [fork, others @ ..] = ["N*2e", "N*4e", "N*6e", "N*8c", "N*5g"].map(|text| {
            with_board!(game.position(), |board| motif(board, game.parse_move(text).unwrap()))
        });
        assert_eq!(fork, others[0]);
        assert_eq!(std::collections::HashSet::from(others).len(), others.len());
    }
}
