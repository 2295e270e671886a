//! The solver as a search uses it: a little at a time, from move to move of a game.

use super::line;
use super::memory::Memory;
use super::prover::Prover;
use super::status::Status;
use super::task::MateTask;
use crate::position::{Board, Endings, Game, with_hot_board};
use crate::types::{Color, Move};
use crate::variant::{Ruleset, Variant};

const MEMORY_BYTES: usize = 2 << 20;

/// A line may take so many times the budget, since what is forgotten must be proven again.
const OVERRUN: u64 = 16;

#[derive(Debug, PartialEq, Eq)]
pub enum Finding {
    /// The line is shorter than `plies` if a weaker defence was read out of the proof.
    Mate {
        plies: u16,
        line: Vec<Move>,
    },
    NoMate,
    Open,
}

/// Keeps its proofs, so that a mate that has been begun need not be found again at each move.
#[derive(Default)]
pub struct Scout(Option<(Premises, Memory)>);

/// What the proofs hold for: the game, its referee, the attacker, and the positions that may not
/// occur again.
type Premises = (Variant, Endings, Color, Vec<u64>);

impl Scout {
    pub fn forget(&mut self) {
        self.0 = None;
    }

    /// Expands about `budget` more positions in search of a mate within `longest` plies.
    pub fn look(
        &mut self,
        game: &Game,
        longest: u16,
        budget: u64,
        is_late: &dyn Fn() -> bool,
    ) -> Finding {
        let premises = |barred| (game.variant(), *game.endings(), game.turn(), barred);
        let memory = |barred: &[u64]| {
            let kept = self.0.take().filter(|(it, _)| *it == premises(barred.to_vec()));
            kept.map_or_else(|| Memory::new(MEMORY_BYTES), |(_, memory)| memory)
        };
        let should_stop = |nodes| nodes > OVERRUN * budget || is_late();
        let mut prover = Prover::new(MateTask::new(game), memory, &should_stop);
        let finding =
            with_hot_board!(game.position(), |board| find(&mut prover, board, longest, budget));
        let (memory, barred) = prover.into_memory();
        self.0 = Some((premises(barred), memory));
        finding
    }
}

fn find<R: Ruleset>(prover: &mut Prover, root: &Board<R>, longest: u16, budget: u64) -> Finding {
    if const { !super::may_have_problems::<R>() } || longest == 0 {
        return Finding::NoMate;
    }
    match prover.prove(root, longest, budget) {
        Status::Mate(mate) => {
            let Some(line) = line::read(prover, root, mate.plies, budget) else {
                return Finding::Open;
            };
            // The bound that is reported is that of the line's own first move.
            let (_, checks) = prover.prove_moves(root, mate.plies, 0);
            let first = checks.iter().find(|check| Some(&check.mv) == line.first());
            let rest = first.and_then(|check| check.status.mate_plies());
            rest.map_or(Finding::Open, |rest| Finding::Mate { plies: rest + 1, line })
        }
        Status::Escape(_) => Finding::NoMate,
        Status::Open(_) => Finding::Open,
    }
}
