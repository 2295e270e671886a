//! A number for the rules and the inputs that a network depends on.
//!
//! Users' files hold it, so what is hashed here is part of the format, and must not change.

use super::FeatureSet;
use crate::types::Geometry;
use crate::variant::Variant;

/// Where the kind of inputs stands among the bytes of the rules.
const FEATURES_AT: usize = 6;

/// The same for games that differ only in their names, their letters, their start, or how long
/// they may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub geometry: Geometry,
    pub hash: u32,
}

impl Fingerprint {
    /// That of a new network for `variant`.
    pub fn of(variant: Variant) -> Self {
        Self::with(variant, FeatureSet::usual_for(variant))
    }

    /// Whether a network for `variant` can have this `hash`.
    pub fn is_of(hash: u32, variant: Variant) -> bool {
        FeatureSet::ALL.iter().any(|&it| it.fits(variant) && Self::with(variant, it).hash == hash)
    }

    pub(super) fn with(variant: Variant, features: FeatureSet) -> Self {
        let game = match (features, variant.played_as()) {
            (FeatureSet::General, _) => variant,
            // Goro Goro is Plus from a start with empty hands.
            (FeatureSet::Shogi, Variant::GoroGoro) => Variant::GoroGoroPlus,
            (FeatureSet::Shogi, twin) => twin,
        };
        let rules = game.rules();
        let mut bytes = rules.digest();
        bytes.insert(FEATURES_AT, (features == FeatureSet::General).into());
        Self { geometry: rules.geometry, hash: crc32fast::hash(&bytes) }
    }
}
