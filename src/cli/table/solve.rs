use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use super::progress::forecast;
use super::{Exit, cache, warn, with_workers};
use crate::cli::choice::{SOLVED_GAMES, VariantFlags};
use crate::cli::force::Force;
use crate::engine::tables::Cache;
use crate::host::{self, Host, NativeHost};
use crate::position::Position;
use crate::solver::{self, Bytes, Cost, WdlCounts, Workers};
use crate::storage::{self, Output, OutputError};
use crate::tablebase::{Table, TableError, TableId, ignored_rules};

/// The flags that mean nothing beside `--list` or `--clear`.
const SOLVING: [&str; 8] =
    ["sfen", "threads", "out", "force", "tablebase", "verify", "census", "dry_run"];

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
    /// Say what solving would cost, or why it cannot be done, and solve nothing
    #[arg(long, conflicts_with_all = ["tablebase", "verify", "census"])]
    dry_run: bool,
    /// Solve afresh and write the table here, leaving the cache alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Check the whole of this table, and use it in place of the cache's
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    tablebase: Option<PathBuf>,
    /// Check every entry against its successors with the ordinary move generator
    #[arg(long)]
    verify: bool,
    /// Count the positions that can be reached from the start, as Tanaka did
    #[arg(long)]
    census: bool,
    /// List the cache's tables: all, or those of the game that is given
    #[arg(long, conflicts_with_all = SOLVING)]
    list: bool,
    /// Remove the cache's tables: all, or those of the game that is given
    #[arg(long, conflicts_with_all = SOLVING, conflicts_with = "list")]
    clear: bool,
}

impl Arguments {
    fn threads(&self) -> Option<usize> {
        self.threads.map(NonZeroUsize::get)
    }
}

pub fn run(arguments: &Arguments) -> Exit {
    let flags = &arguments.variant;
    if arguments.list || arguments.clear {
        let is_given = flags.variant.is_some() || flags.variant_file.is_some();
        let game = is_given.then(|| flags.game()).transpose()?;
        return if arguments.list { cache::list(game) } else { cache::clear(game) };
    }
    let start = flags.position(arguments.sfen.as_deref())?;
    let id = TableId::of(&start)?;

    let output = arguments.out.as_deref().map(|path| claim(arguments, id, path)).transpose()?;
    let out = &mut output.as_ref().map_or_else(|| Box::new(io::stdout()) as _, Output::console);

    let mut exit = ExitCode::SUCCESS;
    let table = match (&arguments.tablebase, &output) {
        (Some(path), _) => Some(open_checked(path, id)?),
        (None, Some(output)) => solve_to_file(arguments, id, output)?,
        (None, None) => solve_to_cache(arguments, id, &mut exit)?,
    };
    let ignored = ignored_rules(start.variant());
    if !ignored.is_empty() {
        writeln!(out, "ignored rules: {}", ignored.join(", "))?;
    }
    if let Some(table) = table {
        examine(arguments, &table, &start, out)?;
    }
    Ok(exit)
}

fn open_checked(path: &Path, id: TableId) -> Result<Table, TableError> {
    let table = Table::open(&NativeHost::new(), path)?;
    table.expect(id)?;
    table.check_if_large()?;
    Ok(table)
}

fn claim(arguments: &Arguments, id: TableId, path: &Path) -> Result<Output, OutputError> {
    let mut guard = arguments.force.guard().reading(&arguments.variant.variant_file);
    let what = format!("a table of {}", id.variant);
    guard.claim(path, &what, |file| is_table(&file, path, id))?.writable()
}

/// To solve again is the way to mend a damaged table.
fn is_table(file: &File, path: &Path, id: TableId) -> bool {
    match Table::open(&NativeHost::new(), path) {
        Ok(table) => table.id().is_of(id.variant),
        // A short word can pass for the start of a table.
        Err(TableError::Truncated(_)) => file.metadata().is_ok_and(|it| it.len() > 16),
        Err(error) => matches!(error, TableError::Damaged(_)),
    }
}

