//! What a file says of a game's end, which formats tell from the view of the player to move.

use super::verdict::{Reason, Verdict};
use crate::position::{Ending, Outcome, Position};
use crate::types::{Color, Move, PieceKind};
use crate::variant::Repetition;

/// What a word says of the player whose move it stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Won(Reason),
    Lost(Reason),
    Drawn(Reason),
    /// Play stopped. The reason holds only if the record names a winner elsewhere.
    Stopped(Reason),
}

impl Word {
    pub const INTERRUPTED: Self = Self::Stopped(Reason::Adjudication);
}

#[derive(Clone, Debug, Default)]
pub struct Close {
    pub word: Option<Word>,
    /// The word in KIF's vocabulary, or else as it was written.
    pub spelling: Option<String>,
    /// A winner who is named, which settles a word that is out of turn.
    pub winner: Option<Color>,
}

impl Close {
    pub fn of(word: Word) -> Self {
        Self { word: Some(word), ..Self::default() }
    }

    /// Whether play only stopped, and might go on.
    pub fn is_adjourned(&self) -> bool {
        matches!((self.word, self.winner), (Some(Word::Stopped(_)), None))
    }

    /// Whether it can mean that an illegal move lost this player the game.
    pub fn allows_foul_by(&self, player: Color) -> bool {
        match self.word {
            Some(word) => [Word::Won, Word::Lost].map(|it| it(Reason::IllegalMove)).contains(&word),
            None => self.winner == Some(!player),
        }
    }

    /// What it says with `mover` to move in `position`, where the rules give `ruled`.
    pub fn verdict(
        &self,
        position: &Position,
        mover: Color,
        ruled: Option<Outcome>,
    ) -> Option<Verdict> {
        let win = |by_turn, reason| Some(Verdict::win(self.winner.unwrap_or(by_turn), reason));
        match self.word {
            Some(Word::Won(reason)) => win(mover, reason),
            Some(Word::Lost(reason)) => win(!mover, reason),
            Some(Word::Drawn(Reason::Rule(Ending::Repetition))) => {
                Some(repetition(position, ruled, self.winner))
            }
            Some(Word::Drawn(reason)) => Some(Verdict::draw(reason)),
            Some(Word::Stopped(reason)) => Some(Verdict::win(self.winner?, reason)),
            None => Some(Verdict::win(self.winner?, Reason::Resignation)),
        }
    }
}

/// What a record means by a repetition: a draw, but in a game where repeating decides.
pub fn repetition(position: &Position, ruled: Option<Outcome>, named: Option<Color>) -> Verdict {
    let (verdicts, mover) = (position.rules().repetition.verdicts, position.turn());
    let ruled = ruled.map_or(verdicts[mover].winner(mover), |outcome| outcome.winner);
    let winner = named.or(ruled).filter(|_| verdicts != Repetition::DRAWS);
    Verdict { winner, reason: Reason::Rule(Ending::Repetition) }
}

/// Tells a mate or a try from a false claim of one. A repetition and a declaration are believed,
/// since referees count them in several ways.
pub fn checked(verdict: Verdict, position: &Position) -> Verdict {
    let Reason::Rule(ending) = verdict.reason else { return verdict };
    let is_false = match ending {
        Ending::Checkmate => !is_mated(position),
        Ending::Try => position.rules().try_rule.is_some(),
        _ => false,
    };
    if is_false && position.decided_score().is_none() {
        return Verdict { reason: Reason::FalseClaim(ending), ..verdict };
    }
    verdict
}

/// Where kings are captured, people call it mate when no move saves one.
fn is_mated(position: &Position) -> bool {
    let loses_king = |&mv: &Move| {
        let next = position.after(mv);
        let is_king = |reply: &Move| {
            next.piece_at(reply.to()).is_some_and(|piece| piece.kind() == PieceKind::KING)
        };
        next.legal_moves().iter().any(is_king)
    };
    position.legal_moves().iter().all(loses_king)
}

/// The word that KIF puts in the place of `mover`'s move. It has none for an end that shogi lacks.
pub fn usual_word(verdict: Option<Verdict>, mover: Color) -> Option<&'static str> {
    let Some(verdict) = verdict else { return Some("中断") };
    let for_mover = |won, lost| if verdict.winner == Some(mover) { won } else { lost };
    Some(match verdict.reason {
        Reason::Rule(
            Ending::LionCaptured
            | Ending::Try
            | Ending::Check
            | Ending::NoProgress
            | Ending::Extinction,
        ) => {
            return None;
        }
        Reason::Rule(Ending::NoMove) if verdict.winner != Some(!mover) => return None,
        Reason::FalseClaim(Ending::Try) => "トライ",
        Reason::Rule(Ending::Checkmate | Ending::NoMove) | Reason::FalseClaim(_) => "詰み",
        Reason::Rule(Ending::Repetition) => "千日手",
        Reason::Rule(Ending::PerpetualCheck) | Reason::IllegalMove => {
            for_mover("反則勝ち", "反則負け")
        }
        Reason::Resignation => "投了",
        Reason::Time => "切れ負け",
        Reason::Declaration => "入玉勝ち",
        Reason::Impasse => "持将棋",
        Reason::Adjudication => "中断",
        Reason::Forfeit => for_mover("不戦勝", "不戦敗"),
    })
}
