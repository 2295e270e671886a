//! The attacker's other ways to mate, which spoil a problem.

use super::lengths::checks;
use crate::search::mate::MateTask;
use crate::search::mate::memory::Memory;
use crate::search::mate::prover::Prover;
use crate::search::mate::status::Status;
use crate::types::Move;

/// The positions for each check in the first pass. Each later pass has four times as many.
const FIRST_PASS: u64 = 64;

pub struct OtherSolutions {
    /// Each with the number of moves of the main line before it.
    pub moves: Vec<(usize, Move)>,
    /// Whether every other check was shown not to mate.
    pub is_complete: bool,
}

impl OtherSolutions {
    /// The checks that leave `line` and mate too, however slowly, without coming back. By custom a
    /// slower mate in place of the last move is no fault, unless that is the only move.
    pub fn find(
        task: MateTask,
        line: &[Move],
        budget: u64,
        memory_bytes: usize,
        should_stop: &dyn Fn(u64) -> bool,
    ) -> Self {
        let (mut game, mut spent) = (task.game.clone(), 0);
        let mut found = Self { moves: Vec::new(), is_complete: true };
        for (ply, &main) in line.iter().enumerate() {
            if game.turn() == task.attacker {
                let mut others = game.position().with_universal_board(|it| checks(it).to_vec());
                let is_last = ply > 0 && ply + 1 == line.len();
                let mates = |mv| game.position().after(mv).legal_moves().is_empty();
                others.retain(|&mv| mv != main && (!is_last || mates(mv)));
                // Naming the first moves bars this position, so a detour is no solution.
                let task = MateTask { game: &game, first_moves: &others, ..task };
                let share = budget.saturating_sub(spent) / (line.len() - ply).div_ceil(2) as u64;
                let should_stop = |nodes| should_stop(spent + nodes);
                let mut prover = Prover::new(task, |_| Memory::new(memory_bytes), &should_stop)
                    .heeding_quiet_limit();
                found.try_each(&mut prover, ply, share);
                spent += prover.nodes();
            }
            game.try_play(main).expect("a line has only legal moves");
        }
        found.moves.sort_by_key(|&(ply, _)| ply);
        found
    }

    fn try_each(&mut self, prover: &mut Prover, ply: usize, budget: u64) {
        let (task, mut pass) = (prover.task(), FIRST_PASS);
        let mut open = task.first_moves.to_vec();
        task.game.position().with_universal_board(|board| {
            while !open.is_empty() && !prover.has_reached(budget) {
                open.retain(|&mv| {
                    let budget = pass.min(budget.saturating_sub(prover.nodes()));
                    let status = prover.prove(&board.after(mv), task.longest() - 1, budget);
                    self.moves.extend(status.mate_plies().map(|_| (ply, mv)));
                    matches!(status, Status::Open(_))
                });
                pass *= 4;
            }
        });
        self.is_complete &= open.is_empty();
    }
}
