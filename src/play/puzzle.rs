//! 3x4 positions with exactly one winning move, found along random games.

use std::collections::HashSet;

use fastrand::Rng;

use super::board::Look;
use super::{Adviser, PlayError, words};
use crate::position::{Game, Position};
use crate::types::{ByColor, Move, Score};
use crate::variant::Variant;

/// Longer wins are too rare in random games to be found at once.
pub const MAX_PUZZLE_PLIES: u16 = 41;

/// The random games that may pass without a new puzzle before the search gives up.
const PATIENCE: usize = 20_000;

pub struct Puzzle {
    start: Position,
    /// The quickest win against the longest defence.
    solution: Vec<Move>,
}

impl Puzzle {
    /// The SFEN, a tab and the solution.
    pub fn row(&self) -> String {
        format!("{}\t{}", Game::from_position(self.start).sfen(), self.solution_text())
    }

    /// The board and the task, the command that plays it, and the solution.
    pub fn card(&self, ascii: bool) -> String {
        let (game, solver) = (Game::from_position(self.start), self.start.turn());
        let board = Look { ascii, viewer: solver }.draw(&game, ByColor(["First", "Second"]));
        let variant = Some(game.variant()).filter(|&variant| variant != Variant::default());
        let option = variant.map(|variant| format!(" --variant {variant}")).unwrap_or_default();
        format!(
            "The {solver} player wins in {}, and only one move does.\n\n{board}\n\
             Try it:   raion play{option} --level {} --sfen \"{}\"\nSolution: {}\n",
            words::plies(self.solution.len() as u16),
            Adviser::FULL_STRENGTH,
            game.sfen(),
            self.solution_text(),
        )
    }

    fn solution_text(&self) -> String {
        let game = Game::from_position(self.start);
        self.solution.iter().map(|&mv| game.format_move(mv)).collect::<Vec<_>>().join(" ")
    }
}

/// A source of different puzzles, all won in the same odd number of plies.
pub struct Puzzles<'a> {
    adviser: &'a Adviser,
    start: Position,
    plies: u16,
    random: Rng,
    seen: HashSet<u64>,
}

impl<'a> Puzzles<'a> {
    pub fn new(adviser: &'a Adviser, variant: Variant, plies: u16, seed: u64) -> Self {
        let start = *Game::new(variant).position();
        Self { adviser, start, plies, random: Rng::with_seed(seed), seen: HashSet::new() }
    }

    pub fn find(&mut self) -> Result<Puzzle, PlayError> {
        if !self.adviser.prepare_table(&self.start) {
            return Err(PlayError::NoTable(self.start.variant()));
        }
        for _ in 0..PATIENCE {
            if let Some(start) = self.look_along_a_game()? {
                return Ok(Puzzle { start, solution: self.best_line(start)? });
            }
        }
        Err(PlayError::OutOfPuzzles(self.plies))
    }

    /// Plays at random, but so that the game lasts, and looks at where each other move leads.
    fn look_along_a_game(&mut self) -> Result<Option<Position>, PlayError> {
        const OPENING_PLIES: std::ops::Range<u32> = 6..24;
        const GAME_PLIES: u32 = 60;
        let (mut position, opening) = (self.start, self.random.u32(OPENING_PLIES));
        for ply in 0..GAME_PLIES {
            let mut moves = self.adviser.probe(&position)?;
            self.random.shuffle(&mut moves);
            for &(mv, value) in moves.iter().filter(|_| ply >= opening) {
                let next = position.after(mv);
                let is_right_length = value == Score::Win(self.plies).before_move();
                if is_right_length && self.has_one_win(&next)? && self.seen.insert(next.key()) {
                    return Ok(Some(next));
                }
            }
            let lasts = |&&(_, value): &&(Move, Score)| {
                !matches!(value, Score::Win(..=1) | Score::Loss(..=2))
            };
            let Some(&(mv, _)) = moves.iter().find(lasts) else { break };
            position = position.after(mv);
        }
        Ok(None)
    }

    /// A move that is forced, or the only one that does not lose the lion, is no puzzle.
    fn has_one_win(&self, position: &Position) -> Result<bool, PlayError> {
        let moves = self.adviser.probe(position)?;
        let count = |floor| moves.iter().filter(|&&(_, value)| value > floor).count();
        Ok(count(Score::Draw) == 1 && count(Score::Loss(2)) > 1)
    }

    fn best_line(&self, mut position: Position) -> Result<Vec<Move>, PlayError> {
        let mut line = Vec::new();
        for _ in 0..self.plies {
            let moves = self.adviser.probe(&position)?;
            let Some((mv, _)) = moves.into_iter().max_by_key(|&(_, value)| value) else { break };
            line.push(mv);
            position = position.after(mv);
        }
        Ok(line)
    }
}
