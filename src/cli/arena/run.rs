//! `raion match`: from the arguments to the final standings.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::arguments::Arguments;
use super::error::CommandError;
use super::game::MatchGame;
use super::openings::load_tables;
use super::progress::Progress;
use super::signals::Signals;
use crate::arena::{
    Checksums, EngineConfig, Header, MatchContext, Openings, OpeningsError, OpeningsId, Protocol,
    Runner, Schedule, ScheduledGame, Settings, Standings, Transcript, Writer, check_engines,
    opening_files, report, stored_settings,
};
use crate::cli::Exit;
use crate::position::Game;
use crate::storage::Output;
use crate::tablebase::Table;
use crate::variant::Variant;

pub fn run(arguments: &Arguments) -> Exit {
    let game = MatchGame::new(&arguments.variant, arguments.out.as_deref())?;
    let (variant, mut engines) = (game.variant, arguments.engines()?);
    let (adjudication, sprt) = (arguments.adjudication()?, arguments.sprt()?);
    let [results, log] = claim_outputs(arguments, variant, &engines)?;
    let given_openings = given_openings(arguments, variant)?;
    let transcript = log.as_ref().map(Transcript::append_to).transpose()?.unwrap_or_default();
    let signals = Signals::register()?;
    let variant_path = game.path.as_deref();
    let context =
        MatchContext { variant, variant_path, transcript: &transcript, stop: &signals.stop };
    let checksums = engines.iter().map(Checksums::of).collect();
    check_engines(&mut engines, context)?;

    let tables = signals.unguarded(|| match &given_openings {
        Some(openings) => load_tables(openings.known()),
        None => load_tables([Game::new(variant)]),
    })?;
    if adjudication.table && tables.is_empty() {
        return Err(CommandError::NoTable(variant).into());
    }
    let generate = || generated_openings(arguments, variant, tables.first());
    let openings = given_openings.map_or_else(generate, Ok)?;
    if engines.iter().any(|engine| engine.proto == Protocol::Usi) && !openings.suit_usi() {
        return Err(CommandError::ChecksInUsi.into());
    }
    let (tournament, seed) = (arguments.tournament, arguments.seed);
    let settings = Settings {
        variant,
        engines,
        tournament,
        seed,
        openings: openings.id().clone(),
        adjudication,
        sprt,
    };
    let header = Header::new(settings, arguments.shard, checksums);
    let concurrency = arguments.concurrency.into();
    let runner = Runner { settings: &header.settings, context, tables: &tables, concurrency };

    let standings = play(arguments, results.as_ref(), &header, &runner, openings)?;
    let mut console = results.as_ref().map_or_else(|| Box::new(io::stdout()) as _, Output::console);
    let printed = console.write_all(report::to_text(&standings).as_bytes());
    let interrupted = signals.conclude(arguments.out.is_some());
    Ok(interrupted.map_or(printed.map(|()| ExitCode::SUCCESS), Ok)?)
}

/// Plays the games that the results file lacks.
fn play(
    arguments: &Arguments,
    results: Option<&Output>,
    header: &Header,
    runner: &Runner,
    mut openings: Openings,
) -> Result<Standings, Box<dyn Error>> {
    let mut standings = Standings::new(runner.settings);
    let schedule = Schedule::new(runner.settings.pairings());
    let resume = |output| {
        Writer::resume(output, header, |played| {
            openings.note_played(schedule.game(played.game).round, played.whole_opening());
            standings.add(&played);
        })
    };
    let mut writer = results.map(resume).transpose()?;

    // A shard sees too little to decide a test; `report` does that.
    let is_decided = |standings: &Standings| {
        arguments.shard.is_whole()
            && standings.sprt_state().is_some_and(|test| test.accepted.is_some())
    };
    if is_decided(&standings) {
        return Ok(standings);
    }
    let done: HashSet<_> = standings.numbers().collect();
    let is_open = |scheduled: &ScheduledGame| !done.contains(&scheduled.number);
    let games = || schedule.games(arguments.games(), arguments.shard).filter(is_open);
    let mut progress = Progress::new(&standings, games().count() as u64);
    if writer.is_none() {
        progress.say("the games will not be kept: --out names a file for them");
    }
    runner.run(games(), openings, |played| -> Result<(), Box<dyn Error>> {
        if !is_decided(&standings) {
            writer.as_mut().map_or(Ok(()), |writer| writer.append(&played))?;
            standings.add(&played);
            progress.show(&played, &standings);
            runner.context.stop.fetch_or(is_decided(&standings), Relaxed);
        }
        Ok(())
    })?;
    Ok(standings)
}

fn given_openings(
    arguments: &Arguments,
    variant: Variant,
) -> Result<Option<Openings>, Box<dyn Error>> {
    let Some(path) = &arguments.openings else { return Ok(None) };
    if path == Path::new("startpos") {
        return Ok(Some(Openings::startpos(variant)));
    }
    let openings = Openings::read(path, variant, arguments.plies)?;
    let supply = 2 * openings.known().count();
    if supply < arguments.games() as usize {
        log::warn!("the openings will repeat after {supply} games of each pairing");
    }
    Ok(Some(openings))
}

/// A match that began without the table, or with another version, keeps the openings that it had.
fn generated_openings(
    arguments: &Arguments,
    variant: Variant,
    table: Option<&Arc<Table>>,
) -> Result<Openings, OpeningsError> {
    let generate = |table| Openings::generate(variant, arguments.seed, table);
    let openings = generate(table.cloned())?;
    let stored = arguments.out.as_deref().and_then(stored_settings);
    let is_other = |id: &_| matches!(id, OpeningsId::Generated { .. }) && id != openings.id();
    let Some(begun) = stored.map(|stored| stored.openings).filter(is_other) else {
        return Ok(openings);
    };
    let level = table.and_then(|_| generate(None).ok()).filter(|level| *level.id() == begun);
    Ok(level.unwrap_or_else(|| openings.inheriting(begun)))
}

/// The results file and the log.
fn claim_outputs(
    arguments: &Arguments,
    variant: Variant,
    engines: &[EngineConfig],
) -> Result<[Option<Output>; 2], Box<dyn Error>> {
    let openings = arguments.openings.iter().filter(|&path| path != Path::new("startpos"));
    let openings = openings.flat_map(|path| opening_files(path).unwrap_or_default());
    let guard = arguments.force.guard().reading(&arguments.variant.variant_file).reading(openings);
    let mut guard = guard.reading(engines.iter().flat_map(EngineConfig::paths));
    let results = arguments.out.as_deref().map(|path| Writer::claim(&mut guard, path, variant));
    let log = arguments.log.as_deref().map(|path| Transcript::claim(&mut guard, path));
    Ok([results.transpose()?, log.transpose()?])
}
