//! Mating problems: what the defender holds, and the search for the mate.

mod json;
mod text;

use std::thread;
use std::time::{Duration, Instant};

use super::{Adviser, PlayError, is_start_of_a_game};
use crate::engine::UNPROVEN_WIN;
use crate::host::{Host, NativeHost, STACK_BYTES};
use crate::notation::{Letters, write_hand};
use crate::position::{Game, Setup};
use crate::search::mate::composed::{self, Composed};
use crate::search::mate::{MateAnswer, MateTask};
use crate::search::{Limits, Line};
use crate::types::{Color, Hand, Move, Piece, PieceKind, Score};

pub struct Problem {
    game: Game,
    /// The player to move, unless that is a king in check against no king.
    attacker: Color,
    /// The solution that its record gives.
    claimed: Vec<Move>,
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
    composed: Option<Composed>,
    /// Whether a table gave it.
    is_exact: bool,
}

impl Problem {
    /// The current position of `game`, with the hands as they are.
    pub fn as_written(game: Game) -> Result<Self, PlayError> {
        let is_defending = game.in_check() && game.variant().rules().is_won_by_mate();
        let attacker = match has_king(&game.setup(), !game.turn()) {
            _ if game.outcome().is_some() => return Err(PlayError::GameOver),
            true => game.turn(),
            false if is_defending => !game.turn(),
            false => return Err(PlayError::NoKingToMate(game.turn())),
        };
        Ok(Self { game, attacker, claimed: Vec::new(), given: Hand::default() })
    }

    /// With a line of legal moves that is to be checked.
    pub fn claiming(self, claimed: Vec<Move>) -> Self {
        Self { claimed, ..self }
    }

    /// As a composer means it: the defender holds every piece that is nowhere else.
    ///
    /// In a game, with two kings and moves played or a handicap's start, missing pieces are a handicap and out of play.
    /// So they are where the custom is unknown: in a game without drops, or won in other ways.
    pub fn new(game: Game) -> Result<Self, PlayError> {
        let written = Self::as_written(game)?;
        let (game, mut start) = (&written.game, written.game.start_setup());
        let rules = game.variant().rules();
        let has_custom = written.is_by_checks() && rules.drops.of_captures && rules.has_drops();
        let is_played = !game.moves().is_empty() && has_king(&start, written.attacker);
        if !has_custom || is_played || is_start_of_a_game(&start) {
            return Ok(written);
        }
        let given = start.give_rest(!written.attacker);
        let mut replay = Game::from_setup(&start)?;
        game.moves().iter().try_for_each(|&mv| replay.try_play(mv))?;
        Ok(Self { game: replay, given, ..written })
    }

    pub fn solve(
        &self,
        adviser: &mut Adviser,
        limits: MateLimits,
    ) -> Result<Solution<'_>, PlayError> {
        let exact = self.look_up(adviser)?;
        let is_exact = exact.is_some();
        let (answer, composed) = if let Some(answer) = exact {
            (answer, None)
        } else if self.is_by_checks() {
            self.prove(limits)?
        } else {
            let MateLimits { time: move_time, nodes, megabytes } = limits;
            let limits = Limits { move_time, nodes, ..Limits::default() };
            (adviser.find_mate(&self.game, limits, megabytes)?, None)
        };
        Ok(Solution { problem: self, answer, composed, is_exact })
    }

    /// How many moves the claimed line shares with `line`, unless they are the same.
    fn parting(&self, line: &[Move]) -> Option<usize> {
        let shared = self.claimed.iter().zip(line).take_while(|(one, other)| one == other);
        (self.claimed != line).then(|| shared.count())
    }

    /// A hand of `owner`, as in an SFEN.
    fn letters_of(&self, hand: Hand, owner: Color) -> String {
        let mut setup = Setup::empty(self.game.variant());
        setup.hands[owner] = hand;
        write_hand(&setup, owner, Letters::default())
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
    ) -> Result<(MateAnswer, Option<Composed>), PlayError> {
        let bytes = megabytes.saturating_mul(1 << 20);
        Vec::<u8>::new().try_reserve_exact(bytes).map_err(|_| PlayError::NoMemory(megabytes))?;
        // The system grants more than a cgroup allows, and kills the process that uses it.
        let bytes = NativeHost::new().free_memory().map_or(bytes, |free| bytes.min(free as usize));
        let started = Instant::now();
        let should_stop = |expanded: u64| {
            nodes.is_some_and(|nodes| expanded >= nodes)
                || time.is_some_and(|time| started.elapsed() >= time)
        };
        let task = MateTask { attacker: self.attacker, ..MateTask::new(&self.game) };
        let solve = || composed::solve(task, &self.claimed, bytes, &should_stop);
        thread::scope(|scope| {
            let solver =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, solve)?;
            Ok(solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

impl Solution<'_> {
    /// Against the longest defence, in which every move counts.
    fn line(&self) -> &[Move] {
        if let MateAnswer::Mate(moves) = &self.answer { moves } else { &[] }
    }
}

fn has_king(setup: &Setup, color: Color) -> bool {
    setup.pieces().any(|(_, piece)| piece == Piece::new(color, PieceKind::KING))
}
