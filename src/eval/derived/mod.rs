//! The evaluation of a game that has no network: a weighted sum of [terms](Term) that any game's
//! pieces give rise to by how they move. The weights know no game, only a goal and a board's size.

mod dynamic;
mod mobility;
mod statics;
mod terms;
mod weights;

use self::dynamic::Reach;
use self::mobility::Mobility;
use self::statics::{FAR, Statics};
pub use self::terms::{Term, UNIT};
pub use self::weights::{SETS, Weights, blend, mixture};
use crate::position::Board;
use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::{Rules, Ruleset};

/// Well short of any value that a search gives a meaning of its own.
const MAX_VALUE: i32 = 15_000;

/// The counts of a kind in hand that are told apart.
const MOST_HELD: usize = 32;

/// One game's weights, with the terms that depend on one piece summed beforehand.
pub struct Evaluator {
    rules: &'static Rules,
    weights: Weights,
    placed: Box<[[i32; Piece::SLOTS]; Square::SLOTS]>,
    held: [[i32; MOST_HELD]; PieceKind::SLOTS],
    /// By the distance from the piece's own king, and from the other.
    near: [[[i32; FAR + 1]; 2]; PieceKind::COUNT],
    distances: Box<[[u8; Square::SLOTS]; Square::SLOTS]>,
    #[cfg(target_arch = "x86_64")]
    instructions: Option<crate::machine::Avx2>,
}

impl Evaluator {
    pub fn new(rules: &'static Rules) -> Self {
        let sets = SETS.map(|set| set.map(|weight| weight as f32));
        let mut evaluator = Self {
            rules,
            weights: blend(&sets, mixture(rules)).map(|weight| weight.round() as i32),
            placed: Box::new([[0; _]; _]),
            held: [[0; _]; _],
            near: [[[0; _]; _]; _],
            distances: Box::new([[0; _]; _]),
            #[cfg(target_arch = "x86_64")]
            instructions: crate::machine::Avx2::detect(),
        };
        evaluator.sum_statics();
        evaluator
    }

    /// Whether it was made for `rules`.
    pub fn serves(&self, rules: &Rules) -> bool {
        std::ptr::eq(self.rules, rules)
    }

    /// The value for the mover.
    #[inline]
    pub fn evaluate<R: Ruleset>(&self, board: &Board<R>) -> i32 {
        use crate::machine::{Baseline, InstructionSet};
        // Much of the work is counting bits.
        #[cfg(target_arch = "x86_64")]
        if let Some(instructions) = self.instructions {
            return instructions.run(
                #[inline(always)]
                || self.sum(board),
            );
        }
        Baseline.run(
            #[inline(always)]
            || self.sum(board),
        )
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
    fn side<R: Ruleset>(&self, board: &Board<R>, color: Color) -> (i32, Reach<R>) {
        let distances =
            [color, !color].map(|it| &self.distances[king_or_nowhere(board, it).index()]);
        let (mut sum, mut reach) = (0, Reach::new(board, color));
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

    fn sum_statics(&mut self) {
        let (statics, geometry, weights) =
            (Statics::new(self.rules), self.rules.geometry, self.weights);
        let weigh = |terms: Vec<(usize, i32)>| {
            terms.into_iter().map(|(term, amount)| weights[term] * amount).sum()
        };
        for (kind, _) in self.rules.pieces.iter() {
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
            let (mut reach, mut terms) = (Reach::new(board, color), Vec::new());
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
    use crate::variant::Variant;

    #[test]
    fn the_value_is_the_weighted_sum_of_the_terms() {
        for variant in Variant::built_in().skip(Variant::COMPILED.len()) {
            let (evaluator, measurer) =
                (Evaluator::new(variant.rules()), Measurer::new(variant.rules()));
            for position in random_play(variant, 1).take(300) {
                let (value, terms) = match &position {
                    Position::Narrow(board) => (evaluator.evaluate(board), measurer.terms(board)),
                    Position::Wide(board) => (evaluator.evaluate(board), measurer.terms(board)),
                    _ => panic!("{variant} is compiled"),
                };
                let sum: i32 =
                    terms.iter().zip(evaluator.weights).map(|(amount, it)| amount * it).sum();
                assert_eq!(value, (sum / UNIT).clamp(-MAX_VALUE, MAX_VALUE), "{position:?}");
            }
        }
    }

    #[test]
    fn a_piece_in_hand_is_worth_more_the_better_it_moves() {
        let variant = "minishogi".parse::<Variant>().unwrap();
        let evaluator = Evaluator::new(variant.rules());
        let value = |hand| {
            let game = Game::from_sfen(variant, &format!("3gk/5/5/5/KG3 b {hand} 1")).unwrap();
            let Position::Narrow(board) = game.position() else { panic!("minishogi is narrow") };
            evaluator.evaluate(board)
        };
        assert!(["r", "p", "-", "P", "S", "R"].map(value).is_sorted());
    }
}
