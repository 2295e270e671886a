//! The training target of each position of a game.

use super::expected_score;
use crate::eval::network::Nnue;
use crate::position::Position;
use crate::types::Move;

/// Visits the quiet positions of a game, with their TD(λ) targets: a position's own score, moved by
/// `lambda` toward the next one's target. So the result counts, but much later blunders hardly do.
pub fn for_each_target(
    start: &Position,
    moves: &[Move],
    scores: &[i16],
    lambda: f32,
    mut visit: impl FnMut(&Position, f32),
) {
    let mut targets: Vec<_> = scores.iter().map(|&score| expected_score(score.into())).collect();
    for ply in (1..targets.len()).rev() {
        targets[ply - 1] += lambda * (1.0 - targets[ply] - targets[ply - 1]);
    }
    for_each_quiet(start, moves, scores.len(), |ply, position| visit(position, targets[ply]));
}

/// Makes each score but the last the value that `teacher` gives to the next quiet position.
///
/// A fit carries knowledge only some plies back from where the scores show it. Each fit to the
/// scores of the one before carries it as far again, with no new games.
pub fn rescore(teacher: &mut Nnue, start: &Position, moves: &[Move], scores: &mut [i16]) {
    let mut values = vec![None; scores.len()];
    for_each_quiet(start, moves, scores.len(), |ply, position| {
        values[ply] = Some(position.with_universal_board(|board| teacher.value(board)) as i16);
    });
    for ply in (1..scores.len()).rev() {
        scores[ply - 1] = values[ply - 1].unwrap_or(scores[ply].saturating_neg());
    }
}

/// Visits the quiet ones of the last `scored` positions, each with its number among those. Checks
/// and captures are the search's business.
fn for_each_quiet(
    start: &Position,
    moves: &[Move],
    scored: usize,
    mut visit: impl FnMut(usize, &Position),
) {
    let (opening, played) = moves.split_at(moves.len() - scored);
    let mut position = opening.iter().fold(*start, |position, &mv| position.after(mv));
    for (ply, &mv) in played.iter().enumerate() {
        if !position.in_check() && position.piece_at(mv.to()).is_none() {
            visit(ply, &position);
        }
        position = position.after(mv);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::network::Network;
    use crate::position::Game;
    use crate::variant::Variant;

    #[test]
    fn a_teacher_scores_quiet_positions_and_leaves_the_result() {
        let mut game = Game::new(Variant::Shogi);
        for text in ["7g7f", "3c3d", "8h2b+", "1c1d", "2b2a"] {
            game.try_play(game.parse_move(text).unwrap()).unwrap();
        }
        let mut teacher = Nnue::new(Network::material(Variant::Shogi).into(), Variant::Shogi);
        let mut scores = [11, 22, 33, 44];
        rescore(&mut teacher, game.start(), game.moves(), &mut scores);

        let [level, capturing, behind, last] = scores;
        assert!(level.abs() < 100 && behind < -1000, "{scores:?}");
        assert_eq!((capturing, last), (-behind, 44));
    }
}
