//! `raion train fit`.

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::value_parser;

use super::error::CommandError;
use super::flags::{Source, Threads, open, up_to, width};
use crate::cli::force::Force;
use crate::cli::{Exit, bar};
use crate::eval::network::{Network, NetworkError};
use crate::host::NativeHost;
use crate::storage::{Output, sibling};
use crate::train::{
    Checkpoint, DEFAULT_LAMBDA, Hyperparameters, Labelling, Samples, Trainer, first_variant,
    is_kept_by_course,
};
use crate::variant::Variant;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files from `raion train play`, all under the same rules
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Where to write the network, after each epoch
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    source: Source,
    /// 64, 128, 192 or 256 [default: that of the network to start from]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// The highest learning rate [default: 0.002 from material, and else 0.00005]
    #[arg(long, value_name = "X", value_parser = up_to(1.0))]
    rate: Option<f32>,
    /// The weight decay: the fewer the games, the higher
    #[arg(long, value_name = "X", default_value_t = 5.0, value_parser = up_to(100.0))]
    decay: f32,
    /// The λ of TD(λ), or what a position learns from: 0 is its own score, and 1 the game's result
    #[arg(long = "hindsight", visible_alias = "lambda", value_name = "X", default_value_t = DEFAULT_LAMBDA, value_parser = up_to(1.0))]
    lambda: f32,
    /// A network that scores the games anew, such as the last one that was fitted to them
    #[arg(long, value_name = "FILE")]
    critic: Option<PathBuf>,
    /// Fixes the order of the positions, and a new network's first weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Arguments {
    pub fn run(self) -> Exit {
        // The games take long to read, and the first nearly always tells their rules.
        let game = self.files.iter().find_map(|path| first_variant(path));
        self.claim(game)?;
        self.threads.start()?;
        let migrate =
            |teacher: Network| game.and_then(|it| teacher.migrated_to(it)).unwrap_or(teacher);
        let teacher = self.critic.as_deref().map(open).transpose()?.map(migrate).map(Arc::new);
        let labelling = Labelling { lambda: self.lambda, teacher: teacher.as_ref() };
        let start = self.source.open()?;
        let features = start.as_ref().map(Network::features);
        let samples = Samples::read(&self.files, labelling, features, &self.out)?;
        let (output, checkpoint) = self.claim(Some(samples.variant))?;
        let start = self.source.for_game(start, samples.variant)?;
        let start = start.unwrap_or_else(|| Network::material(samples.variant));
        let (games, training, held_out) =
            (samples.games, samples.training.positions(), samples.held_out.positions());
        let Self { epochs, decay, seed, .. } = self;
        // At a high rate a trained network would forget what it has learnt from earlier games.
        let rate = self.rate.unwrap_or(if start.is_trained() { 0.00005 } else { 0.002 });
        let parameters = Hyperparameters {
            width: self.width.unwrap_or(start.width()),
            epochs,
            rate,
            decay,
            seed,
        };
        let mut trainer = Trainer::new(&samples, &start, parameters, checkpoint.as_ref())?;

        let (taken, in_all) = trainer.progress();
        let bar = bar(in_all - taken, "{bar:40} {percent}%, {eta} left");
        let say = |line: String| bar.suspend(|| writeln!(output.console(), "{line}"));
        say(format!("{games} games: {training} positions to train on, {held_out} held out"))?;
        let from = if taken == 0 {
            "start".into()
        } else {
            format!("resumed at {}%", 100 * taken / in_all)
        };
        say(format!("{from}: held-out loss {:.6}", trainer.held_out_loss()?))?;
        while let Some(epoch) = trainer.next_epoch() {
            let seen = trainer.run_epoch(|| bar.inc(1))?;
            if !output.is_stream() || trainer.next_epoch().is_none() {
                output.write(trainer.network().bytes())?;
            }
            let unseen = trainer.held_out_loss()?;
            say(format!("epoch {epoch}: training loss {seen:.6}, held-out loss {unseen:.6}"))?;
        }
        checkpoint.iter().for_each(Output::remove);
        Ok(ExitCode::SUCCESS)
    }

    /// The network's file, and the checkpoint's unless that is a stream.
    fn claim(&self, variant: Option<Variant>) -> Result<(Output, Option<Output>), Box<dyn Error>> {
        let path = &self.out;
        if is_kept_by_course(path) {
            return Err(CommandError::KeptByCourse(path.clone()).into());
        }
        let guard = self.force.guard().reading(&self.files).reading(&self.critic);
        let mut guard = guard.reading(self.source.file());
        let what = variant.map_or("a network".into(), |game| format!("a network for {game}"));
        let is_own = |_| match Network::open(&NativeHost::new(), path) {
            Ok(network) => variant
                .is_none_or(|game| network.serves(game) || network.migrated_to(game).is_some()),
            Err(error) => matches!(error, NetworkError::Truncated | NetworkError::Damaged),
        };
        let output = guard.claim(path, &what, is_own)?.writable()?;
        let checkpoint = || Checkpoint::claim(&guard, &sibling(path, ".checkpoint"));
        let checkpoint = (!output.is_stream()).then(checkpoint).transpose()?;
        Ok((output, checkpoint))
    }
}
