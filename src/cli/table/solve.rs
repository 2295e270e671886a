use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;

use super::{Exit, progress_bar, warn};
use crate::cli::choice::{SOLVED_GAMES, VariantFlags};
use crate::cli::force::Force;
use crate::engine::tables::Cache;
use crate::host::{self, Host, NativeHost, Work};
use crate::position::{Game, Position};
use crate::solver::{self, WdlCounts, Workers};
use crate::storage::{Output, OutputError};
use crate::tablebase::{Table, TableError, TableId};

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help(SOLVED_GAMES)))]
pub struct Arguments {
    #[command(flatten)]
    variant: VariantFlags,
    /// Start from this SFEN or FEN, which may leave pieces out
    #[arg(long)]
    sfen: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Solve afresh and write the table here, leaving the cache alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Solve nothing, but check or count with this table
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    tablebase: Option<PathBuf>,
    /// Check every entry against its successors with the ordinary move generator
    #[arg(long)]
    verify: bool,
    /// Count the positions that can be reached from the start, as Tanaka did
    #[arg(long)]
    census: bool,
}

pub fn run(arguments: &Arguments) -> Exit {
    let variant = arguments.variant.game()?;
    let given = arguments.sfen.as_deref().map(|sfen| Game::from_sfen(variant, sfen));
    let start = *given.transpose()?.unwrap_or_else(|| Game::new(variant)).position();
    let id = TableId::of(&start)?;

    let output = arguments.out.as_deref().map(|path| claim(arguments, id, path)).transpose()?;
    let out = &mut output.as_ref().map_or_else(|| Box::new(io::stdout()) as _, Output::console);

    let mut exit = ExitCode::SUCCESS;
    let table = match (&arguments.tablebase, &output) {
        (Some(path), _) => Table::open(&NativeHost::new(), path)?,
        (None, Some(output)) => solve_to_file(arguments, id, output)?,
        (None, None) => solve_to_cache(arguments, id, &mut exit)?,
    };
    writeln!(out, "value of the start: {}", table.value(&start)?)?;
    examine(arguments, &table, &start, out)?;
    Ok(exit)
}

fn claim(arguments: &Arguments, id: TableId, path: &Path) -> Result<Output, OutputError> {
    let mut guard = arguments.force.guard().reading(&arguments.variant.variant_file);
    let what = format!("a table of {}", id.variant);
    guard.claim(path, &what, |file| is_table(&file, path, id))?.writable()
}

fn solve_to_file(
    arguments: &Arguments,
    id: TableId,
    output: &Output,
) -> Result<Table, Box<dyn Error>> {
    let started = Instant::now();
    let table = with_workers(arguments, "solving", |workers| solver::solve(id, workers))?;
    output.write(&table.bytes()?)?;
    report_time(&mut output.console(), id, started)?;
    report_file(&mut output.console(), &table, output.path())?;
    Ok(table)
}

/// To solve again is the way to mend a damaged table.
fn is_table(file: &File, path: &Path, id: TableId) -> bool {
    match Table::open(&NativeHost::new(), path) {
        Ok(table) => table.id().variant == id.variant,
        // A short word can pass for the start of a table.
        Err(TableError::Truncated(_)) => file.metadata().is_ok_and(|it| it.len() > 16),
        Err(error) => matches!(error, TableError::Damaged(_)),
    }
}

/// A table that cannot be saved is a failure, but can still be verified.
fn solve_to_cache(
    arguments: &Arguments,
    id: TableId,
    exit: &mut ExitCode,
) -> Result<Table, Box<dyn Error>> {
    let (cache, out) = (Cache::new(host::for_target()), &mut io::stdout());
    if let Ok(Some(table)) =
        cache.open(id).inspect_err(|error| warn(format!("{error}; solving {id} again")))
    {
        writeln!(out, "{id} is solved already")?;
        report_file(out, &table, table.path())?;
        return Ok(table);
    }
    let (started, mut unsaved) = (Instant::now(), None);
    let build = |workers: &Workers| cache.build(id, workers, |error| unsaved = Some(error));
    let table = with_workers(arguments, "solving", build)?;
    report_time(out, id, started)?;
    match unsaved {
        None => report_file(out, &table, table.path())?,
        Some(error) => {
            warn(error);
            *exit = ExitCode::FAILURE;
        }
    }
    Ok(table)
}

fn report_time(out: &mut dyn Write, id: TableId, started: Instant) -> io::Result<()> {
    writeln!(out, "{id} was solved in {:.2} s", started.elapsed().as_secs_f64())
}

fn report_file(out: &mut dyn Write, table: &Table, path: &Path) -> io::Result<()> {
    writeln!(out, "table: {} ({} bytes)", path.display(), table.size())
}

fn examine(
    arguments: &Arguments,
    table: &Table,
    start: &Position,
    out: &mut dyn Write,
) -> Result<(), Box<dyn Error>> {
    if arguments.verify {
        let wdl = with_workers(arguments, "verifying", |workers| solver::verify(table, workers))?;
        writeln!(out, "verified: all {} entries agree with their successors", wdl.total())?;
        let WdlCounts { longest_win, longest_loss, .. } = wdl;
        writeln!(out, "longest win: {longest_win}\nlongest loss: {longest_loss}")?;
    }
    if arguments.census {
        let census = with_workers(arguments, "counting", |workers| solver::census(start, workers))?;
        let (reachable, open) = (census.reachable, census.open());
        writeln!(out, "reachable: {reachable}\nnot terminal: {}", open.total())?;
        writeln!(out, "won: {}\ndrawn: {}\nlost: {}", open.won, open.drawn, open.lost)?;
    }
    Ok(())
}

/// Does some work with new workers, whose progress a bar shows.
fn with_workers<T>(
    arguments: &Arguments,
    task: &'static str,
    work: impl FnOnce(&Workers) -> T,
) -> T {
    const REDRAW: Duration = Duration::from_millis(50);
    let workers = Workers::new(host::for_target(), arguments.threads.map(NonZeroUsize::get));
    let (working, has_ended) = crossbeam_channel::bounded::<()>(0);
    let show_progress = || {
        let bar = progress_bar(task);
        while has_ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
            bar.set_position(workers.percent().into());
        }
    };
    let (mut task, mut result) = (Some((work, working)), None);
    NativeHost::new().scope(&mut std::iter::once(Box::new(show_progress) as Work), &mut || {
        result = task.take().map(|(work, _working)| work(&workers));
    });
    result.expect("a host calls the lead")
}
