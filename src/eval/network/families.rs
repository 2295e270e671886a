//! Inputs that mean nearly the same. Training lets each family share a part of its rows, so a
//! rare input learns from its kin. The network itself knows nothing of that.

use std::collections::BTreeMap;

use super::Layout;
use super::tension::{
    ATTACK_STATES, BESIDE_KING, CONTROL_COUNT_GROUPS, COUNT_GROUPS, COUNTS, SQUARE_STATES,
};

/// What the members of a family have in common. A piece is a class and an owner.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    Piece(usize),
    PieceOnRank(usize, usize),
    /// At most so many steps from the king.
    PieceWithin(usize, i32),
    /// Files and ranks from the king, to the left or to the right.
    PieceAtBearing(usize, i32, i32),
    InHand(usize, usize),
    SquareState(usize),
    SquareStateAtBearing(usize, usize, usize),
    Attacked(usize),
    /// One of the counts is at least so high.
    AtLeast(usize, usize),
}

/// The members of each family.
pub fn families(layout: &Layout) -> Vec<Vec<usize>> {
    let Layout { geometry, classes, hand, placed, around_king, tension, .. } = *layout;
    let (area, reach) = (geometry.area(), layout.reach as i32);
    let mut families = BTreeMap::<Trait, Vec<usize>>::new();
    let mut join = |input, shared| families.entry(shared).or_default().push(input);

    for index in 0..2 * hand {
        join(Layout::HELD + index, Trait::InHand(index / hand, layout.kind_at(index % hand)));
    }
    let span = 2 * reach + 1;
    for input in placed..around_king {
        let (piece, square) = ((input - placed) / area % (2 * classes), (input - placed) % area);
        join(input, Trait::Piece(piece));
        join(input, Trait::PieceOnRank(piece, square % usize::from(geometry.ranks)));
    }
    for piece in 0..2 * classes {
        for bearing in 0..span * span {
            let input = around_king + (piece as i32 * span * span + bearing) as usize;
            let (files, ranks) = ((bearing / span - reach).abs(), bearing % span - reach);
            join(input, Trait::PieceAtBearing(piece, files, ranks));
            for distance in files.max(ranks.abs())..reach {
                join(input, Trait::PieceWithin(piece, distance));
            }
        }
    }
    for index in 0..Layout::ATTACKED - BESIDE_KING {
        let (bearing, state) = (index / SQUARE_STATES, index % SQUARE_STATES);
        let input = tension + BESIDE_KING + index;
        join(input, Trait::SquareState(state));
        join(input, Trait::SquareStateAtBearing(state, bearing / 3 % 2, bearing % 3));
    }
    for index in 0..classes * ATTACK_STATES {
        join(tension + Layout::ATTACKED + index, Trait::Attacked(index % ATTACK_STATES));
    }
    let counts = (tension + layout.counts()..).take(COUNT_GROUPS * COUNTS);
    let counts = counts.chain((layout.control..).take(CONTROL_COUNT_GROUPS * COUNTS));
    for (index, input) in counts.enumerate() {
        for least in 1..=index % COUNTS {
            join(input, Trait::AtLeast(index / COUNTS, least));
        }
    }
    families.into_values().collect()
}
