//! Sections for a terminal.

use console::{Alignment, measure_text_width, pad_str};

use super::section::{Block, Histogram, Section, number};

const LINE_WIDTH: usize = 80;
const HISTOGRAM_ROWS: u64 = 10;

pub fn render(title: &str, subtitle: &str, sections: &[Section]) -> String {
    let mut parts = vec![format!("{title}\n{subtitle}\n")];
    for Section { title, blocks } in sections {
        parts.push(format!("== {title}\n"));
        parts.extend(blocks.iter().filter_map(|block| match block {
            Block::Lead(text) | Block::Paragraph(text) => Some(wrap(text)),
            Block::Table { words, rows } => Some(table(*words, rows)),
            Block::Histogram(histogram) => Some(table(1, &histogram_rows(histogram))),
            Block::Shares(..) | Block::Intervals(_) | Block::Boards(_) => None,
        }));
    }
    parts.join("\n")
}

fn wrap(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}

fn table(words: usize, rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let pad = |(column, cell): (usize, &String)| {
        let alignment = if column < words { Alignment::Left } else { Alignment::Right };
        pad_str(cell, width(column).unwrap_or(0), alignment, None).into_owned()
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row) + "\n").collect()
}

fn histogram_rows(histogram: &Histogram) -> Vec<Vec<String>> {
    let ((width, bins), present) = (histogram.bins(HISTOGRAM_ROWS), histogram.present());
    let row = |label: String, cells: [String; 3]| {
        [label].into_iter().chain(present.iter().map(|&series| cells[series].clone())).collect()
    };
    let label = |last: u64| match width {
        1 => last.to_string(),
        _ => format!("{}-{last}", last + 1 - width),
    };
    let bins = (1..).zip(bins).filter(|&(_, counts)| counts != [0; 3]);
    let rows = bins.map(|(bin, counts)| row(label(bin * width), counts.map(number)));
    [row("Plies".into(), histogram.series.map(String::from))].into_iter().chain(rows).collect()
}
