//! Positions with exactly one winning move, found along random games.

use std::collections::HashSet;

use fastrand::Rng;

use crate::position::{Game, Position};
use crate::tutor::{Puzzle, Values, exact};
use crate::types::Score;

/// The random games that may pass without a new puzzle before the search gives up.
const PATIENCE: usize = 20_000;
/// The same for games that reach no new position, which shows that a tiny game is used up.
const STALE_PATIENCE: usize = 200;

type Probe<'a, E> = &'a dyn Fn(&Position) -> Result<Values, E>;

/// A source of different puzzles, all won in the same odd number of plies.
pub struct TableComposer {
    start: Position,
    plies: u16,
    random: Rng,
    seen: HashSet<u64>,
}

impl TableComposer {
    pub fn new(start: &Game, plies: u16, seed: u64) -> Self {
        Self { start: *start.position(), plies, random: Rng::with_seed(seed), seen: HashSet::new() }
    }

    /// One that sets no position with one of these keys.
    pub(super) fn avoiding(self, seen: HashSet<u64>) -> Self {
        Self { seen, ..self }
    }

    /// `None` once no more are found.
    pub fn find<E>(&mut self, probe: Probe<E>) -> Result<Option<Puzzle>, E> {
        let (mut visited, mut stale_games) = (HashSet::new(), 0);
        for _ in 0..PATIENCE {
            let known = visited.len();
            if let Some(start) = self.look_along_a_game(probe, &mut visited)? {
                let solution = exact::line(start, self.plies, probe)?;
                // The limit of quiet moves may cut it short.
                if solution.len() == usize::from(self.plies) {
                    return Ok(Some(Puzzle { game: Game::from_position(start), solution }));
                }
            }
            stale_games = if visited.len() == known { stale_games + 1 } else { 0 };
            if stale_games >= STALE_PATIENCE {
                break;
            }
        }
        Ok(None)
    }

    /// Plays at random, but so that the game lasts, and looks at where each other move leads.
    fn look_along_a_game<E>(
        &mut self,
        probe: Probe<E>,
        visited: &mut HashSet<u64>,
    ) -> Result<Option<Position>, E> {
        const OPENING_PLIES: std::ops::Range<u32> = 6..24;
        const GAME_PLIES: u32 = 60;
        let (mut position, opening) = (self.start, self.random.u32(OPENING_PLIES));
        for ply in 0..GAME_PLIES {
            visited.insert(position.key());
            let mut moves = probe(&position)?;
            self.random.shuffle(&mut moves);
            for &(mv, value) in moves.iter().filter(|_| ply >= opening) {
                let mut next = position.after(mv);
                next.reset_quiet_plies();
                let is_right_length = value == Score::Win(self.plies).before_move();
                if is_right_length && has_one_win(&probe(&next)?) && self.seen.insert(next.key()) {
                    return Ok(Some(next));
                }
            }
            let lasts =
                |&&(_, value): &&(_, Score)| !matches!(value, Score::Win(..=1) | Score::Loss(..=2));
            let Some(&(mv, _)) = moves.iter().find(lasts) else { break };
            position = position.after(mv);
        }
        Ok(None)
    }
}

/// A move that is forced, or the only one that does not lose at once, is no puzzle.
fn has_one_win(moves: &Values) -> bool {
    let count = |floor| moves.iter().filter(|&&(_, value)| value > floor).count();
    count(Score::Draw) == 1 && count(Score::Loss(2)) > 1
}
