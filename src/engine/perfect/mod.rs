//! Choosing a move from the table.

mod history;
mod lookahead;
mod oracle;
mod ranking;
mod repetition;
mod shallow_search;
mod skill;
#[cfg(test)]
mod small_game_tests;
#[cfg(test)]
mod tests;
mod tricky;

use std::time::Duration;

use fastrand::Rng;

use self::history::History;
pub use self::lookahead::UNPROVEN_WIN;
use self::oracle::Oracle;
use self::ranking::Ranking;
use super::handicap::FULL_SKILL;
use crate::position::{Game, Position};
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
    /// For this move, if it is timed.
    pub time_left: Option<Duration>,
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

    let lines = lookahead::lines(&mut oracle, game, &history, &moves, manner.time_left)?;
    let Ranking { mut lines, sane, sound } = Ranking::new(&mut oracle, &history, root, lines)?;
    let sound: Vec<Move> = lines[..sound].iter().map(|line| line.moves[0]).collect();

    let may_repeat = lines[0].score == Score::Draw && history.repetition_draws();
    let chosen = if may_repeat && repetition::is_stale(&mut oracle, game)? {
        repetition::nearest(&mut oracle, &history, root, &sound)?
    } else if manner.skill < FULL_SKILL {
        skill::pick(&mut oracle.shallow, root, &lines[..sane], manner.skill, &mut rng)
    } else if manner.style == Style::Tricky && lines[0].score <= Score::Draw && sound.len() > 1 {
        let prospects = tricky::prospects(&mut oracle, &history, root, &sound)?;
        most_promising(prospects, manner.vary.then_some(&mut rng))
    } else {
        0
    };
    lines[..=chosen].rotate_right(1);
    lines.truncate(line_count.max(1));
    for line in &mut lines {
        complete(&mut oracle, &history, root, line)?;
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

/// Continues a line with best play: to the end, or without a distance until it goes in a circle.
fn complete(
    oracle: &mut Oracle,
    history: &History,
    root: &Position,
    line: &mut Line,
) -> Result<(), TableError> {
    const OPEN_PLIES: usize = 20;
    let (mut position, mut keys) = (*root, Vec::new());
    for &mv in &line.moves {
        keys.push(position.key());
        position = position.after(mv);
    }
    loop {
        let is_open = line.moves.len() < OPEN_PLIES
            && !keys.contains(&position.key())
            && !position.lacks_progress();
        let is_long_enough = match line.score {
            Score::Win(plies) | Score::Loss(plies) => line.moves.len() >= plies.into(),
            Score::Estimate(_) => !is_open || history.is_spent(&position),
            // Some clients take a drawn line of one move for the end of the game.
            Score::Draw if line.moves.len() < 2 => false,
            Score::Draw => !is_open || oracle.value(&position)? != Score::Draw,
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
