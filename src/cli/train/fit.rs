//! `raion train fit`.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::value_parser;

use super::Source;
use crate::cli::{Exit, bar};
use crate::eval::network::{Network, NetworkError};
use crate::storage::write_atomically;
use crate::train::{Regimen, Samples, Trainer};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files from `raion train play`, all under the same rules
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Where to write the network, after each epoch
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// The highest learning rate [default: 0.002 from material, and else 0.00005]
    #[arg(long, value_name = "X", value_parser = up_to(1.0))]
    rate: Option<f32>,
    /// How quickly an input forgets what it alone has learnt: the fewer the games, the higher
    #[arg(long, value_name = "X", default_value_t = 5.0, value_parser = up_to(100.0))]
    decay: f32,
    /// What a position learns from: 0 is its own score, and 1 the game's result
    #[arg(long, value_name = "X", default_value_t = 0.8, value_parser = up_to(1.0))]
    hindsight: f32,
    /// Fixes the order of the positions, and a new network's first weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn up_to(most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| format!("it takes a number from 0 to {most}"))
    }
}

impl Arguments {
    pub fn run(self) -> Exit {
        refuse_to_spoil(&self.out)?;
        let samples = Samples::read(&self.files, self.hindsight)?;
        let start = self.source.load(samples.variant)?;
        let start = start.unwrap_or_else(|| Network::material(samples.variant));
        let (games, training, held_out) =
            (samples.games, samples.training.len(), samples.held_out.len());
        let Self { epochs, decay, seed, .. } = self;
        // Long steps would shake out of a trained network what its own games have taught it.
        let rate = self.rate.unwrap_or(if start.is_trained() { 0.00005 } else { 0.002 });
        let mut trainer = Trainer::new(&samples, &start, Regimen { epochs, rate, decay, seed });

        let bar = bar(u64::from(self.epochs) * training as u64, "{bar:40} {percent}%, {eta} left");
        let say = |line: String| bar.suspend(|| writeln!(io::stdout(), "{line}"));
        say(format!("{games} games: {training} positions to train on, {held_out} held out"))?;
        say(format!("start: held-out loss {:.6}", trainer.held_out_loss()))?;
        for epoch in 1..=self.epochs {
            let seen = trainer.run_epoch(|count| bar.inc(count as u64));
            write_atomically(&self.out, &trainer.network().to_bytes())
                .map_err(|error| format!("cannot write {:?}: {error}", self.out))?;
            let unseen = trainer.held_out_loss();
            say(format!("epoch {epoch}: training loss {seen:.6}, held-out loss {unseen:.6}"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A slip of the shell must not cost hours of games.
fn refuse_to_spoil(path: &Path) -> Result<(), Box<dyn Error>> {
    let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
    match Network::open(&crate::host::NativeHost::new(), path) {
        Err(NetworkError::NotANetwork) if !is_empty => {
            Err(format!("{path:?} holds something other than a network; choose another file")
                .into())
        }
        _ => Ok(()),
    }
}
