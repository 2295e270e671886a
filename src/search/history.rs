//! Which quiet moves have been good so far, as a guide to which to try first.

use crate::position::Threats;
use crate::types::{Move, Piece, PieceKind, Square};
use crate::variant::{Rules, Squares};

/// A piece and its destination, numbered densely for one game. Zero stands for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn new<R: Rules>(piece: Piece, mv: Move) -> Self {
        let piece = piece.promoted_if(mv.promotes());
        Self((1 + piece.index() * R::SPEC.geometry.area() + mv.to().index()) as u16)
    }

    #[inline]
    pub fn is_on<R: Rules>(self, square: Square) -> bool {
        self.0 > 0 && usize::from(self.0 - 1) % R::SPEC.geometry.area() == square.index()
    }

    const fn count<R: Rules>() -> usize {
        1 + 2 * PieceKind::COUNT * R::SPEC.geometry.area()
    }
}

/// The last two moves, most recent first.
pub type Context = [Arrival; 2];

/// What a quiet move's merit depends on, beside the move itself.
#[derive(Clone, Copy)]
pub struct Situation<R: Rules> {
    context: Context,
    /// A move out of an attack is not like a move into one. 3x4 is too crowded for that to tell.
    attacked: Squares<R>,
}

impl<R: Rules> Situation<R> {
    #[inline(always)]
    pub fn new(context: Context, threats: &Threats<R>) -> Self {
        Self { context, attacked: threats.attacked.only_if(!R::SPEC.has_try()) }
    }
}

/// One thread's statistics, kept from move to move of a game.
#[derive(Default)]
pub struct History {
    /// By the manner of a move, and its arrival.
    alone: Vec<i16>,
    /// By an earlier arrival and this one.
    continuation: Vec<i16>,
}

impl History {
    const LIMIT: i32 = 8192;

    /// From a safe square, an attacked one or the hand; to a safe square or an attacked one.
    const MANNERS: usize = 3 * 2;

    /// Starts afresh if the statistics are of a board of another size.
    pub fn prepare<R: Rules>(&mut self) {
        let arrivals = Arrival::count::<R>();
        if self.alone.len() != Self::MANNERS * arrivals {
            self.alone = vec![0; Self::MANNERS * arrivals];
            self.continuation = vec![0; arrivals * arrivals];
        }
    }

    pub fn clear(&mut self) {
        self.alone.fill(0);
        self.continuation.fill(0);
    }

    /// Within three times [`Self::LIMIT`] of zero.
    #[inline(always)]
    pub fn score<R: Rules>(&self, situation: Situation<R>, piece: Piece, mv: Move) -> i32 {
        let (alone, continuations) = Self::indices(situation, piece, mv);
        let [reply, follow_up] = continuations.map(|index| i32::from(self.continuation[index]));
        i32::from(self.alone[alone]) + reply + follow_up
    }

    /// A negative `bonus` is a penalty.
    #[inline(always)]
    pub fn reward<R: Rules>(
        &mut self,
        situation: Situation<R>,
        piece: Piece,
        mv: Move,
        bonus: i32,
    ) {
        // The nearer a score is to its limit, the less it moves that way.
        let nudge = |score: &mut i16| {
            *score += (bonus - i32::from(*score) * bonus.abs() / Self::LIMIT) as i16;
        };
        let (alone, continuations) = Self::indices(situation, piece, mv);
        nudge(&mut self.alone[alone]);
        for index in continuations {
            nudge(&mut self.continuation[index]);
        }
    }

    #[inline(always)]
    fn indices<R: Rules>(situation: Situation<R>, piece: Piece, mv: Move) -> (usize, [usize; 2]) {
        let (arrival, count) = (usize::from(Arrival::new::<R>(piece, mv).0), Arrival::count::<R>());
        let Situation { context, attacked } = situation;
        let origin = mv.origin().map_or(2, |from| usize::from(attacked.contains(from)));
        let manner = 2 * origin + usize::from(attacked.contains(mv.to()));
        (manner * count + arrival, context.map(|earlier| usize::from(earlier.0) * count + arrival))
    }
}
