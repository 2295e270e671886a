//! `raion train fit`.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::value_parser;

use super::{Source, Threads, open, up_to, width};
use crate::cli::{Exit, bar};
use crate::eval::network::{Network, NetworkError};
use crate::train::{HINDSIGHT, Labelling, Regimen, Samples, Trainer, save};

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
    /// 64, 128, 192 or 256 [default: that of the network to start from]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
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
    #[arg(long, value_name = "X", default_value_t = HINDSIGHT, value_parser = up_to(1.0))]
    hindsight: f32,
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
        refuse_to_spoil(&self.out)?;
        self.threads.start()?;
        let directory = self.out.parent().unwrap_or(&self.out);
        let critic = self.critic.as_deref().map(open).transpose()?;
        let labelling = Labelling { hindsight: self.hindsight, critic: critic.as_ref() };
        let samples = Samples::read(&self.files, labelling, &Path::new(".").join(directory))?;
        let start = self.source.load(samples.variant)?;
        let start = start.unwrap_or_else(|| Network::material(samples.variant));
        let (games, training, held_out) =
            (samples.games, samples.training.positions(), samples.held_out.positions());
        let Self { epochs, decay, seed, .. } = self;
        // Long steps would shake out of a trained network what its own games have taught it.
        let rate = self.rate.unwrap_or(if start.is_trained() { 0.00005 } else { 0.002 });
        let regimen =
            Regimen { width: self.width.unwrap_or(start.width()), epochs, rate, decay, seed };
        let checkpoint = checkpoint_beside(&self.out);
        let mut trainer = Trainer::new(&samples, &start, regimen, checkpoint.clone())?;

        let (taken, in_all) = trainer.progress();
        let bar = bar(in_all - taken, "{bar:40} {percent}%, {eta} left");
        let say = |line: String| bar.suspend(|| writeln!(io::stdout(), "{line}"));
        say(format!("{games} games: {training} positions to train on, {held_out} held out"))?;
        let from = if taken == 0 {
            "start".into()
        } else {
            format!("resumed at {}%", 100 * taken / in_all)
        };
        say(format!("{from}: held-out loss {:.6}", trainer.held_out_loss()?))?;
        while let Some(epoch) = trainer.next_epoch() {
            let seen = trainer.run_epoch(|| bar.inc(1))?;
            save(&self.out, &trainer.network().to_bytes())?;
            let unseen = trainer.held_out_loss()?;
            say(format!("epoch {epoch}: training loss {seen:.6}, held-out loss {unseen:.6}"))?;
        }
        drop(checkpoint.map(fs::remove_file));
        Ok(ExitCode::SUCCESS)
    }
}

/// `None` beside a device or a pipe.
fn checkpoint_beside(out: &Path) -> Option<PathBuf> {
    let mut name = out.as_os_str().to_owned();
    name.push(".checkpoint");
    out.metadata().ok().is_none_or(|it| it.is_file() || it.is_dir()).then(|| name.into())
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
