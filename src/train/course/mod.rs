//! A course teaches Raion one game, in rounds. Each plays games with the best network so far,
//! fits a few new ones, and tests the most promising of them against that best.

mod directory;
mod names;
mod plan;
mod round;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use directory::holds_course_in;
pub use names::is_kept_by_course;
pub use round::Round;

use self::directory::Directory;
use self::names::Name;
use self::plan::Plan;
use super::archive::{self, Archive, GameSpec, MixedRules};
use super::seed::mix;
use super::self_play::{play_games, play_match};
use super::{DEFAULT_LAMBDA, Hyperparameters, Labelling, Samples, TrainError, Trainer};
use crate::eval::Networks;
use crate::eval::network::{Fingerprint, LANES, Network};
use crate::storage::{Guard, Output};
use crate::variant::Variant;

const FRESH_EPOCHS: u32 = 10;
const FRESH_RATE: f32 = 0.004;
const REFINING_EPOCHS: u32 = 4;

/// The rate for a trained network, at so many positions. It grows as their root.
const REFINING_RATE: (f32, f32) = (0.000_05, 400_000.0);

/// The fits and the test may take this much longer than in the round before.
const CLOSING_MARGIN: f32 = 1.5;

/// When time runs out, a round may close with one in so many of its games.
const SHORTEST_ROUND: u64 = 4;

pub struct CourseOptions {
    pub variant: Variant,
    pub directory: PathBuf,
    /// `None` for the derived evaluation.
    pub start: Option<Network>,
    /// Whether the user has named `start`, so that a course from another is a mistake.
    pub is_start_binding: bool,
    /// These overrule the [`Plan`].
    pub nodes: Option<u64>,
    pub width: Option<usize>,
    pub seed: u64,
}

/// What a round is busy with.
pub enum Event {
    Playing { games: u64, planned: u64 },
    Fitting,
    Testing,
}

pub struct Course {
    options: CourseOptions,
    directory: Directory,
}

/// A network that a round has fitted.
struct Candidate {
    network: Network,
    loss: f64,
    decay: f32,
    is_refined: bool,
}

impl Course {
    pub fn open(guard: Guard, options: CourseOptions) -> Result<Self, TrainError> {
        let CourseOptions { variant, directory, start, is_start_binding, .. } = &options;
        let directory =
            Directory::open(guard, directory, *variant, start.as_ref(), *is_start_binding)?;
        Ok(Self { options, directory })
    }

    pub fn rounds(&self) -> &[Round] {
        self.directory.rounds()
    }

    /// The file of the best network, once a round has kept one.
    pub fn best(&self) -> Option<PathBuf> {
        self.rounds().iter().any(|round| round.is_kept).then(|| self.directory.file(Name::Best))
    }

    /// `None` if the deadline comes first. The games so far then wait for the next time.
    pub fn run_round(
        &mut self,
        deadline: Option<Instant>,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Option<Round>, TrainError> {
        let (variant, number) = (self.options.variant, self.rounds().len() + 1);
        let nodes = self.options.nodes.unwrap_or_else(|| Plan(self.rounds()).nodes());
        let seed = mix(&[self.options.seed, number as u64]) >> 32;
        let best = self.directory.best()?;
        let best_width = best.as_ref().map_or(LANES, Network::width);
        let network = best.as_ref().map_or(0, Network::checksum);
        let best = best.map(Networks::with).unwrap_or_default();

        // 1. Play.
        let spec = GameSpec { variant, network, nodes, seed, number: 0 };
        let Some((files, games)) = self.play(&best, spec, deadline, on_event)? else {
            return Ok(None);
        };

        // 2. Fit.
        on_event(Event::Fitting);
        let (closing, plan) = (Instant::now(), Plan(self.rounds()));
        let paths = self.paths(files.iter().chain(plan.window(games).flat_map(|it| &it.files)));
        let labelling = Labelling { lambda: DEFAULT_LAMBDA, teacher: None };
        let samples = Samples::read(&paths, labelling, None, &self.directory.file(Name::Journal))?;
        let mut checkpoints = Vec::new();
        let Candidate { network, loss, decay, is_refined } =
            self.fit(&samples, best_width, seed, &mut checkpoints)?;

        // 3. Test, on other openings.
        on_event(Event::Testing);
        let (width, challenger) = (network.width(), Networks::with(network.clone()));
        let players = [(&challenger, width), (&best, best_width)];
        let players = players.map(|(networks, width)| (networks, plan::nodes_at(width, nodes)));
        let pairs = play_match(variant, players, !seed, plan::pairs(games));

        // 4. Keep the better.
        let round = Round {
            files,
            games,
            nodes,
            positions: samples.training.positions(),
            decay,
            is_refined,
            width,
            loss,
            pairs,
            is_kept: 2 * pairs[4] + pairs[3] > 2 * pairs[0] + pairs[1],
            closing_seconds: closing.elapsed().as_secs_f32(),
        };
        self.directory.record(round.clone(), &network)?;
        checkpoints.iter().for_each(Output::remove);
        Ok(Some(round))
    }

    /// Plays the games that the round lacks, numbering them after `spec`. Returns the names of
    /// its files and the number of its games, if there is time to close it.
    fn play(
        &self,
        networks: &Networks,
        spec: GameSpec,
        deadline: Option<Instant>,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Option<(Vec<String>, u64)>, TrainError> {
        let output = self.directory.claim(Name::Games(self.rounds().len() + 1))?;
        let mut archive = Archive::resume(&output, spec.variant, |_| ())?;
        let files = self.directory.new_files()?;
        let (found, mut games) = self.find_games(&files)?;
        let planned = Plan(self.rounds()).games();

        let last_closing = self.rounds().last().map_or(0.0, |round| round.closing_seconds);
        let closing =
            Duration::try_from_secs_f32(CLOSING_MARGIN * last_closing).unwrap_or_default();
        let left =
            || deadline.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now()));
        let fewest = if left() > closing { planned / SHORTEST_ROUND } else { planned };
        let (began, mut started) = (Instant::now(), games);
        let wants_more = |_: &GameSpec| {
            started += 1;
            // The last round takes the time that would be too little for another.
            let is_last = left() < 2 * closing + began.elapsed() / 2;
            match started <= fewest {
                true => !left().is_zero(),
                false => left() > closing && (started <= planned || is_last),
            }
        };
        let specs = (1..).map(|number| GameSpec { number, ..spec });
        let mut specs = specs.filter(|spec| !found.contains(&spec.key())).take_while(wants_more);
        play_games(networks, &mut specs, &mut archive, &mut |_| {
            games += 1;
            on_event(Event::Playing { games, planned });
        })?;
        let is_ready = games >= planned || games >= fewest && left() > closing / 2;
        Ok(is_ready.then_some((files, games)))
    }

