//! The facade: options, the work that runs beside the client, and the choice of a move.

mod analysis;
mod bench;
mod blocking;
mod caveat;
mod handicap;
mod job;
mod memory;
mod opening;
mod options;
mod perfect;
mod setting;
mod start;
mod status;
pub mod tables;
mod think;

use std::sync::Arc;

pub use analysis::{Analysis, Decision};
pub use blocking::StopHandle;
pub use caveat::table_caveat;
pub use job::{Answer, Job, Update};
pub use options::{EVAL_FILE, FV_SCALE, MARGINS, SEED, SKILL_LEVEL, TABLEBASE, settings};
pub use perfect::UNPROVEN_WIN;
pub use setting::{Domain, OptionError, Setting, Value, is_option, whole_number};
pub use think::SearchRequest;

use crate::eval::{Chosen, Networks};
use crate::host::{self, Host};
use crate::variant::Variant;
use handicap::FULL_SKILL;
use memory::Memory;
use opening::{ChosenBook, NO_BOOK};
use options::{BOOK_DIR, BOOK_FILE, EVAL_DIR, HASH, Options};
use tables::{TableSource, Tables};

/// Chooses moves.
///
/// ```
/// use raion::{Decision, Engine, Game, Limits, Score, Variant};
///
/// let game = Game::from_sfen(Variant::GoroGoro, "4k/2G2/4G/5/5/K4 b S 1")?;
/// let mut limits = Limits::default();
/// limits.depth = Some(4);
///
/// let analysis = Engine::new().search(&game, &limits);
/// assert_eq!(analysis.lines[0].score, Score::Win(1));
/// assert_eq!(analysis.decision, Decision::Play(analysis.lines[0].moves[0]));
/// # Ok::<(), raion::Error>(())
/// ```
pub struct Engine {
    host: Arc<dyn Host>,
    options: Options,
    memory: Arc<Memory>,
    tables: Tables,
    networks: Networks,
    book: ChosenBook,
    /// Makes one timed game differ from every other.
    game_seed: u64,
    /// The new games so far.
    games: u64,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the default options.
    pub fn new() -> Self {
        Self::with_host(host::for_target())
    }

    /// An engine that takes its clock, files and threads from `host`.
    pub fn with_host(host: Arc<dyn Host>) -> Self {
        Self {
            options: Options::new(),
            memory: Arc::default(),
            tables: Tables::new(Arc::clone(&host)),
            networks: Networks::default(),
            book: ChosenBook::default(),
            game_seed: host.seed(),
            games: 0,
            host,
        }
    }

    /// Sets one of the search and play options, named and written as in USI.
    ///
    /// ```
    /// let mut engine = raion::Engine::new();
    /// assert!(engine.set_option("Threads", "2").is_ok());
    /// assert!(engine.set_option("Threads", "many").is_err());
    /// ```
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let mut known = settings().into_iter().chain([Setting::file(MARGINS, "")]);
        let setting = known.find(|setting| setting.answers_to(name));
        let setting = setting.ok_or_else(|| OptionError::unknown(name))?;
        // lishogi's ladder goes below zero.
        let is_below_ladder =
            setting.name == SKILL_LEVEL && matches!(whole_number(value), Some(-20..0));
        match (setting.name, setting.read(if is_below_ladder { "0" } else { value })?) {
            (HASH, Value::Number(megabytes)) if megabytes as usize != self.memory.megabytes() => {
                let memory = self.memory.resized(self.host(), megabytes as usize);
                self.memory = Arc::new(memory.map_err(|error| setting.refuse(value, error))?);
            }
            (TABLEBASE, Value::Text(text)) => {
                let source = match text.to_ascii_lowercase().as_str() {
                    "auto" | "" => TableSource::Auto,
                    "off" => TableSource::Off,
                    _ => TableSource::File(text.into()),
                };
                self.tables.set_source(source).map_err(|error| setting.refuse(value, error))?;
            }
            (EVAL_FILE, Value::Text("")) => self.networks.of_file = None,
            (EVAL_FILE, Value::Text(path)) => {
                let network = Chosen::open(self.host(), path.as_ref());
                self.networks.of_file =
                    Some(network.map_err(|error| setting.refuse(value, error))?.into());
            }
            (EVAL_DIR, Value::Text("")) => self.networks.of_directory = None,
            (EVAL_DIR, Value::Text(path)) => {
                let network = Chosen::open_directory(self.host(), path.as_ref());
                self.networks.of_directory =
                    Some(network.map_err(|error| setting.refuse(value, error))?.into());
            }
            (FV_SCALE, Value::Number(scale)) => self.networks.scale = scale as u8,
            (BOOK_DIR, Value::Text(path)) => {
                let book = ChosenBook::open(self.host(), path.into(), self.book.file.clone());
                self.book = book.map_err(|error| setting.refuse(value, error))?;
            }
            (BOOK_FILE, Value::Text(path)) => {
                let file = (!["", NO_BOOK].contains(&path)).then(|| path.into());
                let book = ChosenBook::open(self.host(), self.book.directory.clone(), file);
                self.book = book.map_err(|error| setting.refuse(value, error))?;
            }
            (MARGINS, Value::Text(text)) => {
                self.options.margins =
                    text.parse().map_err(|error| setting.refuse(value, error))?;
            }
            (name, value) => self.options.set(name, value),
        }
        Ok(())
    }

    /// Forgets what earlier searches have learnt.
    pub fn new_game(&mut self) {
        self.memory.forget();
        (self.game_seed, self.games) = (self.host.seed(), self.games + 1);
    }

    pub(crate) fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub(crate) fn shared_host(&self) -> Arc<dyn Host> {
        Arc::clone(&self.host)
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(crate) fn with_networks_of(self, other: &Self) -> Self {
        Self { networks: other.networks.clone(), ..self }
    }

    /// Whoever names a network for a small game wants to see that play, and not the table.
    pub(crate) fn uses_table(&self, variant: Variant) -> bool {
        variant.is_classic_3x4() || !self.networks.is_chosen_for(variant)
    }

    /// A snapshot at full strength, which looks for the fastest win.
    fn for_mates(&self) -> Self {
        let mut engine = self.snapshot();
        (engine.options.skill, engine.options.line_count) = (FULL_SKILL, 1);
        engine.options.style = Some(perfect::Style::Exact);
        engine
    }

    /// The engine as a job sees it: options set later do not reach it.
    fn snapshot(&self) -> Self {
        Self {
            host: Arc::clone(&self.host),
            options: self.options.clone(),
            memory: Arc::clone(&self.memory),
            tables: self.tables.clone(),
            networks: self.networks.clone(),
            book: self.book.clone(),
            game_seed: self.game_seed,
            games: self.games,
        }
    }
}
