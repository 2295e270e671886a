//! Which network serves which game.

use std::sync::{Arc, LazyLock};

use super::Network;
use crate::variant::Variant;

static FIVE_BY_SIX: LazyLock<Network> = LazyLock::new(|| embedded(include_bytes!("5x6.nnue")));
static NINE_BY_NINE: LazyLock<Network> = LazyLock::new(|| embedded(include_bytes!("9x9.nnue")));

fn embedded(bytes: &[u8]) -> Network {
    Network::from_bytes(bytes).expect("the built-in networks are whole")
}

/// The built-in networks, one of which a user may have replaced.
#[derive(Clone, Default)]
pub struct Networks {
    chosen: Option<Arc<Network>>,
}

impl Networks {
    pub fn with(network: Network) -> Self {
        Self { chosen: Some(Arc::new(network)) }
    }

    /// `None` for a game that has none.
    pub fn get(&self, variant: Variant) -> Option<&Network> {
        let built_in = match variant.played_as() {
            Variant::GoroGoro | Variant::GoroGoroPlus => &FIVE_BY_SIX,
            Variant::Shogi => &NINE_BY_NINE,
            _ => return None,
        };
        let chosen = self.chosen.as_deref().filter(|it| it.geometry == variant.rules().geometry);
        Some(chosen.unwrap_or_else(|| built_in))
    }
}
