//! A number for the rules and the inputs that a network depends on.
//!
//! Users' files hold it, so what is hashed here is part of the format, and must not change.

use super::FeatureSet;
use super::symmetry::zones;
use crate::types::Geometry;
use crate::variant::{Direction, Goal, Variant, Wdl};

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
        let verdict = |verdict| match verdict {
            Wdl::Loss => 0,
            Wdl::Draw => 1,
            Wdl::Win => 2,
        };
        let goal = match rules.goal {
            Goal::Capture => 0,
            Goal::Checkmate => 1,
            Goal::Checks(_) => 2,
        };
        let mut bytes = vec![rules.geometry.files, rules.geometry.ranks, goal];
        bytes.extend(rules.repetition.verdicts.0.into_iter().chain([rules.stalemate]).map(verdict));
        let flags = [
            features == FeatureSet::General,
            rules.promotion.is_forced,
            rules.promotion.needs_capture,
            rules.promotion.is_reversible,
            rules.drops.of_captures,
            rules.drops.with_either_face,
            rules.forbids_dead_pieces,
            rules.try_rule.is_some_and(|rule| rule.wins_when_safe),
            rules.try_rule.is_some_and(|rule| rule.wins_after_reply),
            rules.repetition.punishes_perpetual_check,
        ];
        bytes.extend(flags.map(u8::from));
        bytes.extend(zones(rules).iter().flat_map(|zone| zone.0).flat_map(|it| it.0.to_le_bytes()));
        for (kind, piece) in rules.pieces.iter() {
            let most_per_file = piece.most_per_file.unwrap_or(u8::MAX);
            bytes.extend([kind.index() as u8, most_per_file, piece.may_drop_to_mate.into()]);
            bytes.extend(Direction::ALL.map(|direction| piece.moves.slide_range(direction)));
            bytes.extend(piece.moves.leaps().flat_map(|it| [it.forward as u8, it.right as u8]));
            // No leap is so short, so this ends the list.
            bytes.extend([0, 0]);
        }
        Self { geometry: rules.geometry, hash: crc32fast::hash(&bytes) }
    }
}
