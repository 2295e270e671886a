//! `raion train`.

mod fit;
mod play;
mod weights;

use std::error::Error;
use std::path::PathBuf;

use super::Exit;
use crate::eval::network::{Network, Networks};
use crate::host::NativeHost;
use crate::variant::Variant;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play games against itself, and add them to a file
    Play(play::Arguments),
    /// Fit a network to self-play games
    Fit(fit::Arguments),
    /// Fit the derived evaluation to self-play games, and print its weights
    Weights(weights::Arguments),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Play(arguments) => arguments.run(),
            Self::Fit(arguments) => arguments.run(),
            Self::Weights(arguments) => arguments.run(),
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
    /// `None` for the built-in network of a game that has none.
    fn load(&self, variant: Variant) -> Result<Option<Network>, Box<dyn Error>> {
        let path = &self.network;
        match path.to_str() {
            Some("material") => Ok(Some(Network::material(variant))),
            Some("built-in") => Ok(Networks::default().get(variant).cloned()),
            _ => {
                let network = Network::open(&NativeHost::new(), path)
                    .map_err(|error| format!("{path:?}: {error}"))?;
                network.check(variant).map_err(|error| format!("{path:?}: {error}"))?;
                Ok(Some(network))
            }
        }
    }
}
