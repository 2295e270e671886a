//! A piece's moves as a small picture.

use crate::variant::{Direction, Movement, Offset};

pub const KEY: &str = "o marks a square that a piece reaches, and a line a slide without limit.";

/// The rows around `symbol`, with forward at the top.
pub fn draw(moves: Movement, symbol: &str) -> Vec<String> {
    let limits = Direction::ALL.map(|way| match moves.slide_range(way) {
        Movement::UNLIMITED => 2,
        range => range as i8,
    });
    let leaps = moves.leaps().map(|leap| leap.forward.abs().max(leap.right.abs()));
    let reach = leaps.chain(limits).fold(1, i8::max);
    let cell = |forward, right| match (forward, right) {
        (0, 0) => format!("{symbol:>2}"),
        _ => format!(" {}", mark(moves, Offset { forward, right })),
    };
    let row = |forward| (-reach..=reach).map(|right| cell(forward, right)).collect();
    (-reach..=reach).rev().map(row).collect()
}

fn mark(moves: Movement, offset: Offset) -> char {
    let slide = offset.along_line().map(|(way, steps)| (moves.slide_range(way), steps as u8));
    match slide {
        _ if moves.leaps().any(|leap| leap == offset) => 'o',
        Some((Movement::UNLIMITED, _)) => match (offset.forward, offset.right) {
            (_, 0) => '|',
            (0, _) => '-',
            (forward, right) if forward == right => '/',
            _ => '\\',
        },
        Some((range, steps)) if steps <= range => 'o',
        _ => '.',
    }
}
