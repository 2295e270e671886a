//! Which quiet moves have been good so far, as a guide to which to try first.

use super::tuning::Tuned;
use crate::position::{Board, Threats};
use crate::types::{Move, Piece, Square};
use crate::variant::{Ruleset, Squares};

/// A piece and its destination, numbered densely for one game. Zero stands for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn new<R: Ruleset>(ruleset: R, piece: Piece, mv: Move) -> Self {
        let piece = piece.turned_if(mv.turns());
        Self((1 + piece.index() * ruleset.rules().geometry.area() + mv.to().index()) as u16)
    }

    #[inline]
    pub fn is_on<R: Ruleset>(self, board: &Board<R>, square: Square) -> bool {
        self.0 > 0 && usize::from(self.0 - 1) % board.rules().geometry.area() == square.index()
    }

    #[inline(always)]
    fn count<R: Ruleset>(ruleset: R) -> usize {
        1 + ruleset.classes().piece_span * ruleset.rules().geometry.area()
    }
}

/// The last two moves, most recent first.
pub type Context = [Arrival; 2];

/// What a quiet move's merit depends on, beside the move itself.
#[derive(Clone, Copy)]
pub struct Situation<R: Ruleset> {
    ruleset: R,
    context: Context,
    /// A move out of an attack is not like a move into one.
    attacked: Squares<R>,
}

impl<R: Ruleset> Situation<R> {
    #[inline(always)]
    pub fn new(board: &Board<R>, context: Context, threats: &Threats<R>) -> Self {
        let attacked = threats.attacked.only_if(R::TUNING.history_sees_threats);
        Self { ruleset: board.ruleset(), context, attacked }
    }
}

/// One thread's statistics, kept from move to move of a game.
#[derive(Default)]
pub struct History {
    /// By the manner of a move, and its arrival.
    main: Vec<i16>,
    /// By an earlier arrival and this one.
    continuation: Vec<i16>,
}

impl History {
    const LIMIT: i32 = 8192;

    /// From a safe square, an attacked one or the hand; to a safe square or an attacked one.
    const MANNERS: usize = 3 * 2;

    /// Starts afresh if the statistics are of a board of another size.
    pub fn prepare<R: Ruleset>(&mut self, ruleset: R) {
        let arrivals = Arrival::count(ruleset);
        if self.main.len() != Self::MANNERS * arrivals {
            self.main = vec![0; Self::MANNERS * arrivals];
            self.continuation = vec![0; arrivals * arrivals];
        }
    }

    pub fn clear(&mut self) {
        self.main.fill(0);
        self.continuation.fill(0);
    }

    /// Within three times [`Self::LIMIT`] of zero.
    #[inline(always)]
    pub fn score<R: Ruleset>(&self, situation: Situation<R>, piece: Piece, mv: Move) -> i32 {
        let (main, continuations) = Self::indices(situation, piece, mv);
        let [reply, follow_up] = continuations.map(|index| i32::from(self.continuation[index]));
        i32::from(self.main[main]) + reply + follow_up
    }

    /// A negative `bonus` is a penalty.
    #[inline(always)]
    pub fn reward<R: Ruleset>(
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
        let (main, continuations) = Self::indices(situation, piece, mv);
        nudge(&mut self.main[main]);
        for index in continuations {
            nudge(&mut self.continuation[index]);
        }
    }

    #[inline(always)]
    fn indices<R: Ruleset>(situation: Situation<R>, piece: Piece, mv: Move) -> (usize, [usize; 2]) {
        let Situation { ruleset, context, attacked } = situation;
        let (arrival, count) =
            (usize::from(Arrival::new(ruleset, piece, mv).0), Arrival::count(ruleset));
        let origin = mv.origin().map_or(2, |from| usize::from(attacked.contains(from)));
        let manner = 2 * origin + usize::from(attacked.contains(mv.to()));
        (manner * count + arrival, context.map(|earlier| usize::from(earlier.0) * count + arrival))
    }
}
