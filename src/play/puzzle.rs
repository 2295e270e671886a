//! Puzzles as `raion puzzle` prints them.

use super::board::Look;
use super::{Adviser, PlayError, words};
use crate::position::Game;
use crate::tutor::{Puzzle, TableComposer};
use crate::types::ByColor;
use crate::variant::Variant;

/// Longer wins are too rare in random games to be found at once.
pub const MAX_PUZZLE_PLIES: u16 = 41;

impl Puzzle {
    /// The SFEN, a tab and the solution.
    pub fn row(&self) -> String {
        format!("{}\t{}", self.game.sfen(), self.solution_text())
    }

    /// The board and the task, the command that plays it, and the solution.
    pub fn card(&self, ascii: bool) -> String {
        let (game, solver) = (&self.game, self.game.turn());
        let board = Look { ascii, viewer: solver }.draw(game, ByColor(["First", "Second"]));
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
        self.solution.iter().map(|&mv| self.game.format_move(mv)).collect::<Vec<_>>().join(" ")
    }
}

/// Different puzzles without end, all won in the same odd number of `plies`.
pub fn puzzles(
    adviser: &Adviser,
    variant: Variant,
    plies: u16,
    seed: u64,
) -> impl Iterator<Item = Result<Puzzle, PlayError>> {
    let start = Game::new(variant);
    let mut composer = TableComposer::new(&start, plies, seed);
    std::iter::repeat_with(move || {
        if !adviser.prepare_table(start.position()) {
            return Err(PlayError::NoTable(start.position().variant()));
        }
        composer.find(&|position| adviser.probe(position))?.ok_or(PlayError::OutOfPuzzles(plies))
    })
}
