//! What the game's earlier positions make of the table's values.
//!
//! A position that is one occurrence short of ending the game is *spent*: coming back to it
//! draws. That can only spoil or delay a win, and only one whose line might pass through it.

use std::collections::HashMap;

use super::oracle::Oracle;
use crate::position::{Game, Position};
use crate::search::Line;
use crate::tablebase::TableError;
use crate::types::{ByColor, Color, Move, Score};

/// The probes and the positions that looking for forced repetitions may take.
const PROBES: u64 = 600;
const NODES: u32 = 5000;

/// When each position has occurred.
pub struct History {
    /// How often, and after how many plies for the last time.
    visits: HashMap<u64, (usize, usize)>,
    /// The occurrence that draws.
    repetitions: usize,
}

impl History {
    pub fn of(game: &Game) -> Self {
        let mut visits = HashMap::new();
        for (ply, visit) in game.visits().iter().enumerate() {
            let (count, last) = visits.entry(visit.key).or_insert((0, 0));
            (*count, *last) = (*count + 1, ply);
        }
        Self { visits, repetitions: game.repetitions().into() }
    }

    pub fn count(&self, position: &Position) -> usize {
        self.visits.get(&position.key()).map_or(0, |&(count, _)| count)
    }

    pub fn last_visit(&self, position: &Position) -> Option<usize> {
        self.visits.get(&position.key()).map(|&(_, last)| last)
    }

    pub fn is_spent(&self, position: &Position) -> bool {
        self.count(position) + 1 >= self.repetitions
    }
}

/// The value of each of `moves`, with its line as far as the history bears on it.
///
/// It looks deeper and deeper for forced repetitions, and trusts the table beyond its budget.
pub fn lines(
    oracle: &mut Oracle,
    game: &Game,
    history: &History,
    moves: &[Move],
) -> Result<Vec<Line>, TableError> {
    let nearest = nearest_spent_wins(oracle, game, history)?;
    let probe_limit = oracle.probes() + PROBES;
    let mut search =
        Search { oracle, history, nearest, path: Vec::new(), probe_limit, nodes: 0, is_cut: false };
    let root = game.position();
    let mut lines = Vec::new();
    for &mv in moves {
        lines.push((search.line(root, mv, 0)?, std::mem::take(&mut search.is_cut)));
    }
    // The best moves come first, since they matter most if the budget runs out.
    let mut order: Vec<usize> = (0..lines.len()).collect();
    for depth in 1.. {
        order.retain(|&index| lines[index].1);
        order.sort_by_key(|&index| std::cmp::Reverse(lines[index].0.score));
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

/// Who wins a position of this value, and in how many plies.
fn win(position: &Position, value: Score) -> Option<(Color, u16)> {
    match value {
        Score::Win(plies) => Some((position.turn(), plies)),
        Score::Loss(plies) => Some((!position.turn(), plies)),
        Score::Draw | Score::Estimate(_) => None,
    }
}

struct Search<'a, 'b> {
    oracle: &'a mut Oracle<'b>,
    history: &'a History,
    nearest: ByColor<u16>,
    path: Vec<u64>,
    probe_limit: u64,
    nodes: u32,
    /// Whether a line was left before it was clear of all spent positions.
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
        if position.decided_score().is_none()
            && (self.history.is_spent(position) || self.path.contains(&position.key()))
        {
            return ending(Score::Draw);
        }
        // Distances fall along a winning line, so it passes no position that is as far or further.
        let value = self.oracle.value(position)?;
        if win(position, value).is_none_or(|(winner, plies)| plies <= self.nearest[winner]) {
            return ending(value);
        }
        if depth == 0 || self.is_exhausted() {
            self.is_cut = true;
            return ending(value);
        }

        self.nodes += 1;
        self.path.push(position.key());
        let mut best: Option<Line> = None;
        for (mv, by_table) in self.oracle.ranked(position)? {
            // A repetition makes a move a draw at best.
            if best.as_ref().is_some_and(|best| best.score >= by_table.max(Score::Draw)) {
                break;
            }
            let line = self.line(position, mv, depth - 1)?;
            best = best.filter(|best| best.score >= line.score).or(Some(line));
        }
        self.path.pop();
        best.map_or(ending(value), Ok)
    }

    fn is_exhausted(&self) -> bool {
        self.nodes > NODES || self.oracle.probes() > self.probe_limit
    }
}
