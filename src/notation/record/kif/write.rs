use std::time::Duration;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use super::{additions, diagram, ending, lines, moves};
use crate::notation::record::format::Format;
use crate::notation::record::node::{End, Notes, Step};
use crate::notation::record::omission::{Omission, Omissions};
use crate::notation::record::point::Point;
use crate::notation::record::text::{breaks_line, is_padding};
use crate::notation::record::tree::Record;
use crate::notation::record::walk::Visit;
use crate::notation::record::{csa, headers, starts, usi};
use crate::types::Color;

/// The record as a text in KIF or KI2 that says it is stored in `encoding`.
pub fn write(record: &Record, format: Format, encoding: &str, lost: &mut Omissions) -> String {
    let is_handicap = starts::handicap_name(&starts::of(&record.game)).is_some();
    let lines = vec![format!("#{format} version=2.0 encoding={encoding}")];
    let mut writer = Writer { format, is_handicap, lines, lost };
    writer.lines.extend(additions::write(&record.game));
    for visit in record.walk() {
        match visit.step {
            Step::Start => writer.header(record, visit.notes),
            _ => writer.step(&visit),
        }
    }
    writer.lines.join("\n") + "\n"
}

struct Writer<'a> {
    format: Format,
    is_handicap: bool,
    lines: Vec<String>,
    lost: &'a mut Omissions,
}

impl Writer<'_> {
    fn header(&mut self, record: &Record, notes: &Notes) {
        self.remarks(&notes.remarks);
        // The start stands before the players, as most programs have it.
        let is_early = |(key, _): &&(String, String)| {
            key != starts::KEY && headers::named_player(key).is_none()
        };
        let (early, late) =
            record.headers.split_at(record.headers.iter().take_while(is_early).count());
        let label = late
            .iter()
            .position(|(key, value)| key == starts::KEY && starts::is_label(value, &record.game));
        let (middle, late) = late.split_at(label.unwrap_or(0));
        early.iter().chain(middle).for_each(|(key, value)| self.field(key, value));
        self.start(record, label.map(|_| late[0].1.as_str()));
        late.iter().skip(label.iter().len()).for_each(|(key, value)| self.field(key, value));
        if self.format == Format::Kif {
            self.lines.push("手数----指手---------消費時間--".into());
        }
        self.comments(notes);
    }

    fn start(&mut self, record: &Record, label: Option<&str>) {
        let game = &record.game;
        if let Some(name) = label.or(starts::name(game)) {
            let name = self.lost.one_line(name);
            self.lines.push(format!("{}：{name}", starts::KEY));
        }
        if !starts::is_even(game) && starts::common_handicap_name(&starts::of(game)).is_none() {
            self.lines.extend(diagram::write(game, self.is_handicap));
        }
        // After the name of a handicap, the other player would be taken to begin.
        if label.is_some() && game.start().turn() == Color::First {
            self.lines.push("先手番".into());
        }
    }

    fn field(&mut self, key: &str, value: &str) {
        let line = self.lost.one_line(&format!("{key}：{value}"));
        if is_key(key) && !usi::is_usi(&line) && !csa::is_csa(&line) {
            self.lines.push(line);
        } else {
            self.lost.add(Omission::Header(key.into()));
            self.remarks(&[line]);
        }
    }

    /// In KI2 each move has a line to itself, since cshogi reads no more.
    fn step(&mut self, visit: &Visit) {
        let Visit { step, notes, before, .. } = visit;
        if visit.starts_variation {
            self.lines.extend([String::new(), format!("変化：{}手", before.plies + 1)]);
        }
        let text = match (step, self.format) {
            (Step::End(end), _) => return self.end(visit, end),
            (_, Format::Ki2) => moves::write_ki2(step, before),
            _ => moves::write(step, before).map(|text| numbered(visit, &text)),
        };
        self.lines.extend(text);
        self.notes(visit, self.format == Format::Kif);
        // A comment must not be taken for the end of the game.
        if visit.is_leaf && ending::in_comment(notes).is_some() {
            self.summary(&before.after(step), "中断");
        }
    }

    fn end(&mut self, visit: &Visit, end: &End) {
        let before = &visit.before;
        if end.word.as_deref() != ending::own_word(end) {
            self.lost.add(Omission::Ending);
        }
        match ending::word(end, before.mover).filter(|_| self.format == Format::Kif) {
            Some(word) => {
                self.lines.push(numbered(visit, word));
                self.notes(visit, true);
                self.summary(before, &ending::summary(end, self.is_handicap));
            }
            None => {
                self.summary(before, &ending::full_summary(end, before.mover, self.is_handicap));
                self.notes(visit, false);
            }
        }
    }

    fn summary(&mut self, point: &Point, text: &str) {
        self.lines.push(format!("まで{}手で{text}", point.plies));
    }

    fn notes(&mut self, visit: &Visit, has_clock: bool) {
        match visit.notes.time {
            Some(time) if has_clock => self.lost.whole_seconds(time),
            Some(time) if !time.is_zero() => self.lost.add(Omission::Times),
            _ => {}
        }
        self.comments(visit.notes);
        self.remarks(&visit.notes.remarks);
    }

    fn comments(&mut self, notes: &Notes) {
        let comments = notes.comment_lines().map(|line| ('*', line));
        let bookmarks = notes.bookmarks.iter().map(|name| ('&', name.as_str()));
        for (sign, text) in comments.chain(bookmarks) {
            self.lines.push(format!("{sign}{}", self.lost.tabbed_line(text)));
        }
    }

    fn remarks(&mut self, remarks: &[String]) {
        for remark in remarks {
            let line = format!("#{}", self.lost.tabbed_line(remark));
            let is_reserved = lines::is_declaration(&line) || additions::is_addition(&line);
            self.lines.push(if is_reserved { format!("#{line}") } else { line });
        }
    }
}

/// Whether a line that starts with `key` and a colon is read as that field, and as nothing else.
fn is_key(key: &str) -> bool {
    const RESERVED: [&str; 5] = ["変化", "手数=", "まで", "同", "仝"];
    let plain: String = key.nfkc().collect();
    let is_reserved = RESERVED.iter().any(|start| plain.starts_with(start))
        || lines::is_note(&plain)
        || lines::is_of_header(&plain)
        || lines::is_step(&plain)
        || lines::numbering(&plain).is_ok()
        || moves::mark(&plain).is_ok()
        || moves::coord(&plain).is_ok()
        || plain.contains("持駒")
        || diagram::hand_owner(&plain).is_some()
        || headers::strip_player(&plain).is_some_and(|(_, rest)| rest == "番");
    let is_whole = !plain.contains(':') && !key.contains(breaks_line);
    !key.is_empty() && key.trim_matches(is_padding) == key && is_whole && !is_reserved
}

/// A line of KIF's table of moves.
fn numbered(visit: &Visit, text: &str) -> String {
    let mut line = format!("{:>4} {text}", visit.before.plies + 1);
    if let Some((time, total)) = visit.clock {
        line += &" ".repeat(13_usize.saturating_sub(text.width()));
        line += &time_text(time, total);
    }
    // Without a clock, other programs would take the sign for part of an ending's word.
    let is_marked = visit.clock.is_some() || !matches!(visit.step, Step::End(_));
    line + if visit.has_variation && is_marked { "+" } else { "" }
}

fn time_text(time: Duration, total: Duration) -> String {
    let (time, total) = (time.as_secs(), total.as_secs());
    let total = format!("{:02}:{:02}:{:02}", total / 3600, total / 60 % 60, total % 60);
    format!("({:>2}:{:02}/{total})", time / 60, time % 60)
}
