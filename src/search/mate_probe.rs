//! Between iterations the mate solver looks at the root. It follows checks far beyond any depth.

use super::Task;
use super::mate::{Finding, Scout};
use super::root::RootMove;
use super::value::{self, MAX_PLY, Value};
use crate::position::EnteringKing;
use crate::types::Move;

/// With fewer positions the solver would find only what the search has.
const LEAST_BUDGET: u64 = 32;

/// The solver's part in one search.
pub struct MateProbe<'a> {
    task: &'a Task<'a>,
    /// The positions that it has been allowed so far.
    granted: u64,
    is_over: bool,
    mate: Option<(Value, Vec<Move>)>,
}

impl<'a> MateProbe<'a> {
    /// `None` where a king can win in a way that the solver does not know.
    pub fn new(task: &'a Task<'a>) -> Option<Self> {
        let applies = task.game.position().rules().is_won_by_mate()
            && task.entering_king != EnteringKing::Try;
        applies.then_some(Self { task, granted: 0, is_over: false, mate: None })
    }

    /// Lets the solver go on until it has had `budget` positions in all.
    pub fn improve(&mut self, moves: &mut [RootMove], scout: &mut Scout, budget: u64) {
        let (task, due) = (self.task, budget.saturating_sub(self.granted));
        if !self.is_over && due >= LEAST_BUDGET && !value::is_mate(moves[0].value) {
            let longest = task.plies_left.unwrap_or(u32::MAX).min(MAX_PLY as u32) as u16;
            // No limit of quiet moves can undo a mate that comes as soon as it does.
            let longest = longest.min(task.game.position().quiet_plies_left().unwrap_or(u16::MAX));
            let finding = scout.look(task.game, longest, due, &|| task.timer.has_expired());
            (self.granted, self.is_over) = (budget, finding != Finding::Open);
            if let Finding::Mate { plies, line } = finding {
                self.mate = Some((value::win_at(plies.into()), line));
            }
        }
        self.put_first(moves);
    }

    /// Puts the solver's mate first, unless the search has one as quick.
    pub fn put_first(&self, moves: &mut [RootMove]) {
        if let Some((value, line)) = &self.mate
            && *value > moves[0].value
            && let Some(index) = moves.iter().position(|it| Some(&it.mv()) == line.first())
        {
            (moves[index].value, moves[index].line) = (*value, line.clone());
            moves[..=index].rotate_right(1);
        }
    }
}
