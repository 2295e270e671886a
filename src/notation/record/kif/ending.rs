//! How a game ends in KIF: a word in the place of a move, then a summary such as
//! `まで77手で先手の勝ち`. A record may have either, both or neither.

use super::words;
use crate::notation::record::ending::{Close, Word};
use crate::notation::record::{Reason, Verdict};
use crate::position::Ending;
use crate::types::Color;

/// The standard word for each end comes first.
const WORDS: [(&str, Word); 24] = [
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
    ("中断", Word::INTERRUPTED),
    ("詰", Word::Lost(Reason::Rule(Ending::Checkmate))),
    ("時間切れ", Word::Lost(Reason::Time)),
    ("Time-up", Word::Lost(Reason::Time)),
    ("宣言勝ち", Word::Won(Reason::Declaration)),
    ("入玉宣言", Word::Won(Reason::Declaration)),
    ("トライ", Word::Lost(Reason::Rule(Ending::Try))),
    ("引き分け", Word::Drawn(Reason::Adjudication)),
    ("最大手数", Word::Drawn(Reason::Adjudication)),
    ("不詰", Word::INTERRUPTED),
    ("封じ手", Word::INTERRUPTED),
    ("指し掛け", Word::INTERRUPTED),
    ("接続切れ", Word::Stopped(Reason::Forfeit)),
    ("切断", Word::Stopped(Reason::Forfeit)),
];

/// The word that stands in the place of `mover`'s move. KIF has none for an end that shogi lacks.
pub fn word(verdict: Option<Verdict>, mover: Color) -> Option<&'static str> {
    let Some(verdict) = verdict else { return Some("中断") };
    let for_mover = |won, lost| if verdict.winner == Some(mover) { won } else { lost };
    Some(match verdict.reason {
        Reason::Rule(Ending::LionCaptured | Ending::Try | Ending::Check | Ending::NoProgress) => {
            return None;
        }
        Reason::Rule(Ending::NoMove) if verdict.winner != Some(!mover) => return None,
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

/// What follows `まで77手で`.
pub fn summary(verdict: Option<Verdict>, is_handicap: bool) -> String {
    let Some(verdict) = verdict else { return "中断".into() };
    match (verdict.winner, verdict.reason) {
        (Some(winner), _) => format!("{}の勝ち", words::player(winner, is_handicap)),
        (None, Reason::Rule(Ending::Repetition)) => "千日手".into(),
        (None, Reason::Impasse) => "持将棋".into(),
        (None, _) => "引き分け".into(),
    }
}

/// The summary with the reason for a win, since KI2 has no word in the place of a move.
pub fn full_summary(verdict: Option<Verdict>, mover: Color, is_handicap: bool) -> String {
    let (plain, player) =
        (summary(verdict, is_handicap), |color| words::player(color, is_handicap));
    let Some(Verdict { winner: Some(winner), reason }) = verdict else { return plain };
    let word = word(verdict, mover).unwrap_or_default();
    match reason {
        Reason::Time => format!("時間切れにより{plain}"),
        Reason::Adjudication | Reason::Rule(Ending::Repetition) => format!("{word}により{plain}"),
        Reason::Declaration => format!("{}の{word}", player(winner)),
        Reason::IllegalMove | Reason::Rule(Ending::PerpetualCheck) => {
            format!("{}の{word}", player(mover))
        }
        Reason::Forfeit => word.into(),
        _ => plain,
    }
}

/// The word that `text` starts with.
pub fn word_at(text: &str) -> Option<Word> {
    WORDS.iter().find(|(word, _)| text.starts_with(word)).map(|&(_, word)| word)
}

pub fn read_summary(close: &mut Close, text: &str) {
    const MAX_CLAUSE: usize = 40;
    let is_open = close.word.is_none() || close.word == Some(Word::INTERRUPTED);
    // In `先手の反則により後手の勝ち` the result is about the last player named.
    let mut tails = text.char_indices().rev().map(|(start, _)| &text[start..]);
    close.winner = tails.find_map(|tail| {
        let (player, rest) = words::strip_player(tail)?;
        let fate = rest.chars().take(MAX_CLAUSE).find(|&symbol| "勝負敗".contains(symbol))?;
        Some(if fate == '勝' { player } else { !player })
    });
    let found = WORDS.iter().filter(|(word, _)| text.contains(word));
    let found = found.max_by_key(|(word, _)| word.len()).map(|&(_, word)| word);
    if is_open {
        close.word = found.or(close.word);
    }
}
