//! `raion match`: from the arguments to the final standings.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::arguments::Arguments;
use super::game::MatchGame;
use super::openings::load_tables;
use super::progress::Progress;
use super::write_to;
use crate::arena::{
    Checksums, Fixture, Header, Host, Openings, Protocol, Runner, Schedule, Settings, Standings,
    Transcript, Writer, audition, report,
};
use crate::cli::Exit;
use crate::position::Game;
use crate::variant::Variant;

pub fn run(arguments: &Arguments) -> Exit {
    let game = MatchGame::new(&arguments.variant, arguments.out.as_deref())?;
    let (variant, mut engines) = (game.variant, arguments.entrants()?);
    let (adjudication, sprt) = (arguments.adjudication(variant)?, arguments.sprt()?);
    let given_openings = given_openings(arguments, variant)?;
    let (transcript, signals) = (open_log(arguments)?, Signals::register()?);
    let variant_path = game.path.as_deref();
    let host = Host { variant, variant_path, transcript: &transcript, stop: &signals.stop };
    let checksums = engines.iter().map(Checksums::of).collect();
    audition(&mut engines, host)?;

    let tables = signals.unguarded(|| match &given_openings {
        Some(openings) => load_tables(openings.known()),
        None => load_tables([Game::new(variant)]),
    })?;
    let generate = || Openings::generate(variant, arguments.seed, tables.first().cloned());
    let openings = given_openings.map_or_else(generate, Ok)?;
    if engines.iter().any(|engine| engine.proto == Protocol::Usi) && !openings.suit_usi() {
        let advice = "give proto=uci, or openings as `startpos moves ...`";
        return Err(format!("USI cannot say how many checks are left: {advice}").into());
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
    let runner = Runner { settings: &header.settings, host, tables: &tables, concurrency };

    let standings = play(arguments, &header, &runner, openings)?;
    let printed = io::stdout().write_all(report::to_text(&standings).as_bytes());
    let Some(status) = signals.exit_status() else {
        return Ok(printed.map(|()| ExitCode::SUCCESS)?);
    };
    let advice = if arguments.out.is_some() { "; the same command goes on from here" } else { "" };
    let _ = writeln!(io::stderr(), "raion: interrupted{advice}");
    Ok(status)
}

/// Plays the games that the results file lacks.
fn play(
    arguments: &Arguments,
    header: &Header,
    runner: &Runner,
    openings: Openings,
) -> Result<Standings, Box<dyn Error>> {
    let mut standings = Standings::new(runner.settings);
    let resume = |path| Writer::resume(path, header, |played| _ = standings.add(&played));
    let mut writer = arguments.out.as_deref().map(resume).transpose()?;

    // A shard sees too little to decide a test; `report` does that.
    let is_decided = |standings: &Standings| {
        arguments.shard.is_whole()
            && standings.sprt_state().is_some_and(|test| test.accepted.is_some())
    };
    if is_decided(&standings) {
        return Ok(standings);
    }
    let (schedule, done) =
        (Schedule::new(runner.settings.pairings()), standings.numbers().collect::<HashSet<_>>());
    let is_open = |fixture: &Fixture| !done.contains(&fixture.number);
    let fixtures = || schedule.fixtures(arguments.games(), arguments.shard).filter(is_open);
    let mut progress = Progress::new(&standings, fixtures().count() as u64);
    if writer.is_none() {
        progress.say("the games will not be kept: --out names a file for them");
    }
    runner.run(fixtures(), openings, |played| -> Result<(), Box<dyn Error>> {
        if !is_decided(&standings) {
            writer.as_mut().map_or(Ok(()), |writer| writer.append(&played))?;
            standings.add(&played);
            progress.show(&played, &standings);
            runner.host.stop.fetch_or(is_decided(&standings), Relaxed);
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
    let openings = Openings::read(path, variant)?;
    let supply = 2 * openings.known().count();
    if supply < arguments.games() as usize {
        log::warn!("the openings will repeat after {supply} games of each pairing");
    }
    Ok(Some(openings))
}

fn open_log(arguments: &Arguments) -> Result<Transcript, Box<dyn Error>> {
    match &arguments.log {
        None => Ok(Transcript::default()),
        log if *log == arguments.out => Err("--log and --out name the same file".into()),
        Some(path) => write_to(path, Transcript::append_to),
    }
}

/// Turns Ctrl-C and SIGTERM into an orderly stop, which leaves no engine running.
#[derive(Default)]
struct Signals {
    stop: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
    are_fatal: Arc<AtomicBool>,
}

impl Signals {
    fn register() -> io::Result<Self> {
        let signals = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, signals.are_fatal.clone())?;
            flag::register_usize(signal, signals.received.clone(), signal as usize)?;
            flag::register(signal, signals.stop.clone())?;
        }
        Ok(signals)
    }

    /// For long work that cannot be stopped, while no engine runs.
    fn unguarded<T>(&self, work: impl FnOnce() -> T) -> T {
        self.are_fatal.store(true, Relaxed);
        let result = work();
        self.are_fatal.store(false, Relaxed);
        result
    }

    /// What a shell reports of a process that the signal has ended.
    fn exit_status(&self) -> Option<ExitCode> {
        let signal = self.received.load(Relaxed);
        (signal != 0).then(|| ExitCode::from(128 + signal as u8))
    }
}
