//! The placements of the two kings that a table holds.

use super::reach::{Reach, only};
use super::{ATTACKER, DEFENDER};
use crate::types::{Bitboard, ByColor, Color, Geometry, Piece, PieceKind, Square};
use crate::variant::{Modality, Rules, Wdl};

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

/// Where the king of `color` may stand. It never leaves these squares.
pub fn region(rules: &Rules, color: Color) -> Bitboard<u128> {
    Bitboard(rules.region(Piece::new(color, PieceKind::KING)).0)
}

fn are_in_regions(rules: &Rules, kings: Kings) -> bool {
    Color::ALL.iter().all(|&color| region(rules, color).contains(kings[color]))
}

/// How many pairs are within their regions.
pub fn pair_count(rules: &Rules) -> u32 {
    let [first, second] = Color::ALL.map(|color| region(rules, color));
    first.len() * second.len() - (first & second).len()
}

/// All that can occur with either player as the defender, so that both number them alike.
pub fn all_pairs(rules: &Rules) -> Vec<Kings> {
    let (squares, seats) = (|| rules.geometry.squares(), [*rules, rules.turned()]);
    let pairs = squares().flat_map(|defender| squares().map(move |it| ByColor([defender, it])));
    let occurs = |&kings: &Kings| seats.iter().any(|rules| are_in_regions(rules, kings));
    pairs.filter(|kings| kings[DEFENDER] != kings[ATTACKER]).filter(occurs).collect()
}

/// The pairs of kings that need a place in a table.
///
/// A king that steps next to the other, or on a square of its try, wins at once or is lost. That
/// is all that there is to know of such a move, unless the king might be spared or the game might
/// end otherwise a ply later.
pub fn open_pairs(rules: &Rules) -> Vec<Kings> {
    let (reach, mut pairs) = (Reach::new(rules), all_pairs(rules));
    pairs.retain(|&kings| are_in_regions(rules, kings));
    let has_exceptions = reach.bars_captures()
        || rules.stalemate == Wdl::Win
        || rules.stalemate == Wdl::Draw && rules.try_must_last();
    if rules.has_check_rule() || !has_exceptions {
        pairs.retain(|&kings| {
            // A king that is confined or borrows may be attacked by the other, and not attack it.
            let attacks = |&color: &Color| {
                let line = reach.line(color, kings[color], kings[!color]);
                line.ways[Modality::Capture as usize].leapers & only(PieceKind::KING) != 0
                    && reach.post(color, kings[color]).behind.is_none()
            };
            let has_arrived = |&color: &Color| rules.is_try(color, kings[color]);
            !Color::ALL.iter().all(attacks) && !Color::ALL.iter().any(has_arrived)
        });
    }
    pairs
}
