use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::{additions, diagram, ending, moves, words};
use crate::notation::record::{Format, Record, starts, text};
use crate::position::{Game, Setup};
use crate::types::Color;
use crate::variant::Variant;

/// The record as a KIF text that says it is stored in `encoding`.
pub fn write(record: &Record, encoding: &str) -> String {
    let mut writer = Writer::with_header(record, Format::Kif, encoding);
    writer.lines.push("手数----指手---------消費時間--".into());
    writer.comment(0);
    for (number, ((position, mv, previous), clock)) in
        (1..).zip(record.plies().zip(record.clocks()))
    {
        let mut text = moves::write(&position, mv, previous);
        if let Some((time, total)) = clock {
            text += &" ".repeat(13_usize.saturating_sub(text.width()));
            text += &time_text(time, total);
        }
        writer.lines.push(format!("{number:>4} {text}"));
        writer.comment(number);
    }
    let word = ending::word(record.verdict, record.game.turn());
    writer.lines.extend(word.map(|word| format!("{:>4} {word}", record.game.moves().len() + 1)));
    let summary = ending::summary(record.verdict, writer.is_handicap);
    writer.finish(&summary)
}

/// As [`write`], in KI2. Each move has a line to itself, since cshogi reads no more.
pub fn write_ki2(record: &Record, encoding: &str) -> String {
    let mut writer = Writer::with_header(record, Format::Ki2, encoding);
    writer.comment(0);
    for (number, (position, mv, previous)) in (1..).zip(record.plies()) {
        writer.lines.push(moves::write_ki2(&position, mv, previous));
        writer.comment(number);
    }
    let summary = ending::full_summary(record.verdict, record.game.turn(), writer.is_handicap);
    writer.finish(&summary)
}

struct Writer<'a> {
    record: &'a Record,
    is_handicap: bool,
    lines: Vec<String>,
}

impl<'a> Writer<'a> {
    fn with_header(record: &'a Record, format: Format, encoding: &str) -> Self {
        let (start, variant) = (record.game.start(), record.game.variant());
        let setup = Setup { variant, ..start.setup() };
        let handicap = starts::handicap_name(&setup);
        let is_even = start == Game::new(variant).start();
        let mut lines = vec![format!("#{format} version=2.0 encoding={encoding}")];
        lines.extend(additions::write(&record.game));
        // Beside any other diagram, shogi programs expect no name.
        if is_even || handicap.is_some() || variant != Variant::Shogi {
            // A user's title might be that of a game which other programs know.
            let name =
                if variant.is_built_in() { starts::game_name(variant) } else { variant.name() };
            lines.push(format!("手合割：{}", handicap.unwrap_or(name)));
        }
        if !is_even && starts::common_handicap_name(&setup).is_none() {
            lines.extend(diagram::write(&record.game, handicap.is_some()));
        }
        for color in Color::ALL {
            let player = words::player(color, handicap.is_some());
            lines.push(format!("{player}：{}", text::one_line(&record.names[color])));
        }
        Self { record, is_handicap: handicap.is_some(), lines }
    }

    fn comment(&mut self, plies: usize) {
        self.lines.extend(self.record.comment_lines(plies).map(|line| format!("*{line}")));
    }

    fn finish(mut self, summary: &str) -> String {
        self.lines.push(format!("まで{}手で{summary}\n", self.record.game.moves().len()));
        self.lines.join("\n")
    }
}

fn time_text(time: Duration, total: Duration) -> String {
    let (time, total) = (time.as_secs(), total.as_secs());
    let total = format!("{:02}:{:02}:{:02}", total / 3600, total / 60 % 60, total % 60);
    format!("({:>2}:{:02}/{total})", time / 60, time % 60)
}
