//! Which network serves which board.

use std::sync::{Arc, LazyLock};

use super::Network;
use crate::types::Geometry;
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

    /// `None` for 3x4.
    pub fn get(&self, geometry: Geometry) -> Option<&Network> {
        match self.chosen.as_deref() {
            Some(chosen) if chosen.geometry == geometry => Some(chosen),
            _ if geometry == Variant::GoroGoro.spec().geometry => Some(&FIVE_BY_SIX),
            _ if geometry == Variant::Shogi.spec().geometry => Some(&NINE_BY_NINE),
            _ => None,
        }
    }
}
