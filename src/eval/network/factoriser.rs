//! The factoriser: groups of inputs that mean nearly the same. Training adds a shared row for each
//! such factor, so a rare input learns from its like. The network itself knows nothing of that.

use std::collections::BTreeMap;

use super::layout::{
    ATTACK_STATES, BESIDE_KING, CONTROL_COUNT_GROUPS, COUNT_GROUPS, COUNTS, Layout, SQUARE_STATES,
};

/// What the inputs of a factor have in common. A piece is a class and an owner.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Factor {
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

/// The inputs of each factor.
pub fn factors(layout: &Layout) -> Vec<Vec<usize>> {
    let Layout { geometry, classes, hand, placed, around_king, threats, .. } = *layout;
    let (area, reach) = (geometry.area(), layout.reach as i32);
    let mut factors = BTreeMap::<Factor, Vec<usize>>::new();
    let mut join = |input, shared| factors.entry(shared).or_default().push(input);

    for index in 0..2 * hand {
        join(Layout::HELD + index, Factor::InHand(index / hand, layout.kind_at(index % hand)));
    }
    let span = 2 * reach + 1;
    for input in placed..around_king {
        let (piece, square) = ((input - placed) / area % (2 * classes), (input - placed) % area);
        join(input, Factor::Piece(piece));
        join(input, Factor::PieceOnRank(piece, square % usize::from(geometry.ranks)));
    }
    for piece in 0..2 * classes {
        for bearing in 0..span * span {
            let input = around_king + (piece as i32 * span * span + bearing) as usize;
            let (files, ranks) = ((bearing / span - reach).abs(), bearing % span - reach);
            join(input, Factor::PieceAtBearing(piece, files, ranks));
            for distance in files.max(ranks.abs())..reach {
                join(input, Factor::PieceWithin(piece, distance));
            }
        }
    }
    for index in 0..Layout::ATTACKED - BESIDE_KING {
        let (bearing, state) = (index / SQUARE_STATES, index % SQUARE_STATES);
        let input = threats + BESIDE_KING + index;
        join(input, Factor::SquareState(state));
        join(input, Factor::SquareStateAtBearing(state, bearing / 3 % 2, bearing % 3));
    }
    for index in 0..classes * ATTACK_STATES {
        join(threats + Layout::ATTACKED + index, Factor::Attacked(index % ATTACK_STATES));
    }
    let counts = (threats + layout.counts()..).take(COUNT_GROUPS * COUNTS);
    let counts = counts.chain((layout.control..).take(CONTROL_COUNT_GROUPS * COUNTS));
    for (index, input) in counts.enumerate() {
        for least in 1..=index % COUNTS {
            join(input, Factor::AtLeast(index / COUNTS, least));
        }
    }
    factors.into_values().collect()
}
