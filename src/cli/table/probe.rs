use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::{iter, thread};

use crossbeam_channel::Receiver;

use super::answer::Form;
use super::progress::{Progress, forecast};
use super::query::Query;
use super::{Exit, warn};
use crate::cli::choice::{SOLVED_GAMES, VariantFlags};
use crate::engine::tables::{Notice, TableSource, Tables, expect_probes};
use crate::host::{self, NativeHost};
use crate::notation::{LineError, Lines};
use crate::position::Position;
use crate::solver::{Cost, Workers};
use crate::tablebase::{Table, TableError, TableId, ignored_rules};
use crate::types::{Move, Score};
use crate::variant::Variant;

/// At most so many lines are answered together. A line never waits for more to come.
const BATCH: usize = 2048;

/// A thread takes so many lines of a batch at a time.
const SHARE: usize = 32;

const USUAL_ANSWER_BYTES: usize = 160;

type Line = Result<String, LineError>;

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help(SOLVED_GAMES)))]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantFlags,
    /// Write a JSON object on each line, in place of the three columns
    #[arg(long)]
    json: bool,
    /// Add the SFEN that each move leads to
    #[arg(long)]
    successors: bool,
    /// Answer a bad line on stdout, in its turn, and not on stderr
    #[arg(long)]
    errors: bool,
    /// Use this table in place of the cache's
    #[arg(long, value_name = "FILE")]
    tablebase: Option<PathBuf>,
    /// Positions, each an SFEN, a FEN or `startpos`, perhaps with `moves ...` [default: the lines of stdin]
    #[arg(value_name = "SFEN")]
    positions: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Exit {
    let variant = arguments.variant.game()?;
    let tables = open_tables(arguments, variant)?;
    tables.set_urgent(true);
    let ignored = ignored_rules(variant);
    if !ignored.is_empty() && !arguments.json {
        warn(format!("these values ignore {}", ignored.join(" and ")));
    }
    let form = Form::new(arguments.json, arguments.successors, &ignored);
    let reads_stdin = arguments.positions.iter().all(|word| word == "-");
    let lines = read_ahead((!reads_stdin).then(|| join_words(&arguments.positions)))?;
    let (workers, mut numbers, mut exit) =
        (Workers::new(host::for_target(), None), 1_u64.., ExitCode::SUCCESS);
    for first in &lines {
        let waiting = iter::once(first).chain(lines.try_iter()).take(BATCH).zip(&mut numbers);
        let is_comment = |line: &String| reads_stdin && (line.is_empty() || line.starts_with('#'));
        let batch: Vec<_> =
            waiting.filter(|(line, _)| !line.as_ref().is_ok_and(is_comment)).collect();

        let prober =
            Prober { arguments, variant, form: &form, tables: &tables, solving: Mutex::new(()) };
        let shares = workers.map(batch.chunks(SHARE), |share| prober.answer(share));
        tables
            .take_notices()
            .iter()
            .filter(|notice| matches!(notice, Notice::Fault(_)))
            .for_each(warn);

        let mut text = Vec::new();
        for answers in shares? {
            let answers = answers?;
            for (number, cause) in answers.refusals {
                if !arguments.errors {
                    warn(format!(
                        "{} {number}: {cause}",
                        if reads_stdin { "line" } else { "position" }
                    ));
                }
                exit = ExitCode::FAILURE;
            }
            text.extend_from_slice(&answers.text);
        }
        io::stdout().write_all(&text)?;
    }
    if numbers.start == 1 {
        // A script may ask with no input whether a game has a table.
        Cost::of(TableId::of_game(variant)?).check(None)?;
    }
    Ok(exit)
}

/// The given lines, or else those of stdin.
fn read_ahead(given: Option<Vec<String>>) -> io::Result<Receiver<Line>> {
    let (sender, lines) = crossbeam_channel::bounded(BATCH);
    thread::Builder::new().spawn(move || match given {
        Some(given) => given.into_iter().all(|line| sender.send(Ok(line)).is_ok()),
        None => Lines::new(io::stdin().lock()).all(|line| sender.send(line).is_ok()),
    })?;
    Ok(lines)
}

/// What the threads that answer one batch have in common.
struct Prober<'a> {
    arguments: &'a Arguments,
    variant: Variant,
    tables: &'a Tables,
    form: &'a Form,
    /// One table is solved at a time, since each may need all the memory.
    solving: Mutex<()>,
}

#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    /// The number of each bad line, and the cause.
    refusals: Vec<(u64, String)>,
}

impl Prober<'_> {
    fn answer(&self, lines: &[(Line, u64)]) -> Result<Answers, TableError> {
        let (mut answers, mut table) = (Answers::default(), None);
        answers.text.reserve(lines.len() * USUAL_ANSWER_BYTES);
        for (line, number) in lines {
            let cause = match self.parse(line) {
                Ok(query) => match self.moves(&query.position, *number, &mut table) {
                    Ok(moves) => {
                        self.form.write_answer(&query, &moves, &mut answers.text);
                        continue;
                    }
                    Err(
                        error @ (TableError::NotCovered(_)
                        | TableError::Unsolved(_)
                        | TableError::TooLarge { .. }),
                    ) => error.to_string(),
                    Err(error) => return Err(error),
                },
                Err(cause) => cause,
            };
            if self.arguments.errors {
                self.form.write_refusal(*number, &cause, &mut answers.text);
            }
            answers.refusals.push((*number, cause));
        }
        Ok(answers)
    }

    fn parse<'a>(&self, line: &'a Line) -> Result<Query<'a>, String> {
        let line = line.as_deref().map_err(ToString::to_string)?;
        Query::parse(line, self.variant).map_err(|fault| fault.to_string())
    }

    /// The `last` table nearly always serves again, so that the threads seldom meet at a lock.
    fn moves(
        &self,
        position: &Position,
        number: u64,
        last: &mut Option<Arc<Table>>,
    ) -> Result<Vec<(Move, Score)>, TableError> {
        if let Some(Ok(moves)) = last.as_ref().map(|table| table.moves(position)) {
            return Ok(moves);
        }
        let id = TableId::of(position)?;
        let solving = self.solving.lock().unwrap_or_else(PoisonError::into_inner);
        *last = Some(self.tables.obtain(position, show_solving(id))?);
        drop(solving);
        self.tables.ask(position, show_solving(id), |table| {
            expect_probes(table, number);
            table.moves(position)
        })
    }
}

/// Shows the progress if a table has to be solved, and first the cost if that takes long.
fn show_solving(id: TableId) -> impl FnMut(u8) {
    let mut progress = None;
    move |percent| {
        let start = || {
            if !Cost::is_quick(id) {
                warn(forecast(id, None));
            }
            Progress::new("solving")
        };
        progress.get_or_insert_with(start).show(percent);
    }
}

fn open_tables(arguments: &Arguments, variant: Variant) -> Result<Tables, TableError> {
    let id = TableId::of_game(variant)?;
    let tables = Tables::default();
    if let Some(path) = &arguments.tablebase {
        let file = Table::open(&NativeHost::new(), path)?;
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
