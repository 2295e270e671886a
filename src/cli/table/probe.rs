use std::error::Error;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::{Exit, progress_bar, warn};
use crate::engine::tables::{Notice, TableSource, Tables};
use crate::notation::{GameText, Letters, LineError, Lines, MoveText, sfen};
use crate::position::{Game, Position};
use crate::tablebase::{Table, TableError, TableId};
use crate::types::{Action, Color, Move, Score, Square};
use crate::variant::Variant;

#[derive(clap::Args)]
pub struct Arguments {
    /// dobutsu or twelvejanggi
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Write a JSON object on each line, in place of the three columns
    #[arg(long)]
    json: bool,
    /// Use this table in place of the cache's
    #[arg(long, value_name = "FILE")]
    tablebase: Option<PathBuf>,
    /// Positions, each an SFEN or `startpos`, perhaps with `moves ...` [default: the lines of stdin]
    #[arg(value_name = "SFEN")]
    positions: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Exit {
    let tables = open_tables(arguments)?;
    let (noun, inputs): (_, Box<dyn Iterator<Item = _>>) = match &arguments.positions[..] {
        words if words.iter().all(|word| word == "-") => {
            ("line", Box::new(Lines::new(io::stdin().lock())))
        }
        words => ("position", Box::new(join_words(words).into_iter().map(Ok))),
    };
    let mut stdout = io::stdout().lock();
    let mut exit = ExitCode::SUCCESS;
    for (number, line) in (1_u64..).zip(inputs) {
        let query = match line {
            Ok(line) if line.starts_with('#') || line.is_empty() && noun == "line" => continue,
            Ok(line) => Query::parse(&line, arguments.variant),
            Err(error @ LineError::Io(_)) => return Err(error.into()),
            Err(error) => Err(error.into()),
        };
        match query {
            Ok(query) => {
                let answer = query.ask(&tables)?;
                let line = if arguments.json { answer.json() } else { answer.columns() };
                stdout.write_all((line + "\n").as_bytes())?;
            }
            Err(error) => {
                warn(format!("{noun} {number}: {error}"));
                exit = ExitCode::FAILURE;
            }
        }
    }
    Ok(exit)
}

fn open_tables(arguments: &Arguments) -> Result<Tables, TableError> {
    let id = TableId::of(Game::new(arguments.variant).position())?;
    let tables = Tables::default();
    if let Some(path) = &arguments.tablebase {
        let file = Table::open(path)?;
        file.expect(TableId { material: file.id().material, ..id })?;
        tables.set_source(TableSource::File(path.clone()))?;
    }
    Ok(tables)
}

/// An SFEN typed without quotes arrives as several words.
fn join_words(words: &[String]) -> Vec<String> {
    let mut positions: Vec<String> = Vec::new();
    let mut is_open = false;
    for word in words {
        let is_bare = !word.contains(' ');
        let starts_position = word.contains('/') || word == "startpos";
        match positions.last_mut() {
            Some(position) if is_open && is_bare && !starts_position => {
                *position += &format!(" {word}")
            }
            _ => {
                positions.push(word.clone());
                is_open = is_bare && starts_position;
            }
        }
    }
    positions
}

struct Query {
    sfen: String,
    letters: Letters,
    position: Position,
}

impl Query {
    /// Of a row that this command wrote, only the first column counts. Other tabs are spaces.
    fn parse(line: &str, variant: Variant) -> Result<Query, Box<dyn Error>> {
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

    fn ask(self, tables: &Tables) -> Result<Answer, TableError> {
        let position = &self.position;
        let mut bar = None;
        let progress = |percent: u8| {
            bar.get_or_insert_with(|| progress_bar("solving")).set_position(percent.into())
        };
        let values = tables.ask(position, progress, |table| {
            let moves = table.moves(position)?;
            let best = moves.iter().map(|&(_, score)| score).max();
            Ok((position.decided_score().or(best).unwrap_or(Score::Loss(0)), moves))
        });
        drop(bar);
        tables
            .take_notices()
            .iter()
            .filter(|notice| matches!(notice, Notice::Fault(_)))
            .for_each(warn);

        let (value, mut moves) = values?;
        moves.sort_by_key(|&(mv, _)| reading_order(position, mv));
        let write =
            |(mv, score)| (MoveText::new(mv, position.spec().geometry, self.letters), score);
        Ok(Answer { value, moves: moves.into_iter().map(write).collect(), sfen: self.sfen })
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

struct Answer {
    sfen: String,
    value: Score,
    moves: Vec<(MoveText, Score)>,
}

impl Answer {
    fn columns(&self) -> String {
        let mut line = format!("{}\t{}\t", self.sfen, self.value);
        for (number, (mv, value)) in self.moves.iter().enumerate() {
            let _ = write!(line, "{}{mv}={value}", if number == 0 { "" } else { " " });
        }
        line
    }

    fn json(&self) -> String {
        let mut answer = describe(self.value, "sfen", &self.sfen);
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
