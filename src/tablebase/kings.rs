//! The placements of the two kings that a table holds.

use super::reach::{Reach, only};
use super::{ATTACKER, DEFENDER};
use crate::types::{ByColor, Color, Geometry, PieceKind, Square};
use crate::variant::{Rules, Wdl};

pub type Kings = ByColor<Square>;

pub fn squares_of(kings: Kings) -> u128 {
    1 << kings[DEFENDER].index() | 1 << kings[ATTACKER].index()
}

#[inline]
pub fn mirrored(geometry: Geometry, kings: Kings) -> Kings {
    ByColor(kings.0.map(|it| geometry.mirrored(it)))
}

/// Whether a table holds these kings rather than their mirror image.
pub fn is_canonical(geometry: Geometry, kings: Kings) -> bool {
    kings.0 <= mirrored(geometry, kings).0
}

pub fn all_pairs(rules: &Rules) -> Vec<Kings> {
    let squares = || rules.geometry.squares();
    let pairs = squares().flat_map(|defender| squares().map(move |it| ByColor([defender, it])));
    pairs.filter(|kings| kings[DEFENDER] != kings[ATTACKER]).collect()
}

/// The pairs of kings that need a place in a table.
///
/// A king that steps next to the other, or on a square of its try, wins at once or is lost. That
/// is all that there is to know of such a move, unless the king might be spared or the game might
/// end otherwise a ply later.
pub fn open_pairs(rules: &Rules) -> Vec<Kings> {
    let (reach, mut pairs) = (Reach::new(rules), all_pairs(rules));
    let has_exceptions = reach.bars_captures()
        || rules.stalemate == Wdl::Win
        || rules.stalemate == Wdl::Draw && rules.try_must_last();
    if rules.has_check_rule() || !has_exceptions {
        pairs.retain(|&kings| {
            let line = reach.line(DEFENDER, kings[DEFENDER], kings[ATTACKER]);
            let has_arrived = |&color: &Color| rules.is_try(color, kings[color]);
            line.leapers & only(PieceKind::KING) == 0 && !Color::ALL.iter().any(has_arrived)
        });
    }
    pairs
}
