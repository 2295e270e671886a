//! A puzzle, and what becomes of an attempt at it.

use super::{Tutor, exact};
use crate::position::Game;
use crate::types::{Move, Score};

/// The player to move wins by force.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub game: Game,
    /// What is left of the quickest win against the longest defence.
    pub solution: Vec<Move>,
}

impl Puzzle {
    /// The solver's own.
    pub fn moves_left(&self) -> usize {
        self.solution.len().div_ceil(2)
    }
}

impl Tutor {
    /// The puzzle after `mv` and the defence, if `mv` wins as quickly as the solution does.
    pub fn attempt(&mut self, puzzle: &Puzzle, mv: Move) -> Option<Puzzle> {
        let (&key, rest) = puzzle.solution.split_first()?;
        let mut game = puzzle.game.clone();
        game.try_play(mv).ok()?;
        let mut solution = if mv == key { rest.to_vec() } else { self.defence(&game, rest.len())? };
        if !solution.is_empty() {
            game.try_play(solution.remove(0)).ok()?;
        }
        Some(Puzzle { game, solution })
    }

    /// The line in which the mover holds out longest, if that loses within so many `plies`.
    fn defence(&mut self, game: &Game, plies: usize) -> Option<Vec<Move>> {
        let position = *game.position();
        let (score, moves) = match (position.decided_score(), self.probe(&position)) {
            (Some(score), _) => (score, Vec::new()),
            (None, Some(moves)) => {
                let line = exact::line(position, plies as u16, |it| self.probe(it).ok_or(()));
                (moves.iter().map(|&(_, value)| value).max()?, line.ok()?)
            }
            (None, None) => {
                let line = self.search(game);
                (line.score, line.moves)
            }
        };
        let Score::Loss(distance) = score else { return None };
        moves.get(..distance.into()).filter(|line| line.len() <= plies).map(<[Move]>::to_vec)
    }
}
