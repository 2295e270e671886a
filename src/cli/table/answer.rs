//! The line with which `raion probe` answers.
//!
//! It is put together from bytes, since `fmt` would take longer than the probe itself.

use serde_json::json;

use super::query::Query;
use crate::notation::{Mark, MoveText, sfen};
use crate::position::Setup;
use crate::types::{Action, Color, Coord, Geometry, Move, Score, Square};

pub struct Form {
    json: bool,
    /// Whether each move comes with the SFEN that it leads to.
    successors: bool,
    /// How each answer in JSON begins.
    opening: String,
}

impl Form {
    pub fn new(json: bool, successors: bool, ignored_rules: &[&str]) -> Self {
        let opening = match ignored_rules {
            [] => "{".into(),
            keys => format!(r#"{{"ignored_rules":{},"#, json!(keys)),
        };
        Self { json, successors, opening }
    }

    pub fn write_answer(&self, query: &Query, moves: &[(Move, Score)], out: &mut Vec<u8>) {
        let mut position = query.position;
        // A table's value is that of a position with no past.
        position.reset_quiet_plies();
        let moves = in_reading_order(moves, position.rules().geometry, position.turn());
        let best = moves.iter().map(|&(_, score)| score).max();
        let value = position.decided_score().or(best).unwrap_or(Score::Loss(0));
        let write = if self.json { Self::write_object } else { Self::write_columns };
        write(self, query, value, &moves, out);
        out.push(b'\n');
    }

    pub fn write_refusal(&self, number: u64, cause: &str, out: &mut Vec<u8>) {
        let line = if self.json {
            format!("{}\n", json!({ "error": cause, "line": number }))
        } else {
            format!("line {number}\terror\t{cause}\n")
        };
        put(&line, out);
    }

    fn write_columns(
        &self,
        query: &Query,
        value: Score,
        moves: &[(Move, Score)],
        out: &mut Vec<u8>,
    ) {
        put(&query.sfen, out);
        out.push(b'\t');
        put_score(value, out);
        out.push(b'\t');
        put_list(moves, b' ', out, |mv, value, out| {
            put_move(query, mv, out);
            out.push(b'=');
            put_score(value, out);
        });
        if self.successors {
            out.push(b'\t');
            put_list(moves, b',', out, |mv, _, out| put(&successor(query, mv), out));
        }
    }

    /// No SFEN that was accepted, and no move, has a character that JSON escapes.
    fn write_object(
        &self,
        query: &Query,
        value: Score,
        moves: &[(Move, Score)],
        out: &mut Vec<u8>,
    ) {
        put(&self.opening, out);
        put(r#""moves":["#, out);
        put_list(moves, b',', out, |mv, value, out| {
            put(r#"{"move":""#, out);
            put_move(query, mv, out);
            out.push(b'"');
            end_object(value, self.successors.then(|| successor(query, mv)).as_deref(), out);
        });
        out.push(b']');
        end_object(value, Some(&query.sfen), out);
    }
}

/// The fields that a position and a move have in common.
fn end_object(value: Score, sfen: Option<&str>, out: &mut Vec<u8>) {
    put(r#","plies":"#, out);
    match value.plies() {
        Some(plies) => put_number(plies, out),
        None => put("null", out),
    }
    put(r#","result":""#, out);
    put(value.result(), out);
    if let Some(sfen) = sfen {
        put(r#"","sfen":""#, out);
        put(sfen, out);
    }
    put(r#"","value":""#, out);
    put_score(value, out);
    put(r#""}"#, out);
}

fn successor(query: &Query, mv: Move) -> String {
    let move_number = query.move_number.saturating_add(1);
    sfen::write(&Setup { move_number, ..query.position.after(mv).setup() }, query.letters)
}

/// Steps before drops, squares as the mover would read them from left to right, and a promotion
/// before the same step without one.
fn in_reading_order(
    moves: &[(Move, Score)],
    geometry: Geometry,
    turn: Color,
) -> Vec<(Move, Score)> {
    let place = |square: Square| {
        let Coord { file, rank } = geometry.coord(square);
        let place = rank << 4 | (15 - file);
        u32::from(if turn == Color::First { place } else { !place })
    };
    let key = |&(mv, _): &(Move, Score)| match mv.action() {
        Action::Step { from, to, turns, .. } => {
            place(from) << 9 | place(to) << 1 | u32::from(!turns)
        }
        Action::Drop { kind, to } => (kind.index() as u32 + 1) << 17 | place(to),
    };
    // No two keys are equal, and counting the smaller ones takes no branch to mispredict.
    let keys: Vec<_> = moves.iter().map(key).collect();
    let mut sorted = moves.to_vec();
    for (&key, &rated) in keys.iter().zip(moves) {
        sorted[keys.iter().fold(0_u32, |sum, &other| sum.wrapping_add(u32::from(other < key)))
            as usize] = rated;
    }
    sorted
}

#[inline]
fn put_list(
    moves: &[(Move, Score)],
    separator: u8,
    out: &mut Vec<u8>,
    put_item: impl Fn(Move, Score, &mut Vec<u8>),
) {
    for (number, &(mv, value)) in moves.iter().enumerate() {
        if number > 0 {
            out.push(separator);
        }
        put_item(mv, value, out);
    }
}

#[inline]
fn put_move(query: &Query, mv: Move, out: &mut Vec<u8>) {
    let put_square = |Coord { file, rank }, out: &mut Vec<u8>| {
        out.extend_from_slice(&[b'1' + file, b'a' + rank]);
    };
    match MoveText::new(mv, query.position.variant(), query.letters) {
        MoveText::Step { from, to, mark } => {
            put_square(from, out);
            put_square(to, out);
            match mark {
                Mark::None => {}
                Mark::Plus => out.push(b'+'),
                Mark::Minus => out.push(b'-'),
            }
        }
        MoveText::Drop { symbol, to } => {
            out.extend(symbol.has_plus.then_some(b'+'));
            out.extend([symbol.letter as u8, b'*']);
            put_square(to, out);
        }
    }
}

#[inline]
fn put_score(score: Score, out: &mut Vec<u8>) {
    let (sign, plies) = match score {
        Score::Win(plies) => (b'+', plies),
        Score::Loss(plies) => (b'-', plies),
        Score::ENDLESS_WIN => return put("+?", out),
        Score::ENDLESS_LOSS => return put("-?", out),
        Score::Draw | Score::Estimate(_) => return put("draw", out),
    };
    out.push(sign);
    put_number(plies, out);
}

fn put_number(number: u16, out: &mut Vec<u8>) {
    if number >= 10 {
        put_number(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}

#[inline(always)]
fn put(text: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(text.as_bytes());
}
