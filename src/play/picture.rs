//! A piece's moves as a small picture.

use crate::variant::{Direction, Movement, Offset, PieceMoves, Rules};

/// What the marks mean, as far as the game's pictures have them.
pub fn key(rules: &Rules) -> String {
    let any = |has: fn(Movement) -> bool| rules.pieces.iter().any(|it| has(it.1.moves.either()));
    let mut lines =
        vec!["o marks a square that a piece reaches, and a line a slide without limit."];
    lines.extend(any(Movement::has_lame_leaps).then_some("? marks a leap that can be blocked."));
    lines.extend(any(Movement::hops).then_some("^ marks the way of a hop over exactly one piece."));
    lines.join("\n")
}

/// The rows around `symbol`, with forward at the top. Captures that differ stand beside the moves.
pub fn draw(moves: PieceMoves, symbol: &str) -> Vec<String> {
    let reach = reach(moves.either());
    let [quiet, captures] = [moves.quiet, moves.captures].map(|it| rows(it, symbol, reach));
    if !moves.is_divergent() {
        return quiet;
    }
    let (headings, width) = ((" moves".into(), " captures".into()), quiet[0].len().max(6));
    let pairs = [headings].into_iter().chain(quiet.into_iter().zip(captures));
    pairs.map(|(left, right)| format!("{left:width$}    {right}")).collect()
}

/// How many squares the picture needs on each side.
fn reach(moves: Movement) -> i8 {
    let shown = |range| if range == Movement::UNLIMITED { 2 } else { range as i8 };
    let slides = Direction::ALL.map(|way| shown(moves.slide_range(way)));
    let hops = Direction::ALL.map(|way| moves.hop_range(way)).into_iter().filter(|&it| it > 0);
    let leaps = moves.leaps().chain(moves.lame_leaps());
    let leaps = leaps.map(|leap| leap.forward.abs().max(leap.right.abs()));
    leaps.chain(slides).chain(hops.map(|it| shown(it).max(2))).fold(1, i8::max)
}

fn rows(moves: Movement, symbol: &str, reach: i8) -> Vec<String> {
    let cell = |forward, right| match (forward, right) {
        (0, 0) => format!("{symbol:>2}"),
        _ => format!(" {}", mark(moves, Offset { forward, right })),
    };
    let row = |forward| (-reach..=reach).map(|right| cell(forward, right)).collect();
    (-reach..=reach).rev().map(row).collect()
}

fn mark(moves: Movement, offset: Offset) -> char {
    let slide = offset.along_line().map(|(way, steps)| (moves.slide_range(way), steps as u8));
    let hops = |(way, steps): (Direction, i8)| match moves.hop_range(way) {
        Movement::GRASSHOPPER => steps > 1,
        range => (2..=range).contains(&(steps as u8)),
    };
    match slide {
        _ if moves.leaps().any(|leap| leap == offset) => 'o',
        Some((Movement::UNLIMITED, _)) => match (offset.forward, offset.right) {
            (_, 0) => '|',
            (0, _) => '-',
            (forward, right) if forward == right => '/',
            _ => '\\',
        },
        Some((range, steps)) if steps <= range => 'o',
        _ if moves.lame_leaps().any(|leap| leap == offset) => '?',
        _ if offset.along_line().is_some_and(hops) => '^',
        _ => '.',
    }
}
