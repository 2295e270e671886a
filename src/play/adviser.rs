//! The engine, as the commands ask it.

use std::io::{self, Write};

use super::PlayError;
use crate::engine::{Analysis, Engine};
use crate::position::{Game, Position};
use crate::search::Limits;
use crate::search::mate::MateAnswer;
use crate::tablebase::TableError;
use crate::tutor::{Tutor, Values, engine_without_table, ranked_moves};
use crate::types::Color;

/// Starts to show a named task. What it returns is told the percentage done, and dropped at the end.
pub type Progress = fn(&'static str) -> Box<dyn Fn(u8)>;

pub struct Adviser {
    engine: Engine,
    pub(super) progress: Progress,
}

impl Adviser {
    pub const FULL_STRENGTH: u8 = 20;

    pub fn new(progress: Progress) -> Self {
        Self::with_engine(Engine::new(), progress)
    }

    pub fn with_engine(engine: Engine, progress: Progress) -> Self {
        Self { engine, progress }
    }

    /// Another engine with the same networks, which only searches.
    pub fn searcher(&self) -> Engine {
        engine_without_table(self.engine.shared_host()).with_networks_of(&self.engine)
    }

    pub fn set_seed(&mut self, seed: u32) -> Result<(), PlayError> {
        Ok(self.engine.set_option("Seed", &seed.to_string())?)
    }

    pub fn tutor(&self) -> Tutor {
        Tutor::beside(&self.engine)
    }

    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    pub fn search(
        &mut self,
        game: &Game,
        level: u8,
        limits: &Limits,
    ) -> Result<Analysis, PlayError> {
        self.engine.set_option("Skill_Level", &level.to_string())?;
        Ok(self.engine.search(game, limits))
    }

    /// What `go mate` answers.
    pub fn find_mate(
        &mut self,
        game: &Game,
        limits: Limits,
        megabytes: usize,
    ) -> Result<MateAnswer, PlayError> {
        self.engine.set_option("USI_Hash", &megabytes.to_string())?;
        Ok(self.engine.find_mate(game, &limits))
    }

    /// Whether `position` has a table. The first use of one waits until it is solved.
    pub fn prepare_table(&self, position: &Position) -> bool {
        self.engine.uses_table(position.variant())
            && self.engine.tables().wait(position, self.solving_progress()).is_some()
    }

    /// The table's value of each legal move. It solves the game if that fits.
    pub fn probe(&self, position: &Position) -> Result<Values, TableError> {
        self.engine.tables().ask(position, self.solving_progress(), |table| table.moves(position))
    }

    /// No win in the table of `position` takes more plies. It solves the game if that fits.
    pub fn longest_win(&self, position: &Position) -> Result<u16, TableError> {
        self.engine.tables().ask(position, self.solving_progress(), |table| {
            let losses = Color::ALL.iter().flat_map(|&mover| &table.distances(mover).losses);
            Ok(losses.max().map_or(1, |plies| plies + 1))
        })
    }

    /// As [`Self::probe`], but with the game's past taken into account, and best first.
    pub fn exact_moves(&self, game: &Game) -> Result<Option<Values>, TableError> {
        if !self.prepare_table(game.position()) {
            return Ok(None);
        }
        Ok(Some(ranked_moves(game, self.probe(game.position())?)))
    }

    /// Starts at its first call, so a table that is ready shows none.
    fn solving_progress(&self) -> impl FnMut(u8) {
        let mut show = None;
        move |percent| {
            show.get_or_insert_with(|| (self.progress)("Solving the game, once"))(percent)
        }
    }
}

/// Reports a table that could not be saved.
impl Drop for Adviser {
    fn drop(&mut self) {
        self.engine.tables().finish(&mut |text| drop(writeln!(io::stderr(), "raion: {text}")));
    }
}
