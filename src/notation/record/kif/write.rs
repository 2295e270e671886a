use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::{FORMAT, FORMAT_LINE, diagram, ending, moves, starts, words};
use crate::notation::record::Record;
use crate::position::Game;
use crate::types::Color;
use crate::variant::Variant;

/// The record as a KIF text that says it is stored in `encoding`.
pub fn write(record: &Record, encoding: &str) -> String {
    let handicap = starts::handicap_name(&record.game.start().setup());
    let mut writer = Writer { record, handicap, lines: Vec::new() };
    writer.lines.push(format!("#KIF version=2.0 encoding={encoding}"));
    writer.lines.push(format!("{FORMAT_LINE} {FORMAT}"));
    writer.header();
    writer.moves();
    writer.ending();
    writer.lines.join("\n") + "\n"
}

struct Writer<'a> {
    record: &'a Record,
    handicap: Option<&'static str>,
    lines: Vec<String>,
}

impl Writer<'_> {
    fn player(&self, color: Color) -> &'static str {
        words::player(color, self.handicap.is_some())
    }

    fn header(&mut self) {
        let (start, variant) = (self.record.game.start(), self.record.game.variant());
        let is_named = self.handicap.is_some() || start == Game::new(variant).start();
        // Beside a diagram, shogi programs expect no name.
        if is_named || variant != Variant::Shogi {
            let name = self.handicap.unwrap_or(starts::game_name(variant));
            self.lines.push(format!("手合割：{name}"));
        }
        if !is_named {
            self.lines.extend(diagram::write(start));
        }
        for color in Color::ALL {
            let name = one_line(&self.record.names[color]);
            self.lines.push(format!("{}：{name}", self.player(color)));
        }
        self.lines.push("手数----指手---------消費時間--".into());
    }

    fn moves(&mut self) {
        let (mut position, mut previous) = (*self.record.game.start(), None);
        let mut totals = [Duration::ZERO; 2];
        self.comment(0);
        for (index, &mv) in self.record.game.moves().iter().enumerate() {
            let mut text = moves::write(&position, mv, previous);
            if let Some(&time) = self.record.times.get(index) {
                totals[index % 2] = totals[index % 2].saturating_add(time);
                text += &" ".repeat(13_usize.saturating_sub(text.width()));
                text += &time_text(time, totals[index % 2]);
            }
            self.lines.push(format!("{:>4} {text}", index + 1));
            self.comment(index + 1);
            (position, previous) = (position.after(mv), Some(mv));
        }
    }

    fn comment(&mut self, plies: usize) {
        let lines = self.record.comments.get(&plies).into_iter().flat_map(|text| text.lines());
        self.lines.extend(lines.map(|line| format!("*{}", one_line(line))));
    }

    fn ending(&mut self) {
        let (game, verdict) = (&self.record.game, self.record.verdict);
        let plies = game.moves().len();
        let word = verdict.map_or(Some("中断"), |verdict| ending::word(verdict, game.turn()));
        self.lines.extend(word.map(|word| format!("{:>4} {word}", plies + 1)));
        let summary = match (verdict.map(|verdict| verdict.winner), word) {
            (Some(Some(winner)), _) => format!("{}の勝ち", self.player(winner)),
            (Some(None), Some(draw @ ("千日手" | "持将棋"))) => draw.into(),
            (Some(None), _) => "引き分け".into(),
            (None, _) => "中断".into(),
        };
        self.lines.push(format!("まで{plies}手で{summary}"));
    }
}

fn time_text(time: Duration, total: Duration) -> String {
    let (time, total) = (time.as_secs(), total.as_secs());
    let total = format!("{:02}:{:02}:{:02}", total / 3600, total / 60 % 60, total % 60);
    format!("({:>2}:{:02}/{total})", time / 60, time % 60)
}

/// A line break in a name must not start a line of the record.
fn one_line(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_control() || "\u{2028}\u{2029}".contains(symbol), " ")
}
