//! What a quiet move does, whatever its squares. History is slow to learn of each move of a game
//! with drops, but all forks, or all checks from a guarded square, fare much alike.

use super::margins::{LIGHT_PIECE, Margins};
use crate::position::reach::Reach;
use crate::position::{Board, Threats};
use crate::types::{Move, Piece};
use crate::variant::{Ruleset, Slides, Squares};

/// How many values each feature of [`Motifs::of_move`] has.
const RANGES: [usize; 6] = [4, 4, 3, 4, 3, 2];

/// The squares of one position by which its moves are told apart.
#[derive(Clone, Copy)]
pub struct Motifs<R: Ruleset> {
    attacked: Squares<R>,
    attacked_by_pawns: Squares<R>,
    /// The mover's pieces that the opponent could take at a profit, pawns aside.
    en_prise: Squares<R>,
    /// Where a piece is guarded that steps there, and one that is dropped.
    guarded: [Squares<R>; 2],
    /// What a heavy piece would gladly capture, and a light one.
    prey: [Squares<R>; 2],
    /// The opponent's king, the squares around it, and those within two steps.
    king: [Squares<R>; 3],
    in_need_of_a_guard: Squares<R>,
    last_moved: Squares<R>,
}

impl<R: Ruleset> Motifs<R> {
    pub const PER_PIECE: usize = {
        let [origin, danger, threats, pressure, guards, answers] = RANGES;
        origin * danger * threats * pressure * guards * answers
    };

    #[inline(always)]
    pub fn new(board: &Board<R>, threats: &Threats<R>, last_moved: Squares<R>) -> Self {
        let (us, them, attacked) = (board.turn(), !board.turn(), threats.attacked);
        let cover = Reach::of(board, us, true).cover.with(board.king_ring(us));
        let theirs = Reach::of(board, them, true);
        let (king, ring) = (board.king_set(them), board.king_ring(them));
        let men = board.side(them) & !king & !board.pawns();
        let majors = board.sliders() & !board.of_classes(board.classes().sliding(Slides::Forward));
        let exposed = !cover.once | theirs.pawns | theirs.steps & majors;
        let en_prise = board.side(us) & !board.pawns() & attacked & exposed;
        let weak = attacked & (board.side(us) & !cover.twice | board.king_ring(us));
        Self {
            attacked,
            attacked_by_pawns: theirs.pawns,
            en_prise,
            guarded: [cover.twice, cover.once],
            prey: [men & (majors | !attacked), men],
            king: [king, ring, board.around(ring)],
            in_need_of_a_guard: weak | en_prise,
            last_moved,
        }
    }

    /// The same number for all moves that are alike.
    #[inline(always)]
    pub fn of_move(&self, board: &Board<R>, piece: Piece, mv: Move) -> usize {
        let to = mv.to();
        let attacks = board.attacks(piece.turned_if(mv.turns()), to, board.occupied());
        let reaches = |squares| usize::from(attacks.intersects(squares));

        let origin = mv.origin().map_or(3, |from| {
            usize::from(self.attacked.contains(from)) + usize::from(self.en_prise.contains(from))
        });
        let hanging = self.attacked & !self.guarded[usize::from(mv.is_drop())];
        let danger = usize::from(self.attacked.contains(to))
            + usize::from(hanging.contains(to))
            + usize::from(self.attacked_by_pawns.contains(to));
        let prey = self.prey[usize::from(board.classes().capture_gain(piece.kind()) < LIGHT_PIECE)];
        let threats = reaches(prey) + usize::from((attacks & prey).has_several());
        let [king, ring, outskirts] = self.king;
        let pressure = (3 * reaches(king)).max(reaches(ring) + reaches(outskirts));
        let guards = reaches(self.in_need_of_a_guard) + reaches(self.en_prise);
        let features = [origin, danger, threats, pressure, guards, reaches(self.last_moved)];
        (0..RANGES.len()).rev().fold(piece.index(), |motif, at| motif * RANGES[at] + features[at])
    }

    /// What `motif` is worth before history knows anything. The weights are those of a logistic
    /// regression on which quiet moves fail high in shogi, where 6000 multiplies the odds by e.
    pub fn prior(ruleset: R, motif: usize, margins: &Margins) -> i16 {
        let mut rest = motif;
        let [origin, danger, threats, pressure, guards, answers] = RANGES.map(|range| {
            let feature = rest % range;
            rest /= range;
            feature
        });
        let stake = ruleset.classes().capture_gain(Piece::from_index(rest as u8).kind());
        let check = margins.close_check_bonus + if danger < 2 { 4000 } else { 0 };
        let prior = margins.quiet_history
            + [0, 800, 2000 + 2 * stake, 0][origin]
            + [0, 1300 - 4 * stake, -2000 - 12 * stake][danger.min(2)]
            + [0, 3500, 4000][threats]
            + [0, 800, 2800, check][pressure]
            + [0, 1500, 6000][guards]
            + [0, 3300][answers];
        prior.clamp(-30_000, 30_000) as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_positions;
    use crate::position::{Game, with_board};
    use crate::types::Bitboard;
    use crate::variant::Variant;

    fn motif<R: Ruleset>(board: &Board<R>, mv: Move) -> usize {
        let motif = Motifs::new(board, &board.threats(), Bitboard::EMPTY).of_move(
            board,
            board.mover(mv),
            mv,
        );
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

    #[test]
    fn a_fork_promises_more_than_an_idle_drop_and_that_more_than_a_hanging_one() {
        let game = Game::from_sfen(Variant::Shogi, "k8/9/4g1g1g/9/9/9/9/9/K8 b N 1").unwrap();
        let [fork, idle, hanging] = ["N*2e", "N*5g", "N*5d"].map(|text| {
            let mv = game.parse_move(text).unwrap();
            with_board!(game.position(), |board| {
                Motifs::prior(board.ruleset(), motif(board, mv), &Margins::USUAL)
            })
        });
        assert!(fork > idle && idle > hanging, "{fork} {idle} {hanging}");
    }
}
