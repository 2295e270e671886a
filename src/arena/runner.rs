//! Plays the games of a schedule on several boards at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::SystemTime;

use crossbeam_channel::Sender;
use fastrand::Rng;
use thiserror::Error;

use super::client::{EngineClient, Fault, MatchContext, NoAnswer, StartError};
use super::openings::{Openings, OpeningsError};
use super::referee::{GameEnd, Referee};
use super::results::Played;
use super::schedule::ScheduledGame;
use super::settings::{EngineConfig, Settings};
use crate::notation::Excerpt;
use crate::position::Game;
use crate::tablebase::{Table, TableId};
use crate::types::{ByColor, Color};

/// Why a match cannot go on.
#[derive(Debug, Error)]
pub enum RunError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error("engine {0} was rebuilt during the match")]
    Rebuilt(Excerpt),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// Checks that every engine runs and knows the game, and names those that have no name.
pub fn check_engines(
    engines: &mut [EngineConfig],
    context: MatchContext,
) -> Result<(), StartError> {
    for index in 0..engines.len() {
        let own_name = EngineClient::check(&engines[index], context)?;
        if engines[index].name.is_empty() {
            let stem = if own_name.is_empty() { &engines[index].cmd } else { &own_name };
            let mut name = stem.clone();
            for copy in 2.. {
                if engines.iter().all(|config| config.name != name) {
                    break;
                }
                name = format!("{stem} #{copy}");
            }
            engines[index].name = name;
        }
    }
    Ok(())
}

pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub context: MatchContext<'a>,
    /// Those that hold the openings, if the game has any.
    pub tables: &'a [Arc<Table>],
    pub concurrency: usize,
}

impl Runner<'_> {
    /// Hands each finished game to `finish`, on this thread, until the games run out, the
    /// context's `stop` is set or something fails. Every engine has ended when this returns.
    pub fn run<E: From<RunError>>(
        &self,
        games: impl Iterator<Item = ScheduledGame> + Send,
        mut openings: Openings,
        mut finish: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        // An opening is made by the board that needs it, while that board's clocks stand still.
        let work =
            Mutex::new(games.map(|scheduled| Ok((scheduled, openings.get(scheduled.round)?))));
        let next = || work.lock().unwrap_or_else(PoisonError::into_inner).next();
        let builds: Vec<_> = self.settings.engines.iter().map(build_time).collect();
        let (sender, results) = crossbeam_channel::bounded(self.concurrency);
        thread::scope(|scope| {
            let started = (1..=self.concurrency).try_for_each(|number| {
                let (sender, builds) = (sender.clone(), &builds);
                let serve = move || Worker::new(self, number, builds).serve(next, &sender);
                thread::Builder::new().spawn_scoped(scope, serve).map(drop)
            });
            drop(sender);
            // Games that end after a failure are still kept.
            let outcomes = results.iter().map(|result| finish(result?));
            let outcomes =
                [started.map_err(|error| RunError::from(error).into())].into_iter().chain(outcomes);
            let failures = outcomes
                .filter_map(Result::err)
                .inspect(|_| self.context.stop.store(true, Relaxed));
            failures.reduce(|first, _| first).map_or(Ok(()), Err)
        })
    }
}

fn build_time(config: &EngineConfig) -> Option<SystemTime> {
    config.program()?.metadata().ok()?.modified().ok()
}

/// One game at a time, and the engines that are kept for the next.
struct Worker<'a> {
    runner: &'a Runner<'a>,
    number: usize,
    /// When each engine's program had last changed as the run began.
    builds: &'a [Option<SystemTime>],
    /// By their places in the settings.
    idle: Vec<Option<EngineClient<'a>>>,
}

impl<'a> Worker<'a> {
    fn new(runner: &'a Runner<'a>, number: usize, builds: &'a [Option<SystemTime>]) -> Self {
        Self {
            runner,
            number,
            builds,
            idle: runner.settings.engines.iter().map(|_| None).collect(),
        }
    }

    fn serve(
        mut self,
        next: impl Fn() -> Option<Result<(ScheduledGame, Game), RunError>>,
        results: &Sender<Result<Played, RunError>>,
    ) {
        let stop = self.runner.context.stop;
        while let Some(work) = (!stop.load(Relaxed)).then(&next).flatten() {
            match work.and_then(|(scheduled, opening)| self.play(scheduled, opening)) {
                Ok(Some(played)) => drop(results.send(Ok(played))),
                Err(error) if !stop.swap(true, Relaxed) => drop(results.send(Err(error))),
                Ok(None) | Err(_) => {}
            }
        }
        self.idle.into_iter().flatten().for_each(EngineClient::quit);
    }

    /// `None` if the match was stopped first.
    fn play(
        &mut self,
        scheduled: ScheduledGame,
        opening: Game,
    ) -> Result<Option<Played>, RunError> {
        let (settings, seats) = (self.runner.settings, scheduled.seats);
        let absent = self.idle.iter_mut().enumerate().filter(|(index, _)| !seats.0.contains(index));
        absent.filter_map(|(_, player)| player.take()).for_each(EngineClient::quit);

        let id = TableId::of(opening.position()).ok();
        let table =
            self.runner.tables.iter().find(|table| id.is_some_and(|id| table.id().covers(id)));
        let (mut first, first_fault) = self.seat(seats[Color::First], scheduled.number)?;
        let (mut second, second_fault) = self.seat(seats[Color::Second], scheduled.number)?;
        [&first, &second].into_iter().try_for_each(|player| player.check_opening(&opening))?;
        let mut referee = Referee::new(opening, settings.adjudication, table.map(Arc::as_ref));
        let end = match (first_fault, second_fault) {
            (Some(fault), _) => Some(GameEnd::forfeit(Color::First, fault)),
            (_, Some(fault)) => Some(GameEnd::forfeit(Color::Second, fault)),
            (None, None) => referee.play(&mut ByColor([&mut first, &mut second])),
        };
        let Some(end) = end else { return Ok(None) };
        let names = seats.0.map(|index| settings.engines[index].name.clone());
        let played = referee.into_played(scheduled.number, names, end);

        for (color, player) in Color::ALL.into_iter().zip([first, second]) {
            let is_at_fault = played.result.winner() == Some(!color) && played.reason.is_fault();
            if !is_at_fault {
                self.idle[seats[color]] = player.game_over(color, played.result, played.reason);
            }
        }
        Ok(Some(played))
    }

    /// An engine that broke down between games gets a new process, and no penalty.
    fn seat(
        &mut self,
        index: usize,
        game: u64,
    ) -> Result<(EngineClient<'a>, Option<Fault>), RunError> {
        let mixed = [game, index as u64]
            .into_iter()
            .fold(self.runner.settings.seed, |seed, part| Rng::with_seed(seed).u64(..) ^ part);
        let seed = Rng::with_seed(mixed).u32(1..=i32::MAX as u32);
        if let Some(mut player) = self.idle[index].take()
            && !matches!(player.new_game(game, seed), Err(NoAnswer::Fault(_)))
        {
            return Ok((player, None));
        }
        let config = &self.runner.settings.engines[index];
        if build_time(config) != self.builds[index] {
            return Err(RunError::Rebuilt(Excerpt::new(&config.name)));
        }
        let mut player = EngineClient::start(config, self.runner.context, self.number)?;
        match player.new_game(game, seed) {
            Err(NoAnswer::Fault(fault)) => Ok((player, Some(fault))),
            Ok(()) | Err(NoAnswer::Stopped) => Ok((player, None)),
        }
    }
}