/// `None` in a dry run.
fn solve_to_file(
    arguments: &Arguments,
    id: TableId,
    output: &Output,
) -> Result<Option<Table>, Box<dyn Error>> {
    Cost::of(id).check(NativeHost::new().free_memory())?;
    if !output.is_stream() && !Cost::is_quick(id) {
        check_room(id, output.path())?;
    }
    tell_cost(arguments, id, &mut output.console())?;
    if arguments.dry_run {
        return Ok(None);
    }
    let started = Instant::now();
    let table = with_workers(arguments.threads(), "solving", |workers| solver::solve(id, workers))?;
    output.write(&table.bytes()?)?;
    report_time(&mut output.console(), id, started)?;
    report_file(&mut output.console(), &table, output.path())?;
    Ok(Some(table))
}

/// `None` in a dry run. A quick table that cannot be saved is a failure, but can still be verified.
fn solve_to_cache(
    arguments: &Arguments,
    id: TableId,
    exit: &mut ExitCode,
) -> Result<Option<Table>, Box<dyn Error>> {
    storage::cache_limit()?;
    let (cache, out) = (Cache::new(host::for_target()), &mut io::stdout());
    let cached = cache.open_checked(id);
    if let Ok(Some(table)) = cached.inspect_err(|it| warn(format!("{it}; solving {id} again"))) {
        writeln!(out, "{id} is solved already")?;
        report_file(out, &table, table.path())?;
        return Ok((!arguments.dry_run).then_some(table));
    }
    cache.check_memory(id)?;
    if !Cost::is_quick(id) {
        check_room(id, &cache.path(id)?)?;
    }
    tell_cost(arguments, id, out)?;
    if arguments.dry_run {
        return Ok(None);
    }
    let (started, mut unsaved) = (Instant::now(), None);
    let build = |workers: &Workers| cache.build(id, workers, |error| unsaved = Some(error));
    let table = with_workers(arguments.threads(), "solving", build)?;
    report_time(out, id, started)?;
    match unsaved {
        None => report_file(out, &table, table.path())?,
        Some(error) => {
            warn(error);
            *exit = ExitCode::FAILURE;
        }
    }
    Ok(Some(table))
}

fn check_room(id: TableId, path: &Path) -> Result<(), String> {
    let size = Cost::of(id).file;
    storage::check_room(path, size as u64)
        .map_err(|error| format!("cannot write about {} to {path:?}: {error}", Bytes(size)))
}

/// On stderr, unless it is all that was asked for.
fn tell_cost(arguments: &Arguments, id: TableId, out: &mut dyn Write) -> io::Result<()> {
    let forecast = forecast(id, arguments.threads());
    if arguments.dry_run {
        return writeln!(out, "{forecast}");
    }
    warn(forecast);
    Ok(())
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
    // Verifying prints a line of this name too.
    if let Some(plies) = table.longest_win().filter(|_| !arguments.verify) {
        writeln!(out, "longest win: {plies}")?;
    }
    writeln!(out, "value of the start: {}", table.value(start)?)?;
    let threads = arguments.threads();
    if arguments.verify {
        let wdl = with_workers(threads, "verifying", |workers| solver::verify(table, workers))?;
        writeln!(out, "verified: all {} entries agree with their successors", wdl.total())?;
        let WdlCounts { longest_win, longest_loss, .. } = wdl;
        writeln!(out, "longest win: {longest_win}\nlongest loss: {longest_loss}")?;
    }
    if arguments.census {
        let census = with_workers(threads, "counting", |workers| solver::census(start, workers))?;
        let (reachable, mut open) = (census.reachable, census.open());
        open.drawn += census.drawn_stalemates;
        writeln!(out, "reachable: {reachable}\nnot terminal: {}", open.total())?;
        writeln!(out, "won: {}\ndrawn: {}\nlost: {}", open.won, open.drawn, open.lost)?;
    }
    Ok(())
}
