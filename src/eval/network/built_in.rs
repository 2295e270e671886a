//! Which network serves which game.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use super::file::{Header, read_header};
use super::{Fingerprint, Network};
use crate::variant::Variant;

/// A file says which rules it is for, so a game needs only its line here.
const FILES: &[&[u8]] = &[
    include_bytes!("5x6.nnue"),
    include_bytes!("9x9.nnue"),
    include_bytes!("annanshogi.nnue"),
    include_bytes!("cannonshogi.nnue"),
    include_bytes!("checkshogi.nnue"),
    include_bytes!("euroshogi.nnue"),
    include_bytes!("judkins.nnue"),
    include_bytes!("kkomajanggi.nnue"),
    include_bytes!("kyotoshogi.nnue"),
    include_bytes!("micro.nnue"),
    include_bytes!("minishogi.nnue"),
    include_bytes!("torishogi.nnue"),
    include_bytes!("yarishogi.nnue"),
];

const WHOLE: &str = "the built-in networks are whole";

/// One of [`FILES`]. Its weights are read when its game is first played.
struct BuiltIn {
    header: Header,
    bytes: &'static [u8],
    network: OnceLock<Arc<Network>>,
}

static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let header = |bytes| read_header(bytes).expect(WHOLE).0;
    let entry = |&bytes| BuiltIn { header: header(bytes), bytes, network: OnceLock::new() };
    FILES.iter().map(entry).collect()
});

/// Of several for the same rules, that which was made for this very game.
fn built_in(variant: Variant) -> Option<&'static Arc<Network>> {
    let rules = Fingerprint::of(variant);
    let serving = BUILT_IN.iter().filter(|it| it.header.rules == rules);
    let found = serving.min_by_key(|it| !variant.played_as().is_named(&it.header.game))?;
    Some(found.network.get_or_init(|| Network::from_bytes(found.bytes.into()).expect(WHOLE).into()))
}

/// The built-in networks, and a user's, which comes first in the games that it was made for.
#[derive(Clone, Default)]
pub struct Networks {
    chosen: Option<Arc<Chosen>>,
}

struct Chosen {
    network: Arc<Network>,
    migrated: OnceLock<Arc<Network>>,
    /// The games that have been asked about in [`Networks::take_warning`].
    seen: Mutex<Vec<Variant>>,
}

impl Chosen {
    fn serving(&self, variant: Variant) -> Option<&Arc<Network>> {
        if self.network.serves(variant) {
            return Some(&self.network);
        }
        let migrate =
            || self.network.migrated_to(variant).map(|it| self.migrated.get_or_init(|| it.into()));
        self.migrated.get().or_else(migrate).filter(|network| network.serves(variant))
    }
}

impl Networks {
    pub fn with(network: Network) -> Self {
        Self {
            chosen: Some(Arc::new(Chosen {
                network: network.into(),
                migrated: OnceLock::new(),
                seen: Mutex::default(),
            })),
        }
    }

    /// `None` for a game that has none.
    pub fn get(&self, variant: Variant) -> Option<&Arc<Network>> {
        self.chosen
            .as_ref()
            .and_then(|chosen| chosen.serving(variant))
            .or_else(|| built_in(variant))
    }

    /// Whether the user's network serves `variant`.
    pub fn is_chosen_for(&self, variant: Variant) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| chosen.serving(variant).is_some())
    }

    /// Why the user's network is left unused in `variant`, but only the first time.
    pub fn take_warning(&self, variant: Variant) -> Option<String> {
        let chosen @ Chosen { network, seen, .. } = self.chosen.as_deref()?;
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.contains(&variant) || chosen.serving(variant).is_some() {
            return None;
        }
        seen.push(variant);
        network.check(variant).err().map(|fault| format!("EvalFile is not used: {fault}"))
    }
}
