//! Which moves a learner should hear of, and the plainest thing that is wrong with each.

use super::judgement::SECOND_LOOK;
use super::searched::search;
use super::{Judgement, NODES, Tutor, best_line, exact, judge_by_table, mark, ranked_moves};
use crate::position::{Ending, Game};
use crate::types::{Move, PieceKind, Score};

/// A loss so many plies away is plain enough to warn of, though the game was lost before.
const NEAR_LOSS: u16 = 6;
/// The longest loss and win that a learner can follow on the board.
const SHOWN_LOSS: u16 = 10;
const SHOWN_WIN: u16 = 5;
/// Less than so much material is an even exchange.
const EVEN: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// The reply ends the game, unless the move itself has.
    Ends(Ending),
    /// The opponent wins by force with so many moves. One move is a declaration.
    Loses(u16),
    /// The player had a win with so many moves.
    MissesWin(u16),
    /// The reply takes this piece, and too little is had for it.
    DropsPiece(PieceKind),
    /// A won game is now level.
    Levels,
    /// The opponent has the better game, for no reason that is soon seen.
    Slips,
}

pub struct Lesson {
    pub judgement: Judgement,
    /// Whether its values are a table's.
    pub is_exact: bool,
    pub harm: Option<Harm>,
    /// For [`Harm::MissesWin`]: that win, to the end of the game.
    pub missed_win: Vec<Move>,
}

impl Tutor {
    /// Of the last move of `game`, if it has one.
    pub fn judge(&mut self, game: &Game) -> Option<Lesson> {
        let mut before = game.clone();
        let mv = before.undo()?;
        let exact = self.judge_exactly(&before, mv, game);
        let is_exact = exact.is_some();
        let mut judgement = exact.unwrap_or_else(|| self.judge_by_search(&before, mv, game));
        let harm = harm(&judgement, game);
        let mut missed_win = Vec::new();
        match harm {
            Some(Harm::MissesWin(_)) => missed_win = self.played_out(before, &[judgement.best.mv]),
            Some(Harm::Ends(_) | Harm::Loses(_)) => {
                judgement.refutation = self.played_out(game.clone(), &judgement.refutation);
            }
            _ => {}
        }
        Some(Lesson { judgement, is_exact, harm, missed_win })
    }

    /// A winning `line` to the end of the game. A search may stop short of that, and a value does
    /// not count the move that a try must outlast.
    fn played_out(&mut self, mut game: Game, line: &[Move]) -> Vec<Move> {
        let start = game.moves().len();
        for ply in 0..=usize::from(SHOWN_LOSS) {
            let Some(mv) = line.get(ply).copied().or_else(|| self.best_move(&game)) else { break };
            if game.outcome().is_some() || game.try_play(mv).is_err() {
                break;
            }
        }
        game.moves()[start..].to_vec()
    }

    fn best_move(&mut self, game: &Game) -> Option<Move> {
        match self.probe(game.position()) {
            _ if game.position().decided_score().is_some() => game.legal_moves().first().copied(),
            Some(moves) => ranked_moves(game, moves).first().map(|&(mv, _)| mv),
            None => search(&mut self.engine, game, SECOND_LOOK * NODES).moves.first().copied(),
        }
    }

    fn judge_exactly(&self, before: &Game, mv: Move, after: &Game) -> Option<Judgement> {
        let judgement = judge_by_table(before, mv, self.probe(before.position())?)?;
        let plies = if after.outcome().is_some() { 0 } else { SHOWN_LOSS - 1 };
        let refutation = exact::line(*after.position(), plies, |it| self.probe(it).ok_or(()));
        Some(Judgement { refutation: refutation.ok()?, ..judgement })
    }

    fn judge_by_search(&mut self, before: &Game, mv: Move, after: &Game) -> Judgement {
        let position = *before.position();
        let judgement = Judgement::between(position, mv, &self.search(before), self.search(after));
        if judgement.mark().is_none() {
            return judgement;
        }
        let [best, reply] = [before, after]
            .map(|game| best_line(&mut self.engine, game.clone(), SECOND_LOOK * NODES));
        Judgement::between(position, mv, &best, reply)
    }
}

fn harm(judgement: &Judgement, after: &Game) -> Option<Harm> {
    let (best, played) = (judgement.best.value, judgement.played.value);
    let dropped = dropped_piece(judgement).filter(|_| judgement.mark().is_some());
    let hastens_loss = matches!(played, Score::Loss(plies @ ..=NEAR_LOSS) if best >= Score::Loss(2 * plies.max(1)));
    if !(judgement.changes_result() || hastens_loss || dropped.is_some()) {
        return None;
    }
    if let Some(outcome) = after.outcome().filter(|outcome| outcome.winner == Some(after.turn())) {
        return Some(Harm::Ends(outcome.ending));
    }
    Some(match (best, played, dropped) {
        (_, Score::Loss(..=2), _) => ending(judgement, after).map_or(Harm::Loses(1), Harm::Ends),
        (_, Score::Loss(plies @ ..=NEAR_LOSS), _) => Harm::Loses(plies / 2),
        (Score::Win(plies @ ..=SHOWN_WIN), ..) => Harm::MissesWin(plies.div_ceil(2)),
        (.., Some(kind)) => Harm::DropsPiece(kind),
        (_, Score::Loss(plies @ ..=SHOWN_LOSS), _) => Harm::Loses(plies / 2),
        _ if mark::is_winning(best) && !mark::is_losing(played) => Harm::Levels,
        _ => Harm::Slips,
    })
}

/// What the reply brings about. `None` if it is no move, but a declaration.
fn ending(judgement: &Judgement, after: &Game) -> Option<Ending> {
    let mut end = after.clone();
    if let Some(&reply) = judgement.refutation.first() {
        end.try_play(reply).expect("a line has only legal moves");
    }
    match end.outcome() {
        Some(outcome) => Some(outcome.ending),
        // A try that must outlast a reply has decided the game, but not yet ended it.
        None => end.position().decided_score().map(|_| Ending::Try),
    }
}

/// What the reply takes, if the move and the next three leave its player the poorer.
fn dropped_piece(judgement: &Judgement) -> Option<PieceKind> {
    let (mut position, values) = (judgement.before, judgement.before.variant().piece_values());
    let moves = [judgement.played.mv].into_iter().chain(judgement.refutation.iter().copied());
    let victims: Vec<_> = moves
        .take(4)
        .map(|mv| {
            let victim = position.piece_at(mv.to());
            position = position.after(mv);
            victim.map(|piece| piece.kind())
        })
        .collect();
    let worth = |victim: &Option<PieceKind>| victim.map_or(0, |kind| i32::from(values.of(kind)));
    let loss: i32 = victims.iter().zip([-1, 1, -1, 1]).map(|(it, sign)| sign * worth(it)).sum();
    victims.get(1).copied().flatten().filter(|_| loss >= EVEN)
}
