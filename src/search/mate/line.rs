//! Reads a mating line out of a proof: the shortest against the longest defence, where time allows.

use super::prover::Prover;
use super::status::Status;
use crate::position::Board;
use crate::types::Move;
use crate::variant::Ruleset;

/// A line from `root`, which is a mate within `plies`. Up to `budget` positions go into shortening
/// it. `None` if the prover is stopped while it proves again what it has forgotten.
pub fn read<R: Ruleset>(
    prover: &mut Prover,
    root: &Board<R>,
    mut plies: u16,
    budget: u64,
) -> Option<Vec<Move>> {
    // Half of the budget is kept for the later readings.
    let node_limit = prover.nodes() + budget;
    let mut reader = Reader { node_limit: node_limit - budget / 2, prover };
    loop {
        plies = reader.shorten(root, plies);
        let line = reader.follow(root, plies)?;
        // A line that ends early has trusted a loose bound, and another defence may last longer.
        if line.len() == usize::from(plies) || reader.prover.has_reached(node_limit) {
            return Some(line.into_iter().map(|(_, mv)| mv).collect());
        }
        for (board, _) in line.iter().rev() {
            let status = reader.prover.prove(board, plies, 0);
            if board == root {
                plies = status.mate_plies().unwrap_or(plies);
            }
        }
    }
}

struct Reader<'a, 'b> {
    prover: &'a mut Prover<'b>,
    node_limit: u64,
}

impl Reader<'_, '_> {
    /// The moves up to the mate, each with the position that it is made in.
    fn follow<R: Ruleset>(
        &mut self,
        root: &Board<R>,
        mut plies: u16,
    ) -> Option<Vec<(Board<R>, Move)>> {
        let (mut board, mut line) = (*root, Vec::new());
        while board.count_legal_moves() > 0 {
            let mv;
            (mv, plies) = if board.turn() == self.prover.task().attacker {
                self.attack(&board, plies)?
            } else {
                self.defence(&board, plies)?
            };
            line.push((board, mv));
            board.play(mv);
            // A proof that is not the shortest may come round to a position again.
            let key = self.prover.key(&board);
            if let Some(ply) = line.iter().position(|(it, _)| self.prover.key(it) == key) {
                line.truncate(ply);
            }
        }
        Some(line)
    }

    /// The check that mates soonest, and the plies that remain after it.
    fn attack<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> Option<(Move, u16)> {
        self.mating_moves(board, plies)?.into_iter().min_by_key(|&(_, plies)| plies)
    }

    /// The answer that lasts longest, and the plies that remain after it. Of equal answers it
    /// takes one that gives no piece away.
    fn defence<R: Ruleset>(&mut self, board: &Board<R>, plies: u16) -> Option<(Move, u16)> {
        let mut answers = self.mating_moves(board, plies)?;
        sort_longest_first(&mut answers);
        let mut longest: Option<(Move, u16)> = None;
        for (mv, at_most) in answers {
            let to_beat = longest.map_or(0, |(_, plies)| plies);
            if at_most > to_beat {
                let plies = self.shorten(&board.after(mv), at_most);
                longest = if plies > to_beat { Some((mv, plies)) } else { longest };
            }
        }
        longest
    }

    fn mating_moves<R: Ruleset>(
        &mut self,
        board: &Board<R>,
        plies: u16,
    ) -> Option<Vec<(Move, u16)>> {
        let (status, children) = self.prover.prove_moves(board, plies, u64::MAX);
        status.mate_plies()?;
        Some(
            children
                .iter()
                .filter_map(|child| Some((child.mv, child.status.mate_plies()?)))
                .collect(),
        )
    }

    /// The shortest mate that can be found where there is one in `plies`.
    fn shorten<R: Ruleset>(&mut self, board: &Board<R>, mut plies: u16) -> u16 {
        // Counting up finds a short mate at once, however long the known one is.
        let (mut at_least, node_limit) = (2 - plies % 2, self.share());
        while at_least < plies {
            match self.prove(board, at_least, node_limit) {
                Status::Mate(mate) => return mate.plies,
                Status::Escape(_) => at_least += 2,
                Status::Open(_) => break,
            }
        }
        while at_least < plies
            && let Status::Mate(mate) = self.prove(board, plies - 2, self.share())
        {
            plies = mate.plies;
        }
        plies
    }

    fn prove<R: Ruleset>(&mut self, board: &Board<R>, plies: u16, node_limit: u64) -> Status {
        self.prover.prove(board, plies, node_limit.saturating_sub(self.prover.nodes()))
    }

    /// The node count at which one attempt must end, so that the rest of the line gets its turn.
    fn share(&self) -> u64 {
        self.prover.nodes() + self.node_limit.saturating_sub(self.prover.nodes()) / 4
    }
}

fn sort_longest_first(answers: &mut [(Move, u16)]) {
    answers.sort_by_key(|&(mv, plies)| (std::cmp::Reverse(plies), mv.is_drop()));
}
