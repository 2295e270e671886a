use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{iter, thread};

use crossbeam_channel::Receiver;

use super::query::Query;
use super::{Exit, progress_bar, warn};
use crate::engine::tables::{Notice, TableSource, Tables};
use crate::notation::{LineError, Lines};
use crate::position::Game;
use crate::solver::Crew;
use crate::tablebase::{Table, TableError, TableId};
use crate::variant::Variant;

/// At most so many lines are answered together. A line never waits for more to come.
const BATCH: usize = 512;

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
    let reads_stdin = arguments.positions.iter().all(|word| word == "-");
    let lines = read_ahead((!reads_stdin).then(|| join_words(&arguments.positions)))?;
    let noun = if reads_stdin { "line" } else { "position" };
    let (mut numbers, mut exit) = (1_u64.., ExitCode::SUCCESS);
    for first in &lines {
        let mut queries = Vec::new();
        for (line, number) in
            iter::once(first).chain(lines.try_iter()).take(BATCH).zip(&mut numbers)
        {
            let query = match line {
                Ok(line) if reads_stdin && (line.is_empty() || line.starts_with('#')) => continue,
                Ok(line) => Query::parse(&line, arguments.variant),
                Err(error) => Err(error.into()),
            };
            match query {
                Ok(query) => queries.push(query),
                Err(error) => {
                    warn(format!("{noun} {number}: {error}"));
                    exit = ExitCode::FAILURE;
                }
            }
        }
        io::stdout().write_all(answer(&queries, &tables, arguments.json)?.as_bytes())?;
    }
    Ok(exit)
}

/// The given lines, or else those of stdin.
fn read_ahead(given: Option<Vec<String>>) -> io::Result<Receiver<Result<String, LineError>>> {
    let (sender, lines) = crossbeam_channel::bounded(BATCH);
    thread::Builder::new().spawn(move || match given {
        Some(given) => given.into_iter().all(|line| sender.send(Ok(line)).is_ok()),
        None => Lines::new(io::stdin().lock()).all(|line| sender.send(line).is_ok()),
    })?;
    Ok(lines)
}

/// A line for each query, worked out on all cores.
fn answer(queries: &[Query], tables: &Tables, as_json: bool) -> Result<String, TableError> {
    for query in queries {
        let mut bar = None;
        tables.wait(&query.position, |percent| {
            bar.get_or_insert_with(|| progress_bar("solving")).set_position(percent.into());
        });
    }
    let lines = Crew::new(Crew::all_cores()).map(queries, |query| {
        let answer = tables.ask(&query.position, |_| (), |table| query.answer(table))?;
        Ok(if as_json { answer.json() } else { answer.columns() } + "\n")
    });
    tables.take_notices().iter().filter(|notice| matches!(notice, Notice::Fault(_))).for_each(warn);
    lines.ok_or(TableError::Unfinished)?.into_iter().collect()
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
