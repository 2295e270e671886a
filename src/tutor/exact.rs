//! What follows from a table's values.

use std::collections::HashMap;

use super::{Choice, Judgement};
use crate::position::{Game, Position};
use crate::types::{Move, Score};

/// Moves with their values.
pub type Values = Vec<(Move, Score)>;

/// The table's `moves` with the game's past taken into account, and best first.
pub fn ranked_moves(game: &Game, mut moves: Values) -> Values {
    count_repetitions_as_draws(game, &mut moves);
    moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    moves
}

/// `None` if `mv` is not among the table's `moves`.
pub fn judge_by_table(game: &Game, mv: Move, moves: Values) -> Option<Judgement> {
    let before = *game.position();
    if let Some(value) = before.decided_score() {
        return Some(Judgement::new(before, Choice { mv, value }, None));
    }
    let mut choices = ranked_moves(game, moves).into_iter().map(|(mv, value)| Choice { mv, value });
    let best = choices.clone().next();
    Some(Judgement::new(before, choices.find(|choice| choice.mv == mv)?, best))
}

/// Up to so many `plies` of the quickest win against the longest defence.
pub fn line<E>(
    mut position: Position,
    plies: u16,
    probe: impl Fn(&Position) -> Result<Values, E>,
) -> Result<Vec<Move>, E> {
    let mut line = Vec::new();
    while line.len() < plies.into() && position.decided_score().is_none() {
        let best = probe(&position)?.into_iter().max_by_key(|&(_, value)| value);
        let Some((mv, _)) = best else { break };
        line.push(mv);
        position = position.after(mv);
    }
    Ok(line)
}

/// The table knows no past. A move draws if it ends the game by repetition, and is no better
/// than a draw if the reply can.
fn count_repetitions_as_draws(game: &Game, moves: &mut [(Move, Score)]) {
    // A referee who has let so many repetitions pass does not count them.
    if game.repetitions() >= u8::MAX.into() {
        return;
    }
    let mut occurrences = HashMap::<u64, usize>::new();
    for visit in game.visits() {
        *occurrences.entry(visit.key).or_default() += 1;
    }
    let ends_game = |position: &Position| {
        occurrences.get(&position.key()).is_some_and(|count| count + 1 >= game.repetitions().into())
    };
    for (mv, value) in moves {
        let next = game.position().after(*mv);
        let reply_ends_game = || next.legal_moves().iter().any(|&mv| ends_game(&next.after(mv)));
        if ends_game(&next) || *value > Score::Draw && reply_ends_game() {
            *value = Score::Draw;
        }
    }
}