    /// The keys of the games in `files`, and how many of them no earlier round holds. Shards may
    /// have put files there too, so their rules are checked.
    fn find_games(&self, files: &[String]) -> Result<(HashSet<u64>, u64), TrainError> {
        let (variant, mut found, mut variants) =
            (self.options.variant, HashSet::new(), HashSet::new());
        for path in self.paths(files) {
            archive::read(&path, |game| {
                variants.insert(game.spec.variant);
                found.insert(game.spec.key());
            })?;
        }
        let rules = Fingerprint::of(variant);
        if let Some(other) = variants.into_iter().find(|&it| Fingerprint::of(it) != rules) {
            return Err(MixedRules(other, variant).into());
        }
        let mut new = found.clone();
        for path in self.paths(self.rounds().iter().rev().flat_map(|round| &round.files)) {
            if !new.is_empty() {
                archive::read(&path, |game| _ = new.remove(&game.spec.key()))?;
            }
        }
        Ok((found, new.len() as u64))
    }

    /// Old games may have been deleted to make room.
    fn paths<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Vec<PathBuf> {
        let paths = names.into_iter().map(|name| self.directory.file(name));
        paths.filter(|path| path.exists()).collect()
    }

    /// Of a few fits, that with the least loss on the held-out games, but with the decay that was
    /// best from nothing. None starts from a network that has seen these games.
    fn fit(
        &self,
        samples: &Samples,
        best_width: usize,
        seed: u64,
        checkpoints: &mut Vec<Output>,
    ) -> Result<Candidate, TrainError> {
        let mut fit = |start: &Network,
                       parameters: Hyperparameters|
         -> Result<Candidate, TrainError> {
            checkpoints.push(self.directory.claim(Name::Checkpoint(checkpoints.len()))?);
            let mut trainer = Trainer::new(samples, start, parameters, checkpoints.last())?;
            while trainer.next_epoch().is_some() {
                trainer.run_epoch(|| ())?;
            }
            let (network, loss) = (trainer.network(), trainer.held_out_loss()?);
            Ok(Candidate { network, loss, decay: parameters.decay, is_refined: start.is_trained() })
        };
        let better = |one: Candidate, other: Candidate| {
            let cost = |it: &Candidate| plan::cost(it.network.width(), it.loss);
            if cost(&other) < cost(&one) { other } else { one }
        };
        let (material, positions) =
            (Network::material(samples.variant), samples.training.positions());
        let ([decay, rival], width) =
            (Plan(self.rounds()).decays(), self.options.width.unwrap_or(best_width));
        let fresh = Hyperparameters { width, epochs: FRESH_EPOCHS, rate: FRESH_RATE, decay, seed };
        let mut best = better(
            fit(&material, fresh)?,
            fit(&material, Hyperparameters { decay: rival, ..fresh })?,
        );

        let fresh = Hyperparameters { decay: best.decay, ..fresh };
        if let Some(width) = plan::wider(width, positions).filter(|_| self.options.width.is_none())
        {
            best = better(best, fit(&material, Hyperparameters { width, ..fresh })?);
        }
        let fits = |it: &Network| it.features() == samples.features && it.width() <= width;
        if let Some(start) = self.directory.start()?.filter(|it| it.is_trained() && fits(it)) {
            let rate = REFINING_RATE.0 * (positions as f32 / REFINING_RATE.1).sqrt();
            let parameters =
                Hyperparameters { epochs: REFINING_EPOCHS, rate: rate.min(FRESH_RATE), ..fresh };
            best = better(best, fit(&start, parameters)?);
        }
        Ok(best)
    }
}
