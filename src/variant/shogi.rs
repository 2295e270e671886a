//! The 9x9 game.

use super::{Drops, Goal, Spec, define_rules};
use crate::types::Geometry;

pub const SHOGI: Spec = Spec {
    name: "shogi",
    aliases: &["okinamori", "bigforest"],
    geometry: Geometry { files: 9, ranks: 9 },
    start: "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    //        P  L  N  S  B  R  G  K
    supply: [18, 4, 4, 4, 2, 2, 4, 2],
    long_range: true,
    animal_names: false,
    zone_ranks: 3,
    drops: Drops::AsInShogi,
    goal: Goal::Checkmate,
    repetitions: 4,
    declaration: true,
};

define_rules!(Shogi, SHOGI, u128);
