//! What a ply has decided, in whichever form the next one can use.

use std::borrow::Cow;

use super::frontier::{Frontier, Frontiers, block_count};
use super::lanes::Lanes;
use super::plane::Plane;
use super::space::Space;

pub enum Positions {
    Listed(Frontiers),
    /// With the number of blocks that are not empty.
    Dense(Plane, usize),
    /// Some that nobody has asked for.
    Untold,
}

impl Positions {
    pub const NONE: Positions = Positions::Listed(Frontiers::new());

    /// How many blocks have any, as far as that is known.
    pub fn blocks(&self) -> usize {
        match self {
            Self::Listed(frontiers) => block_count(frontiers),
            Self::Dense(_, blocks) => *blocks,
            Self::Untold => usize::MAX,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks() == 0
    }

    pub fn listed(&self, space: &Space) -> Cow<'_, [Frontier]> {
        match self {
            Self::Listed(frontiers) => frontiers.into(),
            Self::Dense(plane, _) => {
                (0..space.layout.pairs.len()).map(|pair| space.list(plane, pair)).collect()
            }
            Self::Untold => Cow::default(),
        }
    }

    /// Visits some blocks of a pair in order, with their numbers. All others are empty.
    #[inline(always)]
    pub fn for_each_block(&self, space: &Space, pair: usize, mut visit: impl FnMut(usize, Lanes)) {
        match self {
            Self::Listed(frontiers) => {
                for (span, listed) in space.listed(pair, frontiers) {
                    for (number, lanes) in listed.iter() {
                        visit(span.blocks.start + number, lanes);
                    }
                }
            }
            Self::Dense(plane, _) => {
                let count = space.layout.blocks_per_pair();
                for (number, &lanes) in plane[pair * count..][..count].iter().enumerate() {
                    visit(number, lanes);
                }
            }
            Self::Untold => {}
        }
    }
}
