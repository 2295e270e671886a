//! The players, the `$` lines and the remarks.

use super::words;
use crate::notation::record::headers::named_player;
use crate::notation::record::omission::{Omission, Omissions};
use crate::notation::record::starts;
use crate::notation::record::text::breaks_line;
use crate::notation::record::tree::Record;
use crate::types::Color;

/// Before the name of the encoding, in the first line.
pub const DECLARATION: &str = "'CSA encoding=";
/// Before floodgate's account of the result.
pub const SUMMARY: &str = "'summary:";

/// Each key of the standard, and KIF's for it. Any other is the same in both.
const KEYS: [(&str, &str); 11] = [
    ("EVENT", "棋戦"),
    ("SITE", "場所"),
    ("START_TIME", "開始日時"),
    ("END_TIME", "終了日時"),
    ("TIME_LIMIT", "持ち時間"),
    ("TIME+", "先手持ち時間"),
    ("TIME-", "後手持ち時間"),
    ("OPENING", "戦型"),
    ("MAX_MOVES", "最大手数"),
    ("JISHOGI", "持将棋"),
    ("NOTE", "備考"),
];

/// Reads what follows a `$`.
pub fn parse(text: &str) -> Option<(String, String)> {
    let (key, value) = text.split_once(':').filter(|(key, _)| !key.is_empty())?;
    let key = KEYS.iter().find(|(own, _)| *own == key).map_or(key, |(_, kif)| kif);
    Some((key.into(), value.trim().into()))
}

pub fn write(record: &Record, lost: &mut Omissions) -> Vec<String> {
    let name = |color| format!("N{}{}", words::sign(color), lost.one_line(record.name(color)));
    let mut lines = Vec::from(Color::ALL.map(name));
    let names = Color::ALL.map(|color| record.name_index(color));
    for (index, (key, value)) in record.headers.iter().enumerate() {
        let is_name = named_player(key).is_some();
        if names.contains(&Some(index)) || is_name && value.is_empty() {
            continue;
        }
        let is_whole = !key.is_empty() && !key.contains(':') && !key.contains(breaks_line);
        if is_name || !is_whole || starts::is_restated(key, value, &record.game) {
            lost.add(Omission::Header(key.clone()));
            lines.push(remark(&format!("{key}:{value}"), lost));
        } else {
            // The standard has a form for its times, which `10分+30秒` is not in.
            let fits = |own: &str| value.is_ascii() || !own.contains("TIME");
            let standard = KEYS.iter().find(|(own, kif)| kif == key && fits(own));
            let key = standard.map_or(key.as_str(), |(own, _)| own);
            lines.push(format!("${key}:{}", lost.one_line(value)));
        }
    }
    lines
}

/// A line that is read as a remark, whatever its text.
pub fn remark(text: &str, lost: &mut Omissions) -> String {
    let line = format!("'{}", lost.tabbed_line(text));
    let is_reserved = ["'*", DECLARATION, SUMMARY].iter().any(|start| line.starts_with(start));
    if is_reserved { format!("'{line}") } else { line }
}
