//! What follows from a table's values.

use super::{Choice, Judgement};
use crate::position::{Game, Position};
use crate::types::{Move, Score};

/// Moves with their values.
pub type Values = Vec<(Move, Score)>;

/// The table's `moves` with the game's past taken into account, and best first.
pub fn ranked_moves(game: &Game, mut moves: Values) -> Values {
    allow_for_repetitions(game, &mut moves);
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

/// The table knows no past. A move that ends the game by repetition has that result, and no move
/// is better than a repetition that the reply can complete.
fn allow_for_repetitions(game: &Game, moves: &mut [(Move, Score)]) {
    // A referee who has let so many repetitions pass does not count them.
    if game.repetitions() >= u8::MAX.into() {
        return;
    }
    let spent = game.spent_positions();
    let result = |line: &[Move]| {
        spent.get(&line.iter().fold(*game.position(), |it, &mv| it.after(mv)).key())?;
        let mut end = game.clone();
        line.iter().try_for_each(|&mv| end.try_play(mv)).ok()?;
        Some(end.outcome()?.endless_score(game.turn()))
    };
    for (mv, value) in moves {
        *value = result(&[*mv]).unwrap_or_else(|| {
            let replies = game.position().after(*mv).legal_moves();
            replies.iter().filter_map(|&reply| result(&[*mv, reply])).fold(*value, Score::min)
        });
    }
}
