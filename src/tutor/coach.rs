//! Which moves a learner should hear of, and the plainest thing that is wrong with each.

use super::judgement::SECOND_LOOK;
use super::{Judgement, NODES, Tutor, best_line, exact, judge_by_table, mark};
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
    /// The opponent wins by force with so many moves.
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
}

impl Tutor {
    /// Of the last move of `game`, if it has one.
    pub fn judge(&mut self, game: &Game) -> Option<Lesson> {
        let mut before = game.clone();
        let mv = before.undo()?;
        let exact = self.judge_exactly(&before, mv, game);
        let is_exact = exact.is_some();
        let judgement = exact.unwrap_or_else(|| self.judge_by_search(&before, mv, game));
        Some(Lesson { harm: harm(&judgement, game), is_exact, judgement })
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
    Some(match (best, played, dropped) {
        (_, Score::Loss(..=2), _) => Harm::Ends(ending(judgement, after)),
        (_, Score::Loss(plies @ ..=NEAR_LOSS), _) => Harm::Loses(plies / 2),
        (Score::Win(plies @ ..=SHOWN_WIN), ..) => Harm::MissesWin(plies.div_ceil(2)),
        (.., Some(kind)) => Harm::DropsPiece(kind),
        (_, Score::Loss(plies @ ..=SHOWN_LOSS), _) => Harm::Loses(plies / 2),
        _ if mark::is_winning(best) && !mark::is_losing(played) => Harm::Levels,
        _ => Harm::Slips,
    })
}

fn ending(judgement: &Judgement, after: &Game) -> Ending {
    let mut end = after.clone();
    if let Some(&reply) = judgement.refutation.first() {
        end.try_play(reply).expect("a line has only legal moves");
    }
    match end.outcome() {
        Some(outcome) => outcome.ending,
        // A try that must outlast a reply has decided the game, but not yet ended it.
        None if end.variant().rules().try_rule.is_some() => Ending::Try,
        None => Ending::Checkmate,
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
