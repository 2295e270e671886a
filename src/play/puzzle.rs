//! Puzzles as `raion puzzle` prints them.

use std::path::Path;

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

    /// The board and the task, the command that plays it, and the solution. `file` defines the game.
    pub fn card(&self, ascii: bool, file: Option<&Path>) -> String {
        let (game, solver) = (&self.game, self.game.turn());
        let board = Look::new(ascii, solver).draw(game, ByColor(["First", "Second"]));
        let variant = Some(game.variant()).filter(|&variant| variant != Variant::default());
        let option = variant.map(|variant| format!(" --variant {variant}")).unwrap_or_default();
        let file = file.map(|path| format!(" --variant-file {path:?}")).unwrap_or_default();
        format!(
            "The {solver} player wins in {}, and only one move does.\n\n{board}\n\
             Try it:   raion play{option}{file} --level {} --sfen \"{}\"\nSolution: {}\n",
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
        if adviser.longest_win(start.position())? < plies {
            return Err(PlayError::NoSuchWin(variant, plies));
        }
        composer.find(&|position| adviser.probe(position))?.ok_or(PlayError::OutOfPuzzles(plies))
    })
}
