//! Values each move of a game by search, on many threads.
//!
//! Each search has one thread, a limit in nodes and an empty hash table. So neither the number of
//! threads nor their timing bears on the result.

use std::thread;

use super::{Effort, rewound};
use crate::play::{Adviser, PlayError};
use crate::position::Game;
use crate::search::Line;
use crate::tutor::mark::{self, Mark};
use crate::tutor::{Judgement, SECOND_LOOK, best_line};
use crate::types::Move;

/// However short a game is, so many of its marks may be checked.
const FEWEST_CHECKS: usize = 8;

pub fn plies(game: &Game, effort: Effort, adviser: &Adviser) -> Result<Vec<Judgement>, PlayError> {
    let moves = game.moves();
    let positions: Vec<_> = (0..=moves.len()).collect();
    let mut best = search_all(game, &positions, effort, adviser, "Reviewing")?;
    let mut replies = best[1..].to_vec();

    let doubtful = doubtful(moves, &best);
    let positions: Vec<_> = doubtful.iter().flat_map(|&index| [index, index + 1]).collect();
    let effort = Effort { nodes: effort.nodes.saturating_mul(SECOND_LOOK), ..effort };
    let lines = search_all(game, &positions, effort, adviser, "Checking the marks")?;
    for (index, pair) in doubtful.into_iter().zip(lines.chunks(2)) {
        (best[index], replies[index]) = (pair[0].clone(), pair[1].clone());
    }

    let mut before = *game.start();
    let ply = |((&mv, reply), best): ((&Move, Line), Line)| {
        let mut ply = Judgement::between(before, mv, &best, reply);
        if ply.mark().is_none() {
            ply.refutation.clear();
        }
        before = before.after(mv);
        ply
    };
    Ok(moves.iter().zip(replies).zip(best).map(ply).collect())
}

/// The moves that seem to earn a mark, as many as can be checked with the nodes of the first
/// look. A move that the first look chose itself comes first, since no better one is known yet,
/// and then the smallest losses, which are the likeliest to be noise.
fn doubtful(moves: &[Move], best: &[Line]) -> Vec<usize> {
    let played = |index: usize| best[index + 1].score.before_move();
    let is_marked = |&index: &usize| Mark::of(best[index].score, played(index)).is_some();
    let mut marked: Vec<_> = (0..moves.len()).filter(is_marked).collect();
    let certainty = |index: usize| {
        let is_rejected = best[index].moves.first() != Some(&moves[index]);
        if is_rejected { mark::loss(best[index].score, played(index)) } else { 0.0 }
    };
    marked.sort_by(|&one, &other| certainty(one).total_cmp(&certainty(other)));
    marked.truncate((moves.len() / (2 * SECOND_LOOK as usize)).max(FEWEST_CHECKS));
    marked
}

/// A line for each of `positions`, which are given by the number of moves before them.
fn search_all(
    game: &Game,
    positions: &[usize],
    effort: Effort,
    adviser: &Adviser,
    task: &'static str,
) -> Result<Vec<Line>, PlayError> {
    let show = (adviser.progress)(task);
    let (queue, waiting) = crossbeam_channel::unbounded();
    positions.iter().enumerate().for_each(|job| queue.send(job).expect("the receiver is here"));
    let (sender, answers) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        for _ in 0..effort.threads.min(positions.len()) {
            let (mut engine, sender, waiting) = (adviser.searcher(), sender.clone(), &waiting);
            thread::Builder::new().spawn_scoped(scope, move || {
                for (index, &plies) in waiting.try_iter() {
                    let _ = sender
                        .send((index, best_line(&mut engine, rewound(game, plies), effort.nodes)));
                }
            })?;
        }
        drop(sender);
        let mut lines = Vec::new();
        for answer in answers {
            lines.push(answer);
            show((100 * lines.len() / positions.len()) as u8);
        }
        lines.sort_by_key(|&(index, _)| index);
        Ok(lines.into_iter().map(|(_, line)| line).collect())
    })
}
