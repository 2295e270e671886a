//! `raion tune`: finds margins for the search by playing Raion against itself.

use std::env;
use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;

use clap::value_parser;

use super::error::CommandError;
use super::game::MatchGame;
use super::signals::Signals;
use super::tune_file::Run;
use crate::arena::{
    Adjudication, Checksums, EngineConfig, MatchContext, Openings, Runner, Schedule, Settings,
    Shard, Spsa, Tournament, Transcript,
};
use crate::cli::choice::VariantFlags;
use crate::cli::force::Force;
use crate::cli::{Exit, bar};
use crate::engine::{MARGINS, TABLEBASE};
use crate::search::{Margin, Margins, Overrides};
use crate::types::Color;

#[derive(clap::Args)]
pub struct Arguments {
    /// The margins to tune, each with `=START` if that is not the game's own value
    #[arg(value_name = "MARGIN", required_unless_present = "list")]
    margins: Vec<String>,
    /// Print each margin with the game's value and its range
    #[arg(long, conflicts_with_all = ["margins", "each", "out"])]
    list: bool,
    #[command(flatten)]
    variant: VariantFlags,
    /// Settings for both engines, as in a match, such as nodes=20000 or tc=2+0.02
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., required_unless_present = "list")]
    each: Vec<String>,
    /// How often the margins are moved
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    steps: u32,
    /// The pairs of games in each step
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=1024))]
    pairs: u16,
    /// The share of a perturbation by which each net win moves a margin, at the end of the run
    #[arg(long, value_name = "X", default_value_t = 0.005, value_parser = parse_rate)]
    rate: f64,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Fixes the perturbations and the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Keep the run in this file, and go on from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

fn parse_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| *rate > 0.0 && *rate <= 1.0)
        .ok_or("give a number above 0, up to 1")
}

impl Arguments {
    pub fn run(self) -> Exit {
        let game = MatchGame::new(&self.variant, None)?;
        let twin = game.variant.twin();
        let (margins, is_tunable) = (*Margins::of(twin), Margins::are_tunable(twin));
        if !is_tunable {
            return Err(CommandError::NotTunable(game.variant).into());
        }
        if self.list {
            for margin @ Margin { name, range, .. } in Margin::ALL {
                writeln!(
                    io::stdout(),
                    "{name:26}{:>6}   {} to {}",
                    margin.of(margins),
                    range.start(),
                    range.end()
                )?;
            }
            return Ok(ExitCode::SUCCESS);
        }
        let with_start = |word: &String| match word.contains('=') {
            true => Ok(word.clone()),
            false => Margin::named(word).map(|margin| format!("{word}={}", margin.of(margins))),
        };
        let start: Overrides = self
            .margins
            .iter()
            .map(with_start)
            .collect::<Result<Vec<_>, _>>()?
            .join(",")
            .parse()?;
        let engine = self.engine("tuned")?;
        let mut run = self.fresh_run(&game, &engine, &start)?;
        let guard = self.force.guard().reading(&self.variant.variant_file).reading(engine.paths());
        let resume = |path| run.resume(&guard, path, &self.margins);
        let journal = self.out.as_deref().map(resume).transpose()?;

        let signals = Signals::register()?;
        let progress = bar(self.steps.into(), "{wide_bar} {pos}/{len} steps, {eta} left");
        while run.spsa.done < run.spsa.steps {
            progress.set_position(run.spsa.done.into());
            let lead = self.play_step(&game, &run.spsa, &signals)?;
            if signals.stop.load(Relaxed) {
                break;
            }
            run.spsa.learn(lead)?;
            journal.as_ref().map_or(Ok(()), |journal| journal.save(&run))?;
        }
        drop(progress);
        writeln!(io::stdout(), "{}", run.spsa.result()?)?;
        Ok(signals.conclude(self.out.is_some()).unwrap_or(ExitCode::SUCCESS))
    }

    fn fresh_run(
        &self,
        game: &MatchGame,
        engine: &EngineConfig,
        start: &Overrides,
    ) -> io::Result<Run> {
        let values =
            start.0.iter().map(|&(margin, value)| (margin.name.into(), value.into())).collect();
        let spsa = Spsa { steps: self.steps, rate: self.rate, seed: self.seed, done: 0, values };
        // A long run outlasts an upgrade of Raion itself.
        let checksums = Checksums::of(engine).without(&env::current_exe()?.to_string_lossy());
        Ok(Run::new(
            game.variant,
            self.each.clone(),
            checksums,
            self.pairs,
            start.to_string(),
            spsa,
        ))
    }

    /// This very program, with the words of `--each`.
    fn engine(&self, name: &str) -> Result<EngineConfig, Box<dyn Error>> {
        let program = format!("cmd={}", env::current_exe()?.display());
        let shared: Vec<_> = [program].into_iter().chain(self.each.iter().cloned()).collect();
        Ok(EngineConfig::parse(&shared, &[format!("name={name}")])?)
    }

    /// The wins of the first candidate, less its losses.
    fn play_step(
        &self,
        game: &MatchGame,
        spsa: &Spsa,
        signals: &Signals,
    ) -> Result<i32, Box<dyn Error>> {
        let config = |(name, margins): (_, Overrides)| {
            let mut config = self.engine(name)?;
            // Margins that `--each` fixes come first, so that the tuned ones overrule them.
            let fixed =
                config.options.iter().find(|(option, _)| option.eq_ignore_ascii_case(MARGINS));
            let margins = format!("{},{margins}", fixed.map_or("", |(_, value)| value));
            config.options.push((MARGINS.into(), margins));
            // A table would make every move of a small game, whatever the margins.
            config.options.push((TABLEBASE.into(), "off".into()));
            Ok(config)
        };
        let engines = ["plus", "minus"].into_iter().zip(spsa.candidates()?).map(config);
        let (variant, seed) =
            (game.variant, spsa.seed.wrapping_mul(1 << 24).wrapping_add(spsa.done.into()));
        let openings = Openings::generate(variant, seed, None)?;
        let settings = Settings {
            variant,
            engines: engines.collect::<Result<_, Box<dyn Error>>>()?,
            tournament: Tournament::RoundRobin,
            seed,
            openings: openings.id().clone(),
            adjudication: Adjudication { max_moves: 512, resign: None, draw: None, table: false },
            sprt: None,
        };
        let (variant_path, transcript) = (game.path.as_deref(), &Transcript::default());
        let context = MatchContext { variant, variant_path, transcript, stop: &signals.stop };
        let runner = Runner {
            settings: &settings,
            context,
            tables: &[],
            concurrency: self.concurrency.into(),
        };
        let (schedule, mut lead) = (Schedule::new(settings.pairings()), 0);
        runner.run(
            schedule.games(2 * u32::from(self.pairs), Shard::WHOLE),
            openings,
            |played| {
                let plus = if played.first == "plus" { Color::First } else { Color::Second };
                lead += played.result.for_player(plus) as i32;
                Ok::<_, Box<dyn Error>>(())
            },
        )?;
        Ok(lead)
    }
}
