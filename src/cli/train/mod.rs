//! `raion train`.

mod fit;
mod play;

use std::error::Error;
use std::path::PathBuf;

use super::Exit;
use crate::eval::network::{Network, Networks};
use crate::variant::Variant;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play games against itself, and add them to a file
    Play(play::Arguments),
    /// Fit a network to self-play games
    Fit(fit::Arguments),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Play(arguments) => arguments.run(),
            Self::Fit(arguments) => arguments.run(),
        }
    }
}

/// The network that a command starts from.
#[derive(clap::Args)]
struct Source {
    /// The network to start from: a file, built-in, or material for one that has learnt nothing
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
}

impl Source {
    fn load(&self, variant: Variant) -> Result<Network, Box<dyn Error>> {
        let (path, networks) = (&self.network, Networks::default());
        let geometry = variant.rules().geometry;
        let built_in = networks.get(variant).ok_or_else(|| format!("{variant} has no network"))?;
        let network = match path.to_str() {
            Some("material") => Network::material(geometry),
            Some("built-in") => built_in.clone(),
            _ => Network::open(&crate::host::NativeHost::new(), path)
                .map_err(|error| format!("{path:?}: {error}"))?,
        };
        match network.geometry() {
            found if found == geometry => Ok(network),
            found => Err(format!("{path:?} is a network for {found}, not for {geometry}").into()),
        }
    }
}
