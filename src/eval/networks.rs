//! Which network serves which game.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use thiserror::Error;

use super::network::{Network, NetworkError, OtherRules, built_in};
use super::standard::{StandardError, StandardNetwork};
use crate::host::Host;
use crate::variant::Variant;

/// The name of the standard network in a folder.
const STANDARD_NAME: &str = "nn.bin";

/// The built-in networks, and a user's, which come first in the games that they were made for.
#[derive(Clone)]
pub struct Networks {
    /// That of `EvalFile`, which comes before that of `EvalDir`.
    pub of_file: Option<Arc<Chosen>>,
    pub of_directory: Option<Arc<Chosen>>,
    /// What a standard network's output is divided by.
    pub scale: u8,
}

/// A network of either kind.
#[derive(Clone, Copy)]
pub enum AnyNetwork<'a> {
    Own(&'a Arc<Network>),
    Standard { network: &'a Arc<StandardNetwork>, scale: u8 },
}

/// A user's network.
pub struct Chosen {
    weights: Weights,
    /// The games that have been asked about in [`Networks::take_warning`].
    seen: Mutex<Vec<Variant>>,
}

enum Weights {
    Own { network: Arc<Network>, migrated: OnceLock<Arc<Network>> },
    Standard(Arc<StandardNetwork>),
}

/// Why a file is not a network of either kind.
#[derive(Debug, Error)]
pub enum LoadError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Raion network, nor YaneuraOu's {STANDARD_NAME}")]
    NotANetwork,
    #[error(transparent)]
    Own(NetworkError),
    #[error(transparent)]
    Standard(#[from] StandardError),
    #[error("{STANDARD_NAME}: {0}")]
    InDirectory(Box<Self>),
}

impl AnyNetwork<'_> {
    /// Tells its values from those of any other.
    pub fn key(self) -> u32 {
        match self {
            Self::Own(network) => network.checksum(),
            Self::Standard { network, scale } => network.checksum() ^ u32::from(scale),
        }
    }
}

impl Chosen {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Self, LoadError> {
        let bytes = host.read(path, StandardNetwork::MAX_BYTES)?;
        if StandardNetwork::is_one(&bytes) {
            return Ok(Self::new(Weights::Standard(StandardNetwork::from_bytes(&bytes)?.into())));
        }
        Network::from_bytes(bytes.into()).map(Self::own).map_err(|error| match error {
            NetworkError::NotANetwork => LoadError::NotANetwork,
            error => LoadError::Own(error),
        })
    }

    pub fn open_directory(host: &dyn Host, directory: &Path) -> Result<Self, LoadError> {
        Self::open(host, &directory.join(STANDARD_NAME))
            .map_err(|error| LoadError::InDirectory(error.into()))
    }

    fn own(network: Network) -> Self {
        Self::new(Weights::Own { network: network.into(), migrated: OnceLock::new() })
    }

    fn new(weights: Weights) -> Self {
        Self { weights, seen: Mutex::default() }
    }

    fn serving(&self, variant: Variant, scale: u8) -> Option<AnyNetwork<'_>> {
        match &self.weights {
            Weights::Standard(network) => {
                StandardNetwork::serves(variant).then_some(AnyNetwork::Standard { network, scale })
            }
            Weights::Own { network, .. } if network.serves(variant) => {
                Some(AnyNetwork::Own(network))
            }
            Weights::Own { network, migrated } => {
                let migrate =
                    || network.migrated_to(variant).map(|it| migrated.get_or_init(|| it.into()));
                let network = migrated.get().or_else(migrate)?;
                network.serves(variant).then_some(AnyNetwork::Own(network))
            }
        }
    }

    /// Why it is not for `variant`, but only the first time.
    fn take_mismatch(&self, variant: Variant) -> Option<OtherRules> {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.contains(&variant) {
            return None;
        }
        seen.push(variant);
        match &self.weights {
            Weights::Own { network, .. } => network.check(variant).err(),
            Weights::Standard(_) => Some(OtherRules::Game(Variant::Shogi.to_string(), variant)),
        }
    }
}

impl Default for Networks {
    fn default() -> Self {
        Self { of_file: None, of_directory: None, scale: StandardNetwork::USUAL_SCALE }
    }
}

impl Networks {
    pub fn with(network: Network) -> Self {
        Self { of_file: Some(Chosen::own(network).into()), ..Self::default() }
    }

    /// `None` for a game that has none.
    pub fn get(&self, variant: Variant) -> Option<AnyNetwork<'_>> {
        self.chosen(variant).or_else(|| built_in(variant).map(AnyNetwork::Own))
    }

    /// Whether a user's network serves `variant`.
    pub fn is_chosen_for(&self, variant: Variant) -> bool {
        self.chosen(variant).is_some()
    }

    /// Why the user's network is left unused in `variant`, but only the first time.
    pub fn take_warning(&self, variant: Variant) -> Option<String> {
        let (option, chosen) = match (&self.of_file, &self.of_directory) {
            _ if self.is_chosen_for(variant) => return None,
            (Some(chosen), _) => ("EvalFile", chosen),
            (None, chosen) => ("EvalDir", chosen.as_ref()?),
        };
        chosen.take_mismatch(variant).map(|fault| format!("{option} is not used: {fault}"))
    }

    fn chosen(&self, variant: Variant) -> Option<AnyNetwork<'_>> {
        let mut chosen = self.of_file.iter().chain(&self.of_directory);
        chosen.find_map(|it| it.serving(variant, self.scale))
    }
}
