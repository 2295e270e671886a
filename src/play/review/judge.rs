//! Asks the engine about each move of a game.

use super::{Choice, Ply};
use crate::engine::Decision;
use crate::play::adviser::progress_bar;
use crate::play::{Adviser, PlayError};
use crate::position::{Ending, Game};
use crate::search::Limits;
use crate::types::{Move, Score};

/// How much longer a move is searched before it is marked.
const SECOND_LOOK: u64 = 4;

/// Goes from the last move to the first, so that each search knows what came of its position.
pub fn plies(adviser: &mut Adviser, game: &Game, nodes: u64) -> Result<Vec<Ply>, PlayError> {
    let mut game = under_its_referee(game);
    let bar = progress_bar("Reviewing", game.moves().len() as u64);
    adviser.new_game();
    let mut judge = Judge { adviser, nodes };

    let mut plies = Vec::new();
    let mut after = judge.final_value(&game)?;
    while let Some(mv) = game.undo() {
        let ply = judge.ply(&game, Choice { mv, value: after.before_move() })?;
        after = ply.best.value;
        plies.push(ply);
        bar.inc(1);
    }
    plies.reverse();
    Ok(plies)
}

/// Some referees wait for more repetitions. A game that went on was not yet drawn.
fn under_its_referee(game: &Game) -> Game {
    let mut replay = Game::from_position(*game.start());
    for &mv in game.moves() {
        let ending = replay.outcome().map(|outcome| outcome.ending);
        if matches!(ending, Some(Ending::Repetition | Ending::PerpetualCheck)) {
            replay.set_repetitions(replay.repetitions().saturating_add(1));
        }
        replay.try_play(mv).expect("the move has been played before");
    }
    replay
}

struct Judge<'a> {
    adviser: &'a mut Adviser,
    nodes: u64,
}

impl Judge<'_> {
    fn final_value(&mut self, game: &Game) -> Result<Score, PlayError> {
        Ok(match game.outcome().map(|outcome| outcome.winner) {
            Some(None) => Score::Draw,
            Some(Some(winner)) if winner == game.turn() => Score::Win(0),
            Some(Some(_)) => Score::Loss(0),
            None if game.position().can_declare() => Score::Win(0),
            None => self.search(game, self.nodes, None)?.map_or(Score::Loss(0), |best| best.value),
        })
    }

    /// `played` comes with the value that the next position gives it.
    fn ply(&mut self, game: &Game, played: Choice) -> Result<Ply, PlayError> {
        let ply = |played: Choice, best: Option<Choice>| {
            let best = best.filter(|best| best.mv != played.mv && best.value > played.value);
            Ply { before: *game.position(), played, best: best.unwrap_or(played) }
        };
        if let Some(value) = game.position().decided_score() {
            return Ok(ply(Choice { value, ..played }, None));
        }
        if let Some(moves) = self.adviser.exact_moves(game)? {
            let mut choices = moves.iter().map(|&(mv, value)| Choice { mv, value });
            let best = choices.clone().next();
            return Ok(ply(choices.find(|choice| choice.mv == played.mv).unwrap_or(played), best));
        }
        let first_look = ply(played, self.search(game, self.nodes, None)?);
        if !first_look.changes_result() {
            return Ok(first_look);
        }
        let nodes = self.nodes.saturating_mul(SECOND_LOOK);
        let played = self.search(game, nodes, Some(played.mv))?.unwrap_or(played);
        Ok(ply(played, self.search(game, nodes, None)?))
    }

    /// The best move, or the value of `only`. A declaration is not a move, so it gives neither.
    fn search(
        &mut self,
        game: &Game,
        nodes: u64,
        only: Option<Move>,
    ) -> Result<Option<Choice>, PlayError> {
        let search_moves = only.into_iter().collect();
        let limits = Limits { nodes: Some(nodes), search_moves, ..Limits::default() };
        let analysis = self.adviser.search(game, Adviser::FULL_STRENGTH, &limits)?;
        let Decision::Play(mv) = analysis.decision else { return Ok(None) };
        let value = analysis.lines.first().map_or(Score::Estimate(0), |line| line.score);
        Ok(Some(Choice { mv, value }))
    }
}
