//! The evaluation of a game that has no network: a weighted sum of [terms](Term) that any game's
//! pieces give rise to by how they move. The weights know no game, only a goal and a board's size.

mod dynamic;
mod mobility;
mod statics;
mod terms;
mod weights;

use self::dynamic::Attacks;
use self::mobility::Mobility;
use self::statics::{FAR, Statics};
pub use self::terms::{Term, UNIT};
pub use self::weights::{SETS, Weights, blend, mixture};
use super::evaluator::{Evaluator, MAX_VALUE};
use crate::position::{Board, Threats};
use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::{Rules, Ruleset, Variant};

/// The counts of a kind in hand that are told apart.
const MOST_HELD: usize = 32;

/// One game's weights, with the terms that depend on one piece summed beforehand.
pub struct Derived {
    weights: Weights,
    placed: Box<[[i32; Piece::SLOTS]; Square::SLOTS]>,
    held: [[i32; MOST_HELD]; PieceKind::SLOTS],
    /// By the distance from the piece's own king, and from the other.
    near: [[[i32; FAR + 1]; 2]; PieceKind::COUNT],
    distances: Box<[[u8; Square::SLOTS]; Square::SLOTS]>,
}

impl Evaluator for Derived {
    type State = ();

    #[inline]
    fn evaluate<R: Ruleset>(&mut self, board: &Board<R>, (): (), _: &Threats<R>) -> i32 {
        // Much of the work is counting bits.
        R::hot(
            #[inline(always)]
            || self.sum(board),
        )
    }
}

impl Derived {
    pub fn new(game: Variant) -> Self {
        let rules = game.rules();
        let sets = SETS.map(|set| set.map(|weight| weight as f32));
        let mut evaluator = Self {
            weights: blend(&sets, mixture(rules)).map(|weight| weight.round() as i32),
            placed: Box::new([[0; _]; _]),
            held: [[0; _]; _],
            near: [[[0; _]; _]; _],
            distances: Box::new([[0; _]; _]),
        };
        evaluator.sum_statics(rules);
        evaluator
    }

    #[inline(always)]
    fn sum<R: Ruleset>(&self, board: &Board<R>) -> i32 {
        let (us, them) = (board.turn(), !board.turn());
        let (ours, theirs) = (self.side(board, us), self.side(board, them));
        let mut sum = UNIT * self.weights[Term::Tempo as usize] + ours.0 - theirs.0;
        dynamic::terms(
            board,
            [&ours.1, &theirs.1],
            #[inline(always)]
            |term, amount| sum += self.weights[term] * amount,
        );
        (sum / UNIT).clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// What one player's pieces are worth one by one, and what they attack.
    #[inline(always)]
    fn side<R: Ruleset>(&self, board: &Board<R>, color: Color) -> (i32, Attacks<R>) {
        let distances =
            [color, !color].map(|it| &self.distances[king_or_nowhere(board, it).index()]);
        let (mut sum, mut reach) = (0, Attacks::new(board, color));
        for (square, piece) in board.pieces_on(board.side(color)) {
            let near = &self.near[piece.kind().index()];
            let distance = |king: usize| usize::from(distances[king][square.index()]).min(FAR);
            sum += self.placed[square.index()][piece.index()]
                + near[0][distance(0)]
                + near[1][distance(1)];
            reach.add(board, piece, square);
        }
        for kind in board.kinds_held(color) {
            sum += self.held[kind.slot()][usize::from(board.held(color, kind)).min(MOST_HELD - 1)];
        }
        (sum, reach)
    }

    fn sum_statics(&mut self, rules: &'static Rules) {
        let (statics, geometry, weights) = (Statics::new(rules), rules.geometry, self.weights);
        let weigh = |terms: Vec<(usize, i32)>| {
            terms.into_iter().map(|(term, amount)| weights[term] * amount).sum()
        };
        for (kind, _) in rules.pieces.iter() {
            for (square, color) in
                geometry.squares().flat_map(|square| Color::ALL.map(|it| (square, it)))
            {
                let piece = Piece::new(color, kind);
                self.placed[square.index()][piece.index()] = weigh(statics.placed(piece, square));
            }
            self.near[kind.index()] = [true, false].map(|is_own| {
                std::array::from_fn(|distance| weigh(statics.near(kind, is_own, distance)))
            });
            self.held[kind.slot()] =
                std::array::from_fn(|count| weigh(statics.held(kind.base(), count)));
        }
        self.distances.fill([FAR as u8; _]);
        for (one, other) in
            geometry.squares().flat_map(|one| geometry.squares().map(move |it| (one, it)))
        {
            self.distances[one.index()][other.index()] = geometry.distance(one, other);
        }
    }
}

/// The attacker of a mating problem has no king. No square of a board is near this one.
#[inline(always)]
fn king_or_nowhere<R: Ruleset>(board: &Board<R>, color: Color) -> Square {
    board.king(color).unwrap_or(Square::new(Square::SLOTS - 1))
}

/// How much of each term a position has, in [`UNIT`]s for the mover. Fitting works from these.
pub struct Measurer(Statics);

impl Measurer {
    pub fn new(rules: &'static Rules) -> Self {
        Self(Statics::new(rules))
    }

