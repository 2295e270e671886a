//! How freely a kind of piece moves on its board.

use crate::types::{Color, Geometry, Square};
use crate::variant::{Direction, Movement, PieceMoves};

/// The chance that a slide gets past a square.
const OPENNESS: f32 = 0.65;

/// Moves from an average square.
#[derive(Clone, Copy, Default)]
pub struct Mobility {
    pub total: f32,
    /// Those to a neighbour or by a leap, the first step of a slide included.
    pub steps: f32,
    pub jumps: f32,
    pub retreats: bool,
}

impl Mobility {
    /// Quiet moves and captures count half each.
    pub fn of(geometry: Geometry, moves: PieceMoves) -> Self {
        let [quiet, captures] = [moves.quiet, moves.captures].map(|it| Self::by(geometry, it));
        Self {
            total: quiet.total.midpoint(captures.total),
            steps: quiet.steps.midpoint(captures.steps),
            jumps: quiet.jumps.midpoint(captures.jumps),
            retreats: quiet.retreats || captures.retreats,
        }
    }

    fn by(geometry: Geometry, moves: Movement) -> Self {
        let mean = |count: &dyn Fn(Square) -> f32| {
            geometry.squares().map(count).sum::<f32>() / geometry.area() as f32
        };
        let steps = mean(&|from| steps_by(geometry, moves, Color::First, from));
        let neighbours = |from| Movement::KING.leap_targets(geometry, Color::First, from);
        let jumps = mean(&|from| {
            (moves.leap_targets(geometry, Color::First, from) & !neighbours(from)).count_ones()
                as f32
        });
        let slides = mean(&|from| {
            let length =
                |way: Direction| way.ray(geometry, from, moves.slide_range(way)).count_ones();
            let chances = |way| {
                std::iter::successors(Some(1.0), |it| Some(it * OPENNESS))
                    .take(length(way) as usize)
                    .skip(1)
            };
            Direction::ALL.into_iter().flat_map(chances).sum()
        });
        let retreats = moves.shortened().leaps().any(|leap| leap.forward < 0);
        Self { total: steps + slides, steps, jumps, retreats }
    }

    pub fn slides(self) -> f32 {
        self.total - self.steps
    }
}

pub fn steps_from(geometry: Geometry, moves: PieceMoves, color: Color, from: Square) -> f32 {
    let steps = |moves| steps_by(geometry, moves, color, from);
    steps(moves.quiet).midpoint(steps(moves.captures))
}

/// A hop counts as a step, and a lame leap as far as it is likely to be open.
fn steps_by(geometry: Geometry, moves: Movement, color: Color, from: Square) -> f32 {
    let lame = moves.lame_leap_targets(geometry, color, from).count_ones() as f32;
    moves.shortened().leap_targets(geometry, color, from).count_ones() as f32
        - lame * (1.0 - OPENNESS)
}
