use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::words::{self, FILES, NUMERALS};
use super::{FORMAT, FORMAT_LINE, starts};
use crate::notation::record::{Reason, Record, Verdict};
use crate::position::{Ending, Game, Position};
use crate::types::{Action, Color, Move};
use crate::variant::Variant;

/// The record as a KIF text that says it is stored in `encoding`.
pub fn write(record: &Record, encoding: &str) -> String {
    let handicap = starts::handicap_name(&record.game.start().setup());
    let mut writer = Writer { record, handicap, lines: Vec::new() };
    writer.lines.push(format!("#KIF version=2.0 encoding={encoding}"));
    writer.lines.push(format!("{FORMAT_LINE}{FORMAT}"));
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
            self.diagram(start);
        }
        for color in Color::ALL {
            let name = one_line(&self.record.names[color]);
            self.lines.push(format!("{}：{name}", self.player(color)));
        }
        self.lines.push("手数----指手---------消費時間--".into());
    }

    fn diagram(&mut self, start: &Position) {
        let (spec, geometry) = (start.spec(), start.spec().geometry);
        let files = FILES[..geometry.files.into()].iter().rev().map(|file| format!(" {file}"));
        let edge = format!("+{}+", "---".repeat(geometry.files.into()));

        self.hand(start, Color::Second);
        self.lines.extend([format!(" {}", files.collect::<String>()), edge.clone()]);
        for (rank, numeral) in (0..geometry.ranks).zip(NUMERALS) {
            let cells = geometry.row(rank).map(|square| match start.piece_at(square) {
                Some(piece) => {
                    let owner = if piece.color() == Color::First { ' ' } else { 'v' };
                    format!("{owner}{}", words::name_in_diagram(spec, piece.kind()))
                }
                None => " ・".into(),
            });
            self.lines.push(format!("|{}|{numeral}", cells.collect::<String>()));
        }
        self.lines.push(edge);
        self.hand(start, Color::First);
        if start.turn() == Color::Second {
            self.lines.push(format!("{}番", self.player(Color::Second)));
        }
    }

    fn hand(&mut self, start: &Position, color: Color) {
        let held = start.hand(color).iter().map(|(kind, count)| {
            let tens = if count >= 10 { "十" } else { "" };
            let units = usize::from(count % 10).checked_sub(1).filter(|_| count > 1);
            let units = units.map(|index| NUMERALS[index].to_string()).unwrap_or_default();
            format!("{}{tens}{units}", words::name_in_diagram(start.spec(), kind))
        });
        let held = held.collect::<Vec<_>>().join("　");
        let held = if held.is_empty() { "なし" } else { &held };
        self.lines.push(format!("{}の持駒：{held}", self.player(color)));
    }

    fn moves(&mut self) {
        let (mut position, mut previous) = (*self.record.game.start(), None);
        let mut totals = [Duration::ZERO; 2];
        self.comment(0);
        for (index, &mv) in self.record.game.moves().iter().enumerate() {
            let mut text = move_text(&position, mv, previous);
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
        let word = verdict.map_or(Some("中断"), |verdict| ending_word(verdict, game.turn()));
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

/// The word that stands in the place of `mover`'s move. KIF has none for a capture or a try.
fn ending_word(verdict: Verdict, mover: Color) -> Option<&'static str> {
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

fn move_text(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let geometry = position.spec().geometry;
    let to = geometry.coord(mv.to());
    let target = if previous.map(Move::to) == Some(mv.to()) {
        "同　".into()
    } else {
        String::from_iter([FILES[usize::from(to.file)], NUMERALS[usize::from(to.rank)]])
    };
    let name = words::name_in_move(position.spec(), position.mover(mv).kind());
    match mv.action() {
        Action::Drop { .. } => format!("{target}{name}打"),
        Action::Step { from, promotes, .. } => {
            let (from, promotion) = (geometry.coord(from), if promotes { "成" } else { "" });
            format!("{target}{name}{promotion}({}{})", from.file + 1, from.rank + 1)
        }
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
