//! The review as a table for the terminal.

use console::{Alignment, measure_text_width, pad_str};

use super::{Review, SHOWN_PLIES};
use crate::notation::printable;
use crate::play::words::{describe_move, title};
use crate::tutor::Judgement;
use crate::tutor::mark::Mark;
use crate::types::Color;

/// Why a line should stand out.
#[derive(Clone, Copy)]
pub enum Emphasis {
    Heading,
    Mistake,
}

impl Review<'_> {
    pub fn to_text(&self, emphasise: fn(String, Emphasis) -> String) -> String {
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
        if !self.plies.is_empty() {
            lines.push(format!("{}\nEach is for the player who moves.\n", self.method()));
            let heading =
                format!(" No.  Player  {:width$}  Move     Value  Best     Value", "Piece");
            lines.push(emphasise(heading, Emphasis::Heading));
        }
        lines.extend(self.comment_lines(0));
        for (number, ply) in (1..).zip(&self.plies) {
            let (player, piece) =
                (ply.before.turn(), pad_str(piece_name(ply), width, Alignment::Left, None));
            let [played, best] = [ply.played, ply.best].map(|choice| {
                format!(
                    "{:5} {:>8}",
                    self.record.game.format_move(choice.mv),
                    choice.value.to_string()
                )
            });
            let row = format!("{number:>4}  {player:6}  {piece}  {played}  {best}");
            lines.push(match ply.mark().map(Mark::symbol).zip(ply.change()) {
                Some((mark, change)) => {
                    emphasise(format!("{row}  {mark:2} {change}"), Emphasis::Mistake)
                }
                None => row,
            });
            lines.extend(self.punishment(ply).map(|text| format!("      {text}")));
            lines.extend(self.comment_lines(number));
        }
        format!("{}\n\n{}\n", lines.join("\n"), self.summary())
    }

    /// The start of a marked move's refutation, as a sentence.
    fn punishment(&self, ply: &Judgement) -> Option<String> {
        let words = describe_move(&ply.before.after(ply.played.mv), *ply.refutation.first()?);
        let shown = ply.refutation.iter().take(SHOWN_PLIES);
        let shown: Vec<_> = shown.map(|&mv| self.record.game.format_move(mv)).collect();
        let rest = if shown.len() > 1 {
            format!(", then {}", shown[1..].join(" "))
        } else {
            String::new()
        };
        let end = if ply.refutation.len() > SHOWN_PLIES { " ..." } else { "." };
        Some(format!("Punished by {} ({words}){rest}{end}", shown[0]))
    }

    fn comment_lines(&self, plies: usize) -> impl Iterator<Item = String> {
        let lines = self.record.comment(plies).into_iter().flat_map(|text| text.lines());
        lines.map(|line| format!("      * {}", printable(line)))
    }
}

fn piece_name(ply: &Judgement) -> &'static str {
    ply.before.names().piece(ply.before.mover(ply.played.mv).kind())
}
