//! The flags that the training commands share.

use std::error::Error;
use std::path::{Path, PathBuf};

use clap::value_parser;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use super::error::CommandError;
use crate::cli::choice::VariantFlags;
use crate::eval::network::{self, Network, is_width};
use crate::host::{NativeHost, STACK_BYTES};
use crate::variant::Variant;

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| {
    arg.required_unless_present("variant_file").help("The game, other than dobutsu and twelvejanggi")
}))]
pub struct UnsolvedGame {
    #[command(flatten)]
    pub flags: VariantFlags,
}

impl UnsolvedGame {
    pub fn get(&self) -> Result<Variant, Box<dyn Error>> {
        match self.flags.game()? {
            game if game.is_classic_3x4() => Err(CommandError::Solved(game).into()),
            game => Ok(game),
        }
    }
}

pub fn up_to(most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| format!("it takes a number from 0 to {most}"))
    }
}

pub fn width(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&lanes| is_width(lanes)).ok_or("it takes 64, 128, 192 or 256")
}

/// How much of the machine a command takes.
#[derive(clap::Args)]
pub struct Threads {
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<(), ThreadPoolBuildError> {
        let count = self.concurrency.map_or(0, usize::from);
        ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build_global()
    }
}

/// The network that a command starts from.
#[derive(clap::Args)]
pub struct Source {
    /// The network to start from: a file, built-in, or material for one that has learnt nothing
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
}

impl Source {
    pub fn is_built_in(&self) -> bool {
        self.network.as_os_str() == "built-in"
    }

    pub fn file(&self) -> Option<&Path> {
        Some(&*self.network).filter(|it| !self.is_built_in() && it.as_os_str() != "material")
    }

    /// `None` for the built-in network of a game that has none.
    pub fn load(&self, variant: Variant) -> Result<Option<Network>, CommandError> {
        self.for_game(self.open()?, variant)
    }

    /// The network in its file, if it names one.
    pub fn open(&self) -> Result<Option<Network>, CommandError> {
        self.file().map(open).transpose()
    }

    /// As [`Source::load`], with what [`Source::open`] gave.
    pub fn for_game(
        &self,
        opened: Option<Network>,
        variant: Variant,
    ) -> Result<Option<Network>, CommandError> {
        let Some((path, network)) = self.file().zip(opened) else {
            let built_in = || network::built_in(variant).map(|it| Network::clone(it));
            return Ok(if self.is_built_in() {
                built_in()
            } else {
                Some(Network::material(variant))
            });
        };
        let network = network.migrated_to(variant).unwrap_or(network);
        network.check(variant).map_err(|error| CommandError::OtherRules(path.into(), error))?;
        Ok(Some(network))
    }
}

pub fn open(path: &Path) -> Result<Network, CommandError> {
    Network::open(&NativeHost::new(), path)
        .map_err(|error| CommandError::Network(path.into(), error))
}
