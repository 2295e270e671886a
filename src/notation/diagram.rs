use super::Letters;
use super::pieces::write_hand;
use crate::position::Setup;
use crate::types::Color;

/// A position drawn in plain ASCII, a line at a time.
pub fn diagram(setup: &Setup, letters: Letters) -> Vec<String> {
    let geometry = setup.geometry();
    let hand = |color: Color| {
        let held = write_hand(setup, color, letters);
        let to_move = if color == setup.turn { " (to move)" } else { "" };
        format!(
            "Hand of the {color} player{to_move}: {}",
            if held.is_empty() { "-" } else { &held }
        )
    };
    let rule = "+---".repeat(geometry.files.into()) + "+";
    let files: String = (1..=geometry.files).rev().map(|file| format!("{file:>3} ")).collect();

    let mut lines = vec![hand(Color::Second), files.trim_end().to_owned(), rule.clone()];
    for rank in 0..geometry.ranks {
        let cells = geometry.row(rank).map(|square| {
            let symbol = setup.cells[square.index()]
                .map(|piece| letters.symbol(setup.names(), piece).to_string());
            format!("|{:>2} ", symbol.unwrap_or_default())
        });
        lines.push(format!("{}| {}", cells.collect::<String>(), char::from(b'a' + rank)));
        lines.push(rule.clone());
    }
    lines.push(hand(Color::First));
    lines
}

/// A [`diagram`] with FEN's names on its files and ranks.
pub fn fen_diagram(setup: &Setup, letters: Letters) -> Vec<String> {
    let mut lines = diagram(setup, letters);
    let files = (b'a'..).take(setup.geometry().files.into());
    lines[1] = files.map(|file| format!("{:>3}", char::from(file))).collect::<Vec<_>>().join(" ");
    let rows = lines.iter_mut().filter(|line| line.starts_with('|'));
    for (row, rank) in rows.rev().zip(b'1'..) {
        row.pop();
        row.push(rank.into());
    }
    lines
}
