//! The review as a table for the terminal.

use console::{Alignment, measure_text_width, pad_str};

use super::{Review, SHOWN_PLIES};
use crate::notation::printable;
use crate::notation::record::{Point, Step};
use crate::play::MoveStyle;
use crate::play::words::{describe_move, title};
use crate::tutor::Judgement;
use crate::tutor::mark::Mark;
use crate::types::Color;

/// The columns that nearly every move fits.
const USI_WIDTH: usize = 5;
const JAPANESE_WIDTH: usize = 13;

/// Why a line should stand out.
#[derive(Clone, Copy)]
pub enum Emphasis {
    Heading,
    Mistake,
}

impl Review<'_> {
    pub fn to_text(&self, style: MoveStyle, emphasise: fn(String, Emphasis) -> String) -> String {
        let mut lines =
            vec![emphasise(title(self.record.game.variant()).into(), Emphasis::Heading)];
        for (label, color) in [("First: ", Color::First), ("Second:", Color::Second)] {
            if !self.record.name(color).is_empty() {
                lines.push(format!("{label} {}", printable(self.record.name(color))));
            }
        }
        lines.push(format!("Result: {}", self.result()));
        let width =
            self.plies.iter().map(|ply| measure_text_width(piece_name(ply))).fold(5, usize::max);
        let moves_width = if style == MoveStyle::Japanese { JAPANESE_WIDTH } else { USI_WIDTH };
        let pad = |text: &str| pad_str(text, moves_width, Alignment::Left, None).into_owned();
        if !self.plies.is_empty() {
            lines.push(format!("{}\nEach is for the player who moves.\n", self.method()));
            let heading = format!(
                " No.  Player  {:width$}  {}    Value  {}    Value",
                "Piece",
                pad("Move"),
                pad("Best")
            );
            lines.push(emphasise(heading, Emphasis::Heading));
        }
        lines.extend(self.comment_lines(0));
        let mut point = Point::start(*self.record.game.start());
        for (number, ply) in (1..).zip(&self.plies) {
            let (player, piece) =
                (ply.before.turn(), pad_str(piece_name(ply), width, Alignment::Left, None));
            let [played, best] = [ply.played, ply.best].map(|choice| {
                format!("{} {:>8}", pad(&style.at(&point, choice.mv)), choice.value.to_string())
            });
            point = point.after(&Step::Move(ply.played.mv));
            let row = format!("{number:>4}  {player:6}  {piece}  {played}  {best}");
            lines.push(match ply.mark().map(Mark::symbol).zip(ply.change()) {
                Some((mark, change)) => {
                    emphasise(format!("{row}  {mark:2} {change}"), Emphasis::Mistake)
                }
                None => row,
            });
            lines.extend(punishment(ply, point, style).map(|text| format!("      {text}")));
            lines.extend(self.comment_lines(number));
        }
        format!("{}\n\n{}\n", lines.join("\n"), self.summary())
    }

    fn comment_lines(&self, plies: usize) -> impl Iterator<Item = String> {
        let lines = self.record.comment(plies).into_iter().flat_map(|text| text.lines());
        lines.map(|line| format!("      * {}", printable(line)))
    }
}

fn piece_name(ply: &Judgement) -> &'static str {
    ply.before.names().piece(ply.before.mover(ply.played.mv).kind())
}

/// The start of a marked move's refutation, as a sentence. `after` is where the move leads.
fn punishment(ply: &Judgement, after: Point, style: MoveStyle) -> Option<String> {
    let words = describe_move(&after.position, *ply.refutation.first()?);
    let shown = style.line(after, &ply.refutation[..ply.refutation.len().min(SHOWN_PLIES)]);
    let rest =
        if shown.len() > 1 { format!(", then {}", shown[1..].join(" ")) } else { String::new() };
    let end = if ply.refutation.len() > SHOWN_PLIES { " ..." } else { "." };
    Some(format!("Punished by {} ({words}){rest}{end}", shown[0]))
}
