//! The line with which `raion probe` answers.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::json;

use super::query::Query;
use crate::notation::{MoveText, sfen};
use crate::position::{Position, Setup};
use crate::types::{Action, Color, Move, Score, Square};

#[derive(Clone, Copy)]
pub struct Form {
    pub json: bool,
    /// Whether each move comes with the SFEN that it leads to.
    pub successors: bool,
}

impl Form {
    pub fn write_answer(self, query: &Query, mut moves: Vec<(Move, Score)>, out: &mut Vec<u8>) {
        moves.sort_by_cached_key(|&(mv, _)| reading_order(&query.position, mv));
        let best = moves.iter().map(|&(_, score)| score).max();
        let value = query.position.decided_score().or(best).unwrap_or(Score::Loss(0));
        let write = if self.json { Self::write_object } else { Self::write_columns };
        write(self, query, value, &moves, out).expect("memory takes every write");
    }

    pub fn write_refusal(self, number: u64, cause: &str, out: &mut Vec<u8>) {
        let line = if self.json {
            format!("{}\n", json!({ "error": cause, "line": number }))
        } else {
            format!("line {number}\terror\t{cause}\n")
        };
        out.extend(line.bytes());
    }

    fn write_columns(
        self,
        query: &Query,
        value: Score,
        moves: &[(Move, Score)],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        write!(out, "{}\t{value}\t", query.sfen)?;
        write_list(moves, b' ', out, |mv, value, out| write!(out, "{}={value}", text(query, mv)))?;
        if self.successors {
            out.push(b'\t');
            write_list(moves, b',', out, |mv, _, out| {
                out.write_all(successor(query, mv).as_bytes())
            })?;
        }
        writeln!(out)
    }

    /// No SFEN that was accepted, and no move, has a character that JSON escapes.
    fn write_object(
        self,
        query: &Query,
        value: Score,
        moves: &[(Move, Score)],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        out.extend(br#"{"moves":["#);
        write_list(moves, b',', out, |mv, value, out| {
            write!(out, r#"{{"move":"{}","#, text(query, mv))?;
            end_object(value, self.successors.then(|| successor(query, mv)).as_deref(), out)
        })?;
        out.extend(b"],");
        end_object(value, Some(&query.sfen), out)?;
        writeln!(out)
    }
}

fn write_list(
    moves: &[(Move, Score)],
    separator: u8,
    out: &mut Vec<u8>,
    write: impl Fn(Move, Score, &mut Vec<u8>) -> io::Result<()>,
) -> io::Result<()> {
    for (number, &(mv, value)) in moves.iter().enumerate() {
        out.extend((number > 0).then_some(separator));
        write(mv, value, out)?;
    }
    Ok(())
}

/// The fields that a position and a move have in common.
fn end_object(value: Score, sfen: Option<&str>, out: &mut Vec<u8>) -> io::Result<()> {
    match value {
        Score::Win(plies) => write!(out, r#""plies":{plies},"result":"win","#)?,
        Score::Loss(plies) => write!(out, r#""plies":{plies},"result":"loss","#)?,
        Score::Draw | Score::Estimate(_) => out.extend(br#""plies":null,"result":"draw","#),
    }
    if let Some(sfen) = sfen {
        write!(out, r#""sfen":"{sfen}","#)?;
    }
    write!(out, r#""value":"{value}"}}"#)
}

fn text(query: &Query, mv: Move) -> impl Display {
    MoveText::new(mv, query.position.spec().geometry, query.letters)
}

fn successor(query: &Query, mv: Move) -> String {
    let move_number = query.move_number.saturating_add(1);
    sfen::write(&Setup { move_number, ..query.position.after(mv).setup() }, query.letters)
}

/// Steps before drops, and squares as the mover would read them from left to right.
fn reading_order(position: &Position, mv: Move) -> impl Ord + use<> {
    let place = |square: Square| {
        let coord = position.spec().geometry.coord(square);
        let (rank, file) = (i16::from(coord.rank), i16::from(coord.file));
        if position.turn() == Color::First { (rank, -file) } else { (-rank, file) }
    };
    match mv.action() {
        Action::Step { from, to, .. } => (None, place(from), place(to)),
        Action::Drop { kind, to } => (Some(kind), (0, 0), place(to)),
    }
}
