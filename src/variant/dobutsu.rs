//! The two 3x4 games.

use super::{Drops, Goal, Spec, define_rules};
use crate::types::Geometry;

pub const DOBUTSU: Spec = Spec {
    name: "dobutsu",
    aliases: &[],
    geometry: Geometry { files: 3, ranks: 4 },
    start: "gle/1c1/1C1/ELG b - 1",
    //       P  L  N  S  B  R  G  K
    supply: [2, 0, 0, 0, 2, 2, 0, 2],
    long_range: false,
    animal_names: true,
    zone_ranks: 1,
    drops: Drops::Anywhere,
    goal: Goal::CaptureOrTry { try_lasts_a_turn: false },
    repetitions: 3,
    declaration: false,
};

pub const TWELVE_JANGGI: Spec = Spec {
    name: "twelvejanggi",
    drops: Drops::NotOnFarRank,
    goal: Goal::CaptureOrTry { try_lasts_a_turn: true },
    ..DOBUTSU
};

define_rules!(Dobutsu, DOBUTSU, u16);
define_rules!(TwelveJanggi, TWELVE_JANGGI, u16);
