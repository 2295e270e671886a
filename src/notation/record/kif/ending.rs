//! How a game ends in KIF: a word in the place of a move, then a summary such as
//! `まで77手で先手の勝ち`. A record may have either, both or neither.

use super::words::NUMERALS;
use crate::notation::record::ending::{Close, Word, usual_word};
use crate::notation::record::headers::{player, strip_player};
use crate::notation::record::node::{End, Notes};
use crate::notation::record::verdict::{Reason, Verdict};
use crate::position::Ending;
use crate::types::Color;

/// The standard word for each end comes first.
const WORDS: [(&str, Word); 25] = [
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
    ("反則手", Word::Won(Reason::IllegalMove)),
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

/// 81Dojo tells of these ends only in a comment on the last move.
const COMMENTS: [(&str, Word); 2] = [
    ("反則手にて終局", Word::Won(Reason::IllegalMove)),
    ("時間切れにて終局", Word::Lost(Reason::Time)),
];

/// The end that a comment tells of.
pub fn in_comment(notes: &Notes) -> Option<Word> {
    let told = |line: &str| COMMENTS.iter().find(|(text, _)| *text == line.trim());
    notes.comment_lines().find_map(told).map(|&(_, word)| word)
}

/// Whether a word has nothing in it of a square.
pub fn is_letter(symbol: char) -> bool {
    let is_square = "同仝".contains(symbol) || NUMERALS.contains(&symbol);
    (symbol.is_alphabetic() || symbol == '_') && !is_square
}

/// The end's own word, if a reader would take it for that word and for no other.
pub fn own_word(end: &End) -> Option<&str> {
    let is_unknown = |word: &str| {
        let is_known = word.contains("まで") || WORDS.iter().any(|(it, _)| word.contains(it));
        !word.is_empty() && word.chars().all(is_letter) && !is_known
    };
    end.word.as_deref().filter(|&word| WORDS.iter().any(|it| it.0 == word) || is_unknown(word))
}

/// The word that stands in the place of `mover`'s move.
pub fn word(end: &End, mover: Color) -> Option<&str> {
    own_word(end).or(usual_word(end.verdict, mover))
}

/// What follows `まで77手で`.
pub fn summary(end: &End, is_handicap: bool) -> String {
    let Some(verdict) = end.verdict else { return own_word(end).unwrap_or("中断").into() };
    match (verdict.winner, verdict.reason) {
        (Some(winner), _) => format!("{}の勝ち", player(winner, is_handicap)),
        (None, Reason::Rule(Ending::Repetition)) => "千日手".into(),
        (None, Reason::Impasse) => "持将棋".into(),
        (None, _) => "引き分け".into(),
    }
}

/// The summary with the reason for a win, since KI2 has no word in the place of a move.
pub fn full_summary(end: &End, mover: Color, is_handicap: bool) -> String {
    let (plain, word) = (summary(end, is_handicap), word(end, mover).unwrap_or_default());
    let Some(Verdict { winner: Some(winner), .. }) = end.verdict else {
        return own_word(end).map_or(plain, Into::into);
    };
    match word {
        "" | "投了" => plain,
        "切れ負け" => format!("時間切れにより{plain}"),
        "入玉勝ち" => format!("{}の{word}", player(winner, is_handicap)),
        "反則勝ち" | "反則負け" => format!("{}の{word}", player(mover, is_handicap)),
        "不戦勝" | "不戦敗" => word.into(),
        "詰み" if winner != mover => word.into(),
        _ if word_at(word).is_some() => format!("{word}により{plain}"),
        _ => format!("中断により{plain}"),
    }
}

/// The end whose word `text` starts with.
pub fn word_at(text: &str) -> Option<Close> {
    WORDS.iter().find(|(word, _)| text.starts_with(word)).map(|&found| spelled(found))
}

/// Sites have words of their own, which say at least that play stopped.
pub fn unknown(word: &str) -> Close {
    Close { spelling: Some(word.into()), ..Close::of(Word::INTERRUPTED) }
}

/// The words for one win are the same but for their spelling, so the standard one serves.
fn spelled((text, word): (&str, Word)) -> Close {
    let is_win = matches!(word, Word::Won(_) | Word::Lost(_));
    let standard = WORDS.iter().find(|it| is_win && it.1 == word).map_or(text, |it| it.0);
    Close { spelling: Some(standard.into()), ..Close::of(word) }
}

/// What is known of the end after its summary, unless that says nothing.
pub fn read_summary(known: Option<&Close>, text: &str) -> Option<Close> {
    const MAX_CLAUSE: usize = 40;
    // In `先手の反則により後手の勝ち` the result is about the last player named.
    let mut tails = text.char_indices().rev().map(|(start, _)| &text[start..]);
    let winner = tails.find_map(|tail| {
        let (player, rest) = strip_player(tail)?;
        let fate = rest.chars().take(MAX_CLAUSE).find(|&symbol| "勝負敗".contains(symbol))?;
        Some(if fate == '勝' { player } else { !player })
    });
    let found = WORDS.iter().filter(|(word, _)| text.contains(word));
    let found = found.max_by_key(|(word, _)| word.len()).map(|&found| spelled(found));
    let other = text.split_once("手で").map(|(_, word)| word.trim());
    let other = other.filter(|word| !word.is_empty() && word.chars().all(is_letter));
    let close = match (known.filter(|known| known.word.is_some()), found) {
        (Some(known), Some(found)) if known.word == Some(Word::INTERRUPTED) => {
            let is_plain = known.spelling.as_deref() == Some("中断");
            if is_plain { found } else { Close { word: found.word, ..known.clone() } }
        }
        (Some(known), _) => known.clone(),
        (None, Some(found)) => found,
        (None, None) if winner.is_some() => Close::default(),
        (None, None) => unknown(other?),
    };
    // This is the summary of every draw that has no word of its own.
    let spelling = close.spelling.filter(|word| word != "引き分け");
    Some(Close { word: close.word, spelling, winner })
}
