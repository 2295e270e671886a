//! The two 5x6 games.

use super::{Drops, Goal, Spec, define_rules};
use crate::types::Geometry;

pub const GORO_GORO: Spec = Spec {
    name: "gorogoro",
    aliases: &[],
    geometry: Geometry { files: 5, ranks: 6 },
    start: "sgkgs/5/1ppp1/1PPP1/5/SGKGS b - 1",
    //       P  L  N  S  B  R  G  K
    supply: [6, 0, 0, 4, 0, 0, 4, 2],
    long_range: true,
    animal_names: true,
    zone_ranks: 2,
    drops: Drops::AsInShogi,
    goal: Goal::Checkmate,
    repetitions: 4,
    declaration: false,
};

pub const GORO_GORO_PLUS: Spec = Spec {
    name: "gorogoroplus",
    start: "sgkgs/5/1ppp1/1PPP1/5/SGKGS b NLnl 1",
    //       P  L  N  S  B  R  G  K
    supply: [6, 2, 2, 4, 0, 0, 4, 2],
    ..GORO_GORO
};

define_rules!(GoroGoro, GORO_GORO, u32);
define_rules!(GoroGoroPlus, GORO_GORO_PLUS, u32);
