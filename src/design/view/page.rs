//! Sections as one web page, which has no script and loads nothing.

use super::figures::{self, escape};
use super::section::{Block, Section};
use crate::variant::Variant;

pub fn render(variant: Variant, subtitle: &str, sections: &[Section]) -> String {
    let (title, subtitle) = (escape(&variant.names().title), escape(subtitle));
    let section = |Section { title, blocks }: &Section| {
        let blocks: String = blocks.iter().map(|it| block(it) + "\n").collect();
        format!("<section>\n<h2>{title}</h2>\n{blocks}</section>\n")
    };
    format!(
        r#"{}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{}</style>
<header><h1>{title}</h1><p>{subtitle}</p></header>
<main>
{}</main>
</html>
"#,
        opening(variant),
        include_str!("page.css"),
        sections.iter().map(section).collect::<String>(),
    )
}

/// Whether `text` is the page of a game of this name, whatever its rules were then.
pub fn is_page_of(variant: Variant, text: &str) -> bool {
    text.starts_with(&opening(variant)) && text.trim_end().ends_with("</html>")
}

/// Every release's page begins so.
fn opening(variant: Variant) -> String {
    let name = escape(variant.name());
    format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="raion-design" content="{name}">"#
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Lead(text) => format!(r#"<p class="lead">{}</p>"#, escape(text)),
        Block::Paragraph(text) => format!("<p>{}</p>", escape(text)),
        Block::Table { words, rows } => table(*words, rows),
        Block::Histogram(histogram) => figures::histogram(histogram),
        Block::Shares(series, counts) => figures::shares(*series, *counts),
        Block::Intervals(intervals) => figures::intervals(intervals),
        Block::Boards(boards) => {
            let boards = boards.iter().map(|(setup, caption)| figures::board(setup, caption));
            format!(r#"<div class="boards">{}</div>"#, boards.collect::<String>())
        }
    }
}

fn table(words: usize, rows: &[Vec<String>]) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cell = |(column, text): (usize, &String)| {
            let class = if column < words { "" } else { r#" class="number""# };
            format!("<{tag}{class}>{}</{tag}>", escape(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    format!("<table>\n{}</table>", rows.iter().enumerate().map(row).collect::<String>())
}
