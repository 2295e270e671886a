//! What follows from the size of a table.

use std::iter;

use crate::solver::Cost;
use crate::tablebase::{Material, TableId};
use crate::variant::Variant;

/// The cache is searched for no more tables than this, so that a move is not held up.
const MOST_CANDIDATES: usize = 256;

/// The whole game decides, so that no solver starts in the middle of a large game's ending.
pub fn is_solved_at_first_use(variant: Variant) -> bool {
    TableId::of_game(variant).is_ok_and(Cost::is_quick)
}

/// Whether the cache may give up `old` to make room for `new`. Nobody would trade an hour's work
/// for a minute's.
pub fn may_displace(new: TableId, old: TableId) -> bool {
    Cost::is_quick(old)
        || !Cost::is_quick(new) && Cost::of(old).seconds <= 2.0 * Cost::of(new).seconds
}

/// The tables from whose endings captures lead to `id`, those with the fewest pieces first.
pub fn with_more_pieces(id: TableId) -> Vec<TableId> {
    let supply = Material::supply(id.variant.rules());
    let (mut found, mut next) = (vec![id], 0);
    while let Some(&TableId { material, .. }) = found.get(next)
        && found.len() < MOST_CANDIDATES
    {
        for (kind, _) in supply.kinds().filter(|&(kind, most)| material.count(kind) < most) {
            let counts = material.kinds().chain(iter::once((kind, material.count(kind) + 1)));
            let larger = TableId { material: Material::new(counts), ..id };
            if larger.covers(id) && !found.contains(&larger) && larger.is_within_reach() {
                found.push(larger);
            }
        }
        next += 1;
    }
    found.split_off(1)
}
