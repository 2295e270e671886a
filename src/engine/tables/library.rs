use std::path::Path;
use std::sync::Arc;

use super::{TableSource, Tables};
use crate::host::Host;
use crate::position::Game;
use crate::tablebase::{self, Table, TableError};
use crate::types::{Move, Score};
use crate::variant::Variant;

/// Exact values for any game that is small enough to solve, with any pieces left out.
///
/// A table comes from the cache that the engine uses. If it is missing or damaged, the probe that
/// needs it solves the game first, and says so through [`log`]. That takes a few seconds for a 3x4
/// game and may take hours for a larger one. What does not fit this machine's memory is
/// [`TableError::TooLarge`], and what no machine can solve is [`TableError::Unsolved`].
///
/// ```no_run
/// use raion::{Game, Score, Tablebase, Variant};
///
/// let (tablebase, game) = (Tablebase::new(), Game::new(Variant::Dobutsu));
/// assert_eq!(tablebase.value(&game)?, Score::Loss(78));
/// for (mv, value) in tablebase.moves(&game)? {
///     println!("{}={value}", game.format_move(mv));
/// }
/// # Ok::<(), raion::TableError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tablebase {
    tables: Tables,
}

impl Tablebase {
    /// Opens nothing yet.
    pub fn new() -> Tablebase {
        Tablebase::default()
    }

    /// Keeps and solves its tables by means of `host`.
    pub fn with_host(host: Arc<dyn Host>) -> Tablebase {
        Tablebase { tables: Tables::new(host) }
    }

    /// As [`Tablebase::open`], for the contents of such a file.
    ///
    /// ```
    /// use raion::{TableError, Tablebase};
    ///
    /// let error = Tablebase::from_bytes(b"RAION-TB".to_vec()).unwrap_err();
    /// assert!(matches!(error, TableError::Truncated(_)));
    /// ```
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Tablebase, TableError> {
        let table = Arc::new(Table::from_blob(Box::new(bytes), "the table".as_ref())?);
        let tablebase = Tablebase::new();
        tablebase.tables.registry().install(Some(table), false);
        Ok(tablebase)
    }

    /// Uses a file that `raion solve --out` wrote for the positions that it holds.
    pub fn open(path: impl AsRef<Path>) -> Result<Tablebase, TableError> {
        let tablebase = Tablebase::new();
        tablebase.tables.set_source(TableSource::File(path.as_ref().to_owned()))?;
        Ok(tablebase)
    }

    /// The value of the current position for the player to move. Earlier positions do not count.
    pub fn value(&self, game: &Game) -> Result<Score, TableError> {
        self.ask(game, |table| table.value(game.position()))
    }

    /// Each legal move, with its value for the player who makes it.
    pub fn moves(&self, game: &Game) -> Result<Vec<(Move, Score)>, TableError> {
        self.ask(game, |table| table.moves(game.position()))
    }

    /// The keys of a game's rules that depend on the path, and that its values therefore ignore.
    ///
    /// ```
    /// use raion::{Tablebase, Variant};
    ///
    /// assert!(Tablebase::ignored_rules(Variant::Dobutsu).is_empty());
    /// ```
    pub fn ignored_rules(variant: Variant) -> Vec<&'static str> {
        tablebase::ignored_rules(variant)
    }

    fn ask<T>(
        &self,
        game: &Game,
        question: impl Fn(&Table) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        let answer = self.tables.ask(game.position(), |_| (), question);
        self.tables.log_notices();
        answer
    }
}
