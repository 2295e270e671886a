//! One position for `raion probe`: the line that asks, and the line that answers.

use std::error::Error;
use std::fmt::Write;

use serde_json::{Value, json};

use crate::notation::{GameText, Letters, MoveText, sfen};
use crate::position::Position;
use crate::tablebase::{Table, TableError};
use crate::types::{Action, Color, Move, Score, Square};
use crate::variant::Variant;

pub struct Query {
    sfen: String,
    letters: Letters,
    pub position: Position,
}

impl Query {
    /// Of a row that this command wrote, only the first column counts. Other tabs are spaces.
    pub fn parse(line: &str, variant: Variant) -> Result<Query, Box<dyn Error>> {
        let first_column =
            line.split_once('\t').and_then(|(text, _)| Query::parse_text(text, variant).ok());
        match first_column {
            Some(query) if !line.contains("moves") => Ok(query),
            _ => Query::parse_text(line, variant),
        }
    }

    fn parse_text(text: &str, variant: Variant) -> Result<Query, Box<dyn Error>> {
        let mut words = text.split_whitespace().peekable();
        words.next_if_eq(&"position");
        words.next_if_eq(&"sfen");
        let text = words.collect::<Vec<_>>().join(" ");
        let keyword = if text.starts_with("startpos") { "" } else { "sfen" };
        let written = GameText::parse(&format!("{keyword} {text}"))?;
        let (game, letters) = written.resolve(variant)?;
        // A plain SFEN comes back as it was written, so that a script can match the rows up.
        let is_plain = written.start.is_some() && !text.contains("moves");
        let sfen = if is_plain { text } else { sfen::write(&game.setup(), letters) };
        Ok(Query { sfen, letters, position: *game.position() })
    }

    pub fn answer(&self, table: &Table) -> Result<Answer<'_>, TableError> {
        let position = &self.position;
        let mut moves = table.moves(position)?;
        moves.sort_by_key(|&(mv, _)| reading_order(position, mv));
        let best = moves.iter().map(|&(_, score)| score).max();
        let value = position.decided_score().or(best).unwrap_or(Score::Loss(0));
        let write =
            |(mv, score)| (MoveText::new(mv, position.spec().geometry, self.letters), score);
        Ok(Answer { sfen: &self.sfen, value, moves: moves.into_iter().map(write).collect() })
    }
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

pub struct Answer<'a> {
    sfen: &'a str,
    value: Score,
    moves: Vec<(MoveText, Score)>,
}

impl Answer<'_> {
    pub fn columns(&self) -> String {
        let mut line = format!("{}\t{}\t", self.sfen, self.value);
        for (number, (mv, value)) in self.moves.iter().enumerate() {
            let _ = write!(line, "{}{mv}={value}", if number == 0 { "" } else { " " });
        }
        line
    }

    pub fn json(&self) -> String {
        let mut answer = describe(self.value, "sfen", self.sfen);
        answer["moves"] = self
            .moves
            .iter()
            .map(|(mv, value)| describe(*value, "move", &mv.to_string()))
            .collect();
        answer.to_string()
    }
}

fn describe(value: Score, key: &str, name: &str) -> Value {
    let (result, plies) = match value {
        Score::Win(plies) => ("win", Some(plies)),
        Score::Loss(plies) => ("loss", Some(plies)),
        Score::Draw | Score::Estimate(_) => ("draw", None),
    };
    json!({ key: name, "value": value.to_string(), "result": result, "plies": plies })
}
