//! The page's plots and boards, as SVG that page.css colours.

use super::section::{Histogram, Series, number, percent, round_step};
use crate::notation::{Letters, write_hand};
use crate::position::Setup;
use crate::types::{Color, Coord};

/// The class of each series.
const CLASSES: [&str; 3] = ["win", "draw", "loss"];

const WIDTH: f64 = 640.0;
/// Room for the labels of the axes.
const LEFT: f64 = 76.0;
const MARGIN: f64 = 14.0;

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn shares(series: Series, counts: [u64; 3]) -> String {
    const HEIGHT: f64 = 22.0;
    let (total, mut left, mut shapes) = (counts.iter().sum::<u64>(), 0.0, String::new());
    for (index, &count) in counts.iter().enumerate() {
        let width = WIDTH * count as f64 / total.max(1) as f64;
        let tip = format!("{}: {}", series[index], number(count));
        shapes += &rect(CLASSES[index], [left, 0.0, width, HEIGHT], &tip);
        left += width;
    }
    let key = |index| key(index, &format!("{} {}", series[index], percent(counts[index], total)));
    figure([WIDTH, HEIGHT], &shapes, &(0..3).map(key).collect::<String>())
}

/// The series are stacked, but on a logarithmic scale side by side.
pub fn histogram(histogram: &Histogram) -> String {
    const BOTTOM: f64 = 200.0;
    let &Histogram { caption, series, is_logarithmic, .. } = histogram;
    let (width, bins) = histogram.bins(if is_logarithmic { 250 } else { 50 });
    let most = bins.iter().map(|counts| counts.iter().sum::<u64>()).max().unwrap_or(1);
    let ticks: Vec<_> = if is_logarithmic {
        (0..=most.ilog10() + 1).map(|power| 10_u64.pow(power)).collect()
    } else {
        let step = round_step(most, 5);
        (0..=most.div_ceil(step)).map(|tick| tick * step).collect()
    };
    // A count of one needs some height too.
    let scale =
        |count: u64| if is_logarithmic { libm::log(3.0 * count as f64) } else { count as f64 };
    let height = |count| (BOTTOM - MARGIN) * scale(count) / scale(ticks[ticks.len() - 1]);
    let last = width * bins.len() as u64;
    let x = |plies: f64| LEFT + (WIDTH - LEFT - MARGIN) * (plies - 0.5) / last as f64;

    let mut shapes = String::new();
    for &tick in &ticks {
        let y = BOTTOM - height(tick);
        shapes += &line("grid", [LEFT, y, WIDTH - MARGIN, y]);
        shapes += &text("end", [LEFT - 6.0, y], &number(tick));
    }
    let step = round_step(last, 10);
    for plies in (1..=last / step).map(|tick| tick * step) {
        shapes += &text("middle", [x(plies as f64), BOTTOM + 12.0], &plies.to_string());
    }
    for (first, counts) in (1..).step_by(width as usize).zip(&bins) {
        let present: Vec<_> = (0..3).filter(|&index| counts[index] > 0).collect();
        let (mut left, mut top) = (x(first as f64 - 0.5), BOTTOM);
        let room = x((first + width) as f64 - 0.5) - left;
        let room = room / if is_logarithmic { present.len() as f64 } else { 1.0 };
        let span = if width > 1 { format!(" to {}", first + width - 1) } else { String::new() };
        for index in present {
            let tall = height(counts[index]);
            let tip = format!("{} in {first}{span}: {}", series[index], number(counts[index]));
            shapes += &rect(CLASSES[index], [left, top - tall, 0.88 * room, tall], &tip);
            if is_logarithmic { left += room } else { top -= tall }
        }
    }
    let keys: String = histogram.present().into_iter().map(|it| key(it, series[it])).collect();
    let note = if is_logarithmic { ", on a logarithmic scale" } else { "" };
    figure([WIDTH, BOTTOM + 22.0], &shapes, &format!("<span>{caption}{note}</span>{keys}"))
}

pub fn intervals(rows: &[(String, i32, i32)]) -> String {
    const ROW: f64 = 22.0;
    const LEFT: f64 = 140.0;
    let ends = || rows.iter().flat_map(|(_, value, error)| [value - error, value + error]);
    let (low, high) = (ends().fold(0, i32::min), ends().fold(1, i32::max));
    let step = round_step(high.abs_diff(low).into(), 8) as i32;
    let (low, high) = (low.div_euclid(step) * step, (high + step - 1) / step * step);
    let x = |value| LEFT + (WIDTH - LEFT - MARGIN) * f64::from(value - low) / f64::from(high - low);
    let bottom = ROW * rows.len() as f64;

    let mut shapes = String::new();
    for tick in (low..=high).step_by(step as usize) {
        shapes += &line(if tick == 0 { "zero" } else { "grid" }, [x(tick), 0.0, x(tick), bottom]);
        shapes += &text("middle", [x(tick), bottom + 12.0], &tick.to_string());
    }
    for (row, &(ref name, value, error)) in rows.iter().enumerate() {
        let y = ROW * (row as f64 + 0.5);
        shapes += &text("end", [LEFT - 10.0, y], name);
        shapes += &line("interval", [x(value - error), y, x(value + error), y]);
        shapes += &format!(r#"<circle class="win" cx="{:.1}" cy="{y}" r="4.5"/>"#, x(value));
    }
    figure([WIDTH, bottom + 22.0], &shapes, "<span>Elo</span>")
}

/// The pieces are lettered as in an SFEN.
pub fn board(setup: &Setup, caption: &str) -> String {
    const CELL: f64 = 26.0;
    let (geometry, mut shapes) = (setup.geometry(), String::new());
    for square in geometry.squares() {
        let (Coord { file, rank }, piece) = (geometry.coord(square), setup.cells[square.index()]);
        let [left, top] = [geometry.files - 1 - file, rank].map(|it| 1.0 + CELL * f64::from(it));
        let class = piece.map_or("cell".into(), |piece| format!("cell {}", piece.color()));
        shapes += &rect(&class, [left, top, CELL, CELL], &geometry.coord(square).to_string());
        if let Some(piece) = piece {
            let symbol = Letters::Own.symbol(setup.names(), piece).to_string();
            shapes += &text("middle piece", [left + CELL / 2.0, top + CELL / 2.0], &symbol);
        }
    }
    let held = Color::ALL.map(|color| write_hand(setup, color, Letters::Own)).concat();
    let hands = if held.is_empty() { held } else { format!("<span>In hand: {held}</span>") };
    let size = [geometry.files, geometry.ranks].map(|cells| 2.0 + CELL * f64::from(cells));
    figure(size, &shapes, &format!("<span>{}</span>{hands}", escape(caption)))
}

fn figure([width, height]: [f64; 2], shapes: &str, caption: &str) -> String {
    let svg = format!(r#"<svg width="{width}" viewBox="0 0 {width} {height}">{shapes}</svg>"#);
    format!("<figure>{svg}<figcaption>{caption}</figcaption></figure>")
}

fn key(series: usize, label: &str) -> String {
    format!(r#"<span class="key {}">{label}</span>"#, CLASSES[series])
}

fn rect(class: &str, [x, y, width, height]: [f64; 4], tip: &str) -> String {
    let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
    format!(r#"<rect class="{class}" {place}><title>{tip}</title></rect>"#)
}

fn line(class: &str, [x1, y1, x2, y2]: [f64; 4]) -> String {
    format!(r#"<line class="{class}" x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)
}

fn text(class: &str, [x, y]: [f64; 2], words: &str) -> String {
    format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escape(words))
}
