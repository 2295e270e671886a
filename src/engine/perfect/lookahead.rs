//! A search over the table's values for the rules that the table cannot know: the game's earlier
//! positions, and the limit of quiet moves.

use std::cmp::Reverse;
use std::time::Duration;

use super::history::{History, Path};
use super::oracle::Oracle;
use crate::position::{Game, Position};
use crate::search::Line;
use crate::tablebase::TableError;
use crate::types::{ByColor, Color, Move, Score};

/// The table's win, where the limit of quiet moves may come first. It is no mate.
pub const UNPROVEN_WIN: Score = Score::Estimate(27_000);

/// The probes and the positions of one budget.
const PROBES: u64 = 600;
const NODES: u64 = 5000;

/// The limit of quiet moves takes a wider search, which gets a budget for each such time.
const BUDGET_TIME: Duration = Duration::from_millis(100);
const MOST_BUDGETS: u64 = 16;

/// The value of each of `moves`, with its line as far as it was searched.
///
/// It looks deeper and deeper. Beyond its budget it trusts the table not to meet a repetition.
pub fn lines(
    oracle: &mut Oracle,
    game: &Game,
    history: &History,
    moves: &[Move],
    time_left: Option<Duration>,
) -> Result<Vec<Line>, TableError> {
    let root = game.position();
    let budgets = match (root.rules().quiet_plies, time_left) {
        (None, _) => 1,
        (_, None) => MOST_BUDGETS,
        (_, Some(left)) => (left.div_duration_f32(BUDGET_TIME) as u64).clamp(1, MOST_BUDGETS),
    };
    let mut search = Search {
        nearest: nearest_spent_wins(oracle, game, history)?,
        may_decide_draws: history.repetition_decides() && !game.spent_positions().is_empty(),
        path: Path::new(history),
        probe_limit: oracle.probes() + budgets * PROBES,
        node_limit: budgets * NODES,
        nodes: 0,
        is_cut: false,
        oracle,
    };
    let mut lines = Vec::new();
    for &mv in moves {
        lines.push((search.line(root, mv, 0)?, std::mem::take(&mut search.is_cut)));
    }
    // The best moves come first, since they matter most if the budget runs out.
    let mut order: Vec<usize> = (0..lines.len()).collect();
    for depth in 1.. {
        order.retain(|&index| lines[index].1);
        order.sort_by_key(|&index| Reverse(lines[index].0.score));
        if order.is_empty() || search.is_exhausted() {
            break;
        }
        for &index in &order {
            let line = search.line(root, moves[index], depth)?;
            let is_cut = std::mem::take(&mut search.is_cut);
            if !search.is_exhausted() {
                lines[index] = (line, is_cut);
            }
        }
    }
    Ok(lines.into_iter().map(|(line, _)| line).collect())
}

/// For each player, the shortest win that a spent position holds.
fn nearest_spent_wins(
    oracle: &mut Oracle,
    game: &Game,
    history: &History,
) -> Result<ByColor<u16>, TableError> {
    let (mut nearest, mut position) = (ByColor([u16::MAX; 2]), *game.start());
    for mv in game.moves().iter().map(Some).chain([None]) {
        if history.is_spent(&position)
            && let Some((winner, plies)) = win(&position, oracle.value(&position)?)
        {
            nearest[winner] = nearest[winner].min(plies);
        }
        position = mv.map_or(position, |&mv| position.after(mv));
    }
    Ok(nearest)
}

/// Who wins a position of this value, and in how many plies, if it has a distance.
fn win(position: &Position, value: Score) -> Option<(Color, u16)> {
    match value {
        Score::Win(plies) => Some((position.turn(), plies)),
        Score::Loss(plies) => Some((!position.turn(), plies)),
        Score::Draw | Score::Estimate(_) => None,
    }
}

/// `value`, unless the limit of quiet moves might end the game first.
fn within_limit(position: &Position, value: Score) -> Score {
    match (value, position.quiet_plies_left()) {
        (Score::Win(plies), Some(left)) if plies >= left => UNPROVEN_WIN,
        (Score::Loss(plies), Some(left)) if plies >= left => UNPROVEN_WIN.before_move(),
        _ => value,
    }
}

struct Search<'a, 'b> {
    oracle: &'a mut Oracle<'b>,
    path: Path<'a>,
    nearest: ByColor<u16>,
    /// Whether a repetition can give a drawn position a winner, with no checks.
    may_decide_draws: bool,
    probe_limit: u64,
    node_limit: u64,
    nodes: u64,
    /// Whether a line was left before the table could be trusted.
    is_cut: bool,
}

impl Search<'_, '_> {
    fn line(&mut self, position: &Position, mv: Move, depth: u32) -> Result<Line, TableError> {
        let Line { score, mut moves } = self.best_line(&position.after(mv), depth)?;
        moves.insert(0, mv);
        Ok(Line { score: score.before_move(), moves })
    }

    fn best_line(&mut self, position: &Position, depth: u32) -> Result<Line, TableError> {
        let ending = |score| Ok(Line { score, moves: Vec::new() });
        let decided = position.decided_score();
        let by_past = match decided {
            Some(score) => Some(score).filter(|&score| score == Score::Draw),
            None => self.path.repetition(position).or_else(|| self.path.cycle(position)),
        };
        if let Some(score) = by_past {
            return ending(score);
        }
        let value = self.oracle.value(position)?;
        if decided.is_some() || self.is_certain(position, value) {
            return ending(value);
        }
        if depth == 0 || self.is_exhausted() {
            self.is_cut = true;
            return ending(within_limit(position, value));
        }

        self.nodes += 1;
        let hope = self.path.hope(position);
        self.path.push(position);
        let mut best: Option<Line> = None;
        for (mv, by_table) in self.oracle.ranked(position)? {
            if best.as_ref().is_some_and(|best| best.score >= by_table.max(hope)) {
                break;
            }
            let line = self.line(position, mv, depth - 1)?;
            best = best.filter(|best| best.score >= line.score).or(Some(line));
        }
        self.path.pop();
        best.map_or(ending(value), Ok)
    }

    /// Whether the table's `value` holds whatever came before.
    fn is_certain(&self, position: &Position, value: Score) -> bool {
        match win(position, value) {
            // Distances fall along a winning line, so it passes no position that is as far or further.
            Some((winner, plies)) => {
                plies <= self.nearest[winner] && within_limit(position, value) == value
            }
            None if value == Score::Draw => {
                !self.may_decide_draws && !self.path.is_amid_checks(position)
            }
            None => false,
        }
    }

    fn is_exhausted(&self) -> bool {
        self.nodes > self.node_limit || self.oracle.probes() > self.probe_limit
    }
}
