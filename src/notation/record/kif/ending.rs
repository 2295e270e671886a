//! How a game ends in KIF: a word in the place of a move, then a summary such as
//! `まで77手で先手の勝ち`. A record may have either, both or neither.

use super::words;
use crate::notation::record::{Reason, Verdict};
use crate::position::Ending;
use crate::types::Color;

/// What a word says of the player whose move it stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Won(Reason),
    Lost(Reason),
    Drawn(Reason),
    Stopped,
}

/// The standard word for each end comes first.
const WORDS: [(&str, Word); 21] = [
    ("投了", Word::Lost(Reason::Resignation)),
    ("詰み", Word::Lost(Reason::Rule(Ending::Checkmate))),
    ("切れ負け", Word::Lost(Reason::Time)),
    ("反則勝ち", Word::Won(Reason::IllegalMove)),
    ("反則負け", Word::Lost(Reason::IllegalMove)),
    ("入玉勝ち", Word::Won(Reason::Declaration)),
    ("不戦勝", Word::Won(Reason::Forfeit)),
    ("不戦敗", Word::Lost(Reason::Forfeit)),
    ("千日手", Word::Drawn(Reason::Rule(Ending::Repetition))),
    ("持将棋", Word::Drawn(Reason::Impasse)),
    ("中断", Word::Stopped),
    ("詰", Word::Lost(Reason::Rule(Ending::Checkmate))),
    ("時間切れ", Word::Lost(Reason::Time)),
    ("Time-up", Word::Lost(Reason::Time)),
    ("宣言勝ち", Word::Won(Reason::Declaration)),
    ("入玉宣言", Word::Won(Reason::Declaration)),
    ("トライ", Word::Lost(Reason::Rule(Ending::Try))),
    ("引き分け", Word::Drawn(Reason::Adjudication)),
    ("最大手数", Word::Drawn(Reason::Adjudication)),
    ("不詰", Word::Stopped),
    ("封じ手", Word::Stopped),
];

/// The word that stands in the place of `mover`'s move. KIF has none for a capture or a try.
pub fn word(verdict: Verdict, mover: Color) -> Option<&'static str> {
    let for_mover = |won, lost| if verdict.winner == Some(mover) { won } else { lost };
    Some(match verdict.reason {
        Reason::Rule(Ending::LionCaptured | Ending::Try) => return None,
        Reason::Rule(Ending::Checkmate | Ending::NoMove) => "詰み",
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

/// What a record says of its end.
#[derive(Debug, Default)]
pub struct Close {
    word: Option<Word>,
    /// The winner that the summary names, which settles a word that is out of turn.
    winner: Option<Color>,
}

impl Close {
    /// Takes in `text` if it starts with one of the words.
    pub fn read_word(&mut self, text: &str) -> bool {
        let found = WORDS.iter().find(|(word, _)| text.starts_with(word));
        self.word = self.word.or(found.map(|&(_, word)| word));
        found.is_some()
    }

    pub fn read_summary(&mut self, text: &str) {
        let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
        self.winner = tails.find_map(words::strip_player).and_then(|(player, rest)| {
            let has_lost = rest.contains('負') || rest.contains('敗');
            if has_lost { Some(!player) } else { rest.contains('勝').then_some(player) }
        });
        let found = WORDS.iter().filter(|(word, _)| text.contains(word));
        let found = found.max_by_key(|(word, _)| word.len()).map(|&(_, word)| word);
        if self.word.is_none() || self.word == Some(Word::Stopped) && found.is_some() {
            self.word = found;
        }
    }

    pub fn is_stated(&self) -> bool {
        self.word.is_some() || self.winner.is_some()
    }

    pub fn is_foul(&self) -> bool {
        matches!(self.word, Some(Word::Won(Reason::IllegalMove) | Word::Lost(Reason::IllegalMove)))
    }

    /// The verdict, when `mover` is the next to move.
    pub fn verdict(&self, mover: Color) -> Option<Verdict> {
        let win = |by_turn, reason| Some(Verdict::win(self.winner.unwrap_or(by_turn), reason));
        match self.word {
            Some(Word::Won(reason)) => win(mover, reason),
            Some(Word::Lost(reason)) => win(!mover, reason),
            Some(Word::Drawn(reason)) => Some(Verdict::draw(reason)),
            Some(Word::Stopped) => Some(Verdict::win(self.winner?, Reason::Adjudication)),
            None => Some(Verdict::win(self.winner?, Reason::Resignation)),
        }
    }
}
