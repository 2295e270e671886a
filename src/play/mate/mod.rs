//! Mating problems: what the defender holds, and the search for the mate.

mod report;

use std::thread;
use std::time::{Duration, Instant};

use super::{Adviser, PlayError};
use crate::engine::UNPROVEN_WIN;
use crate::host::{Host, NativeHost, STACK_BYTES};
use crate::position::{Game, Setup};
use crate::search::mate::{self, MateAnswer, MateTask};
use crate::search::{Limits, Line};
use crate::types::{Color, Hand, Piece, PieceKind, Score};

/// A position in which the player to move attacks.
pub struct Problem {
    game: Game,
    /// What was added to the defender's hand.
    given: Hand,
}

/// When the solver gives up. A table needs no limit.
#[derive(Clone, Copy)]
pub struct MateLimits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub megabytes: usize,
}

pub struct Solution<'a> {
    problem: &'a Problem,
    pub answer: MateAnswer,
    /// Whether a table gave it.
    is_exact: bool,
}

impl Problem {
    /// The current position of `game`, with the hands as they are.
    pub fn as_written(game: Game) -> Result<Self, PlayError> {
        if game.outcome().is_some() {
            return Err(PlayError::GameOver);
        } else if !has_king(&game.setup(), !game.turn()) {
            return Err(PlayError::NoKingToMate(game.turn()));
        }
        Ok(Self { game, given: Hand::default() })
    }

    /// As a composer means it: the defender holds every piece that is nowhere else.
    ///
    /// In a game, with two kings and moves played, missing pieces are a handicap and out of play.
    /// So they are where the custom is unknown: in a game without drops, or won in other ways.
    pub fn new(game: Game) -> Result<Self, PlayError> {
        let written = Self::as_written(game)?;
        let (game, mut start) = (&written.game, written.game.start_setup());
        let rules = game.variant().rules();
        let has_custom = written.is_by_checks() && rules.drops.of_captures && rules.has_drops();
        if !has_custom || !game.moves().is_empty() && has_king(&start, game.turn()) {
            return Ok(written);
        }
        let given = start.give_rest(!game.turn());
        let mut replay = Game::from_setup(&start)?;
        game.moves().iter().try_for_each(|&mv| replay.try_play(mv))?;
        Ok(Self { game: replay, given })
    }

    pub fn solve(
        &self,
        adviser: &mut Adviser,
        limits: MateLimits,
    ) -> Result<Solution<'_>, PlayError> {
        let exact = self.look_up(adviser)?;
        let is_exact = exact.is_some();
        let answer = if let Some(answer) = exact {
            answer
        } else if self.is_by_checks() {
            self.prove(limits)?
        } else {
            let MateLimits { time: move_time, nodes, megabytes } = limits;
            let limits = Limits { move_time, nodes, ..Limits::default() };
            adviser.find_mate(&self.game, limits, megabytes)?
        };
        Ok(Solution { problem: self, answer, is_exact })
    }

    /// Whether every move of the attacker must check. Otherwise any forced win counts.
    fn is_by_checks(&self) -> bool {
        self.game.variant().rules().is_won_by_mate()
    }

    /// The table's answer, if it has one. Its wins need not be by checks.
    fn look_up(&self, adviser: &mut Adviser) -> Result<Option<MateAnswer>, PlayError> {
        if self.is_by_checks() || !adviser.prepare_table(self.game.position()) {
            return Ok(None);
        }
        let analysis = adviser.search(&self.game, Adviser::FULL_STRENGTH, &Limits::default())?;
        Ok(match analysis.lines.into_iter().next() {
            Some(Line { score: Score::Win(_), moves }) => Some(MateAnswer::Mate(moves)),
            Some(Line { score: UNPROVEN_WIN, .. }) => None,
            _ => Some(MateAnswer::NoMate),
        })
    }

    /// The solver is called directly, since the engine would hold a hash table of the same size.
    fn prove(
        &self,
        MateLimits { time, nodes, megabytes }: MateLimits,
    ) -> Result<MateAnswer, PlayError> {
        let bytes = megabytes.saturating_mul(1 << 20);
        Vec::<u8>::new().try_reserve_exact(bytes).map_err(|_| PlayError::NoMemory(megabytes))?;
        // The system grants more than a cgroup allows, and kills the process that uses it.
        let bytes = NativeHost::new().free_memory().map_or(bytes, |free| bytes.min(free as usize));
        let started = Instant::now();
        let should_stop = |expanded: u64| {
            nodes.is_some_and(|nodes| expanded >= nodes)
                || time.is_some_and(|time| started.elapsed() >= time)
        };
        let solve = || mate::solve(MateTask::new(&self.game), bytes, &should_stop);
        thread::scope(|scope| {
            let solver =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, solve)?;
            Ok(solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

fn has_king(setup: &Setup, color: Color) -> bool {
    setup.pieces().any(|(_, piece)| piece == Piece::new(color, PieceKind::KING))
}
