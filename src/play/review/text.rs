//! The review as a table for the terminal.

use std::fmt;

use console::style;

use super::{Ply, Review};
use crate::notation::printable;
use crate::play::words::title;
use crate::types::Color;

impl fmt::Display for Review<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", style(title(self.record.game.variant())).bold())?;
        for (label, color) in [("First: ", Color::First), ("Second:", Color::Second)] {
            if !self.record.names[color].is_empty() {
                writeln!(f, "{label} {}", printable(&self.record.names[color]))?;
            }
        }
        writeln!(f, "Result: {}", self.result())?;
        writeln!(f, "{}\nEach is for the player who moves.\n", self.method())?;

        let width = self.plies.iter().map(|ply| piece_name(ply).len()).fold(5, usize::max);
        let heading = format!(" No.  Player  {:width$}  Move     Value  Best     Value", "Piece");
        writeln!(f, "{}", style(heading).bold())?;
        self.write_comment(f, 0)?;
        for (number, ply) in (1..).zip(&self.plies) {
            let (player, piece) = (ply.before.turn(), piece_name(ply));
            let [played, best] = [ply.played, ply.best].map(|choice| {
                format!(
                    "{:5} {:>8}",
                    self.record.game.format_move(choice.mv),
                    choice.value.to_string()
                )
            });
            let row = format!("{number:>4}  {player:6}  {piece:width$}  {played}  {best}");
            match ply.change() {
                Some(change) => {
                    writeln!(f, "{}", style(format!("{row}  ?? {change}")).red().bold())?
                }
                None => writeln!(f, "{row}")?,
            }
            self.write_comment(f, number)?;
        }
        writeln!(f, "\n{}", self.summary())
    }
}

impl Review<'_> {
    fn write_comment(&self, f: &mut fmt::Formatter<'_>, plies: usize) -> fmt::Result {
        let mut lines = self.record.comments.get(&plies).into_iter().flat_map(|text| text.lines());
        lines.try_for_each(|line| writeln!(f, "      * {}", printable(line)))
    }
}

fn piece_name(ply: &Ply) -> &'static str {
    ply.before.spec().piece_name(ply.before.mover(ply.played.mv).kind())
}