    pub fn terms<R: Ruleset>(&self, board: &Board<R>) -> [i32; Term::COUNT] {
        let mut amounts = [0; Term::COUNT];
        amounts[Term::Tempo as usize] = UNIT;
        let reaches = [(board.turn(), 1), (!board.turn(), -1)].map(|(color, sign)| {
            let (mut reach, mut terms) = (Attacks::new(board, color), Vec::new());
            for (square, piece) in board.pieces_on(board.side(color)) {
                reach.add(board, piece, square);
                terms.extend(self.0.placed(piece, square));
                for (king, is_own) in [color, !color].into_iter().zip([true, false]) {
                    let distance =
                        board.king(king).map(|it| board.rules().geometry.distance(it, square));
                    terms.extend(self.0.near(
                        piece.kind(),
                        is_own,
                        distance.map_or(FAR, usize::from),
                    ));
                }
            }
            for kind in board.kinds_held(color) {
                terms.extend(
                    self.0.held(kind, usize::from(board.held(color, kind)).min(MOST_HELD - 1)),
                );
            }
            terms.into_iter().for_each(|(term, amount)| amounts[term] += sign * amount);
            reach
        });
        dynamic::terms(board, reaches.each_ref(), |term, amount| amounts[term] += amount);
        amounts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_play;
    use crate::position::{Game, Position};

    fn value(evaluator: &mut Derived, position: &Position) -> i32 {
        position.with_universal_board(|board| evaluator.evaluate(board, (), &board.threats()))
    }

    #[test]
    fn the_value_is_the_weighted_sum_of_the_terms() {
        for variant in Variant::built_in() {
            let (mut evaluator, measurer) = (Derived::new(variant), Measurer::new(variant.rules()));
            for position in random_play(variant, 1).take(300) {
                let terms = position.with_universal_board(|board| measurer.terms(board));
                let sum: i32 =
                    terms.iter().zip(evaluator.weights).map(|(amount, it)| amount * it).sum();
                let expected = (sum / UNIT).clamp(-MAX_VALUE, MAX_VALUE);
                assert_eq!(value(&mut evaluator, &position), expected, "{position:?}");
            }
        }
    }

    #[test]
    fn a_piece_in_hand_is_worth_more_the_better_it_moves() {
        let variant = "minishogi".parse::<Variant>().unwrap();
        let mut evaluator = Derived::new(variant);
        let value = |hand| {
            let game = Game::from_sfen(variant, &format!("3gk/5/5/5/KG3 b {hand} 1")).unwrap();
            value(&mut evaluator, game.position())
        };
        assert!(["r", "p", "-", "P", "S", "R"].map(value).is_sorted());
    }
}
