use super::{board, words};
use crate::notation::record::error::Unwritable;
use crate::notation::record::{Format, Record, text};
use crate::types::Color;

pub fn write(record: &Record) -> Result<String, Unwritable> {
    let special = words::special(record, Format::Csa)?;
    let comment = |plies| record.comment_lines(plies).map(|line| format!("'*{line}"));
    let start = record.game.start().setup();

    let mut lines = vec!["'CSA encoding=UTF-8".to_owned(), "V2.2".into()];
    for color in Color::ALL {
        lines.push(format!("N{}{}", words::sign(color), text::one_line(&record.names[color])));
    }
    lines.extend(board::write(&start));
    lines.push(words::sign(start.turn).into());
    lines.extend(comment(0));
    for (index, (position, mv, _)) in record.plies().enumerate() {
        let [from, to] = [mv.origin(), Some(mv.to())]
            .map(|square| words::digits(square.map(|square| start.geometry().coord(square))));
        let piece = position.mover(mv).turned_if(mv.turns());
        lines.push(format!(
            "{}{from}{to}{}",
            words::sign(piece.color()),
            words::code(piece.kind())
        ));
        lines.extend(record.times.get(index).map(|time| format!("T{}", time.as_secs())));
        lines.extend(comment(index + 1));
    }
    lines.push(format!("%{special}\n"));
    Ok(lines.join("\n"))
}
