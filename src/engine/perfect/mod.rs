//! Choosing a move from the table.

mod history;
mod oracle;
mod repetition;
mod shallow_search;
mod skill;
#[cfg(test)]
mod tests;
mod tricky;

use std::cmp::Reverse;

use fastrand::Rng;

use self::history::History;
use self::oracle::Oracle;
use super::handicap::FULL_SKILL;
use crate::position::{Game, Position, with_table_board};
use crate::search::Line;
use crate::tablebase::{Table, TableError};
use crate::types::{Move, Score};

/// How to play where there is no win. A win is always played out by the shortest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Hold a draw, and resist a loss longest.
    Exact,
    /// Hold a draw, and make it as hard as possible for the opponent to find the right moves.
    Tricky,
}

#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub style: Style,
    /// Below [`FULL_SKILL`] the style does not matter.
    pub skill: u8,
    pub seed: u64,
    /// Whether the seed chooses among equal moves.
    pub vary: bool,
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// The move to play, and then the others from best to worst.
    pub lines: Vec<Line>,
    pub probes: u64,
}

/// Chooses among `candidates`, which are playable and not none, and gives up to `line_count` lines.
pub fn choose(
    game: &Game,
    table: &Table,
    candidates: &[Move],
    line_count: usize,
    manner: Manner,
) -> Result<Choice, TableError> {
    let (root, history, mut oracle) = (game.position(), History::of(game), Oracle::new(table));
    let mut rng = Rng::with_seed(manner.seed ^ root.key().wrapping_add(game.moves().len() as u64));
    let mut moves = candidates.to_vec();
    if manner.vary {
        rng.shuffle(&mut moves);
    }

    // Of two draws, the one that needs no repetition is safe with a referee who counts otherwise.
    let mut ranked = Vec::new();
    for line in history::lines(&mut oracle, game, &history, &moves)? {
        ranked.push((oracle.rate(root, line.moves[0])?, line));
    }
    ranked.sort_by_key(|(by_table, line)| Reverse((line.score, *by_table)));
    let is_as_good = |(by_table, line): &&(Score, Line)| match ranked[0].1.score {
        Score::Loss(_) => true,
        best => (line.score, *by_table) == (best, ranked[0].0),
    };
    let sound: Vec<Move> =
        ranked.iter().take_while(is_as_good).map(|(_, line)| line.moves[0]).collect();
    let mut lines: Vec<Line> = ranked.into_iter().map(|(_, line)| line).collect();

    let chosen = if lines[0].score == Score::Draw && repetition::is_stale(&mut oracle, game)? {
        repetition::nearest(&mut oracle, &history, root, &sound)?
    } else if manner.skill < FULL_SKILL {
        with_table_board!(root, |board| skill::pick(board, &lines, manner.skill, &mut rng))
    } else if manner.style == Style::Tricky && lines[0].score <= Score::Draw && sound.len() > 1 {
        let prospects = tricky::prospects(&mut oracle, &history, root, &sound)?;
        most_promising(prospects, manner.vary.then_some(&mut rng))
    } else {
        0
    };
    lines[..=chosen].rotate_right(1);
    lines.truncate(line_count.max(1));
    for line in &mut lines {
        complete(&mut oracle, root, line)?;
    }
    Ok(Choice { lines, probes: oracle.probes() })
}

/// The first of the best, or with `rng` any that is about as good.
fn most_promising(mut prospects: Vec<f64>, rng: Option<&mut Rng>) -> usize {
    const LEEWAY: f64 = 0.02;
    if let Some(rng) = rng {
        prospects.iter_mut().for_each(|prospect| *prospect *= 1.0 + LEEWAY * rng.f64());
    }
    (0..prospects.len()).min_by(|&a, &b| prospects[b].total_cmp(&prospects[a])).unwrap_or_default()
}

/// Continues a line with best play: to the end, or if it is drawn until it goes in a circle.
fn complete(oracle: &mut Oracle, root: &Position, line: &mut Line) -> Result<(), TableError> {
    const DRAWN_PLIES: usize = 20;
    let (mut position, mut keys) = (*root, Vec::new());
    for &mv in &line.moves {
        keys.push(position.key());
        position = position.after(mv);
    }
    loop {
        let is_long_enough = match line.score {
            Score::Win(plies) | Score::Loss(plies) => line.moves.len() >= plies.into(),
            // Some clients take a drawn line of one move for the end of the game.
            _ if line.moves.len() < 2 => false,
            _ => {
                line.moves.len() >= DRAWN_PLIES
                    || keys.contains(&position.key())
                    || oracle.value(&position)? != Score::Draw
            }
        };
        if is_long_enough {
            return Ok(());
        }
        let Some(mv) = oracle.best_move(&position)? else { return Ok(()) };
        keys.push(position.key());
        line.moves.push(mv);
        position = position.after(mv);
    }
}
