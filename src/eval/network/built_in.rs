//! Which network serves which game.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::Network;
use crate::variant::Variant;

static FIVE_BY_SIX: LazyLock<Network> = LazyLock::new(|| embedded(include_bytes!("5x6.nnue")));
static NINE_BY_NINE: LazyLock<Network> = LazyLock::new(|| embedded(include_bytes!("9x9.nnue")));

fn embedded(bytes: &[u8]) -> Network {
    Network::from_bytes(bytes).expect("the built-in networks are whole")
}

/// The built-in networks, and a user's, which comes first in the games that it was made for.
#[derive(Clone, Default)]
pub struct Networks {
    chosen: Option<Arc<Chosen>>,
}

struct Chosen {
    network: Network,
    /// The games that have been asked about in [`Networks::take_warning`].
    seen: Mutex<Vec<Variant>>,
}

impl Networks {
    pub fn with(network: Network) -> Self {
        Self { chosen: Some(Arc::new(Chosen { network, seen: Mutex::default() })) }
    }

    /// `None` for a game that has none.
    pub fn get(&self, variant: Variant) -> Option<&Network> {
        let chosen = self.chosen.as_ref().map(|chosen| &chosen.network);
        chosen.filter(|network| network.serves(variant)).or_else(|| match variant.played_as() {
            Variant::GoroGoro | Variant::GoroGoroPlus => Some(&*FIVE_BY_SIX),
            Variant::Shogi => Some(&*NINE_BY_NINE),
            _ => None,
        })
    }

    /// Why the user's network is left unused in `variant`, but only the first time.
    pub fn take_warning(&self, variant: Variant) -> Option<String> {
        let Chosen { network, seen } = self.chosen.as_deref()?;
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.contains(&variant) {
            return None;
        }
        seen.push(variant);
        network.check(variant).err().map(|fault| format!("EvalFile is not used: {fault}"))
    }
}
