//! How Cute Chess ends its games, where that differs from their own rules.

use crate::position::{Endings, EnteringKing};
use crate::variant::Variant;

/// As many as it takes to give the same check for the fourth time.
const PERPETUAL_CHECKS: u32 = 7;

pub fn endings(variant: Variant) -> Endings {
    let mut endings = Endings::of(variant);
    let (occurrences, checks, impasse) = match variant.name() {
        _ if !variant.is_built_in() => return endings,
        "shogi" => (4, PERPETUAL_CHECKS, Some(EnteringKing::KingsInZone27)),
        "judkins" => (4, PERPETUAL_CHECKS, Some(EnteringKing::KingsInZone12)),
        "euroshogi" => (3, 1, Some(EnteringKing::KingsInZone27)),
        "minishogi" => (4, 1, None),
        _ => return endings,
    };
    endings.repetition.count = occurrences;
    // It looks for checks only by the player who completes the repetition.
    endings.repetition.punishes_perpetual_check = false;
    Endings { forfeiting_checks: Some(checks), impasse, ..endings }
}
