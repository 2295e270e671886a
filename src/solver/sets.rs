//! The sets of squares that the pieces beside the kings can occupy.
//!
//! Moves of those pieces do not depend on where the kings are, unless a king is in the way. So they
//! are listed once for each set, and a pair of kings and a set make a slice.

use crate::tablebase::layout::Layout;
use crate::tablebase::subsets::Subsets;
use crate::types::{Region, Square};

pub struct Sets {
    pub squares: Vec<u128>,
    numbers: Subsets,
    mirrored: Vec<u32>,
    rotated: Vec<u32>,
    /// For each set that has room for one more, by that square.
    grown: Vec<Box<[u32]>>,
}

impl Sets {
    pub fn new(layout: &Layout) -> Sets {
        let (geometry, most) = (layout.rules.geometry, layout.most_slots());
        let numbers = Subsets::new(geometry.area(), vec![1; most + 1]);
        let squares: Vec<_> = numbers.from(0).collect();
        let images = |image: &dyn Fn(Square) -> Square| {
            squares.iter().map(|&set| numbers.rank_of(Region(set).map(image).0) as u32).collect()
        };
        let grown = |&set: &u128| {
            let squares = geometry.squares().filter(|_| (set.count_ones() as usize) < most);
            squares.map(|square| numbers.rank_of(set | 1 << square.index()) as u32).collect()
        };
        Sets {
            mirrored: images(&|square| geometry.mirrored(square)),
            rotated: images(&|square| geometry.rotated(square)),
            grown: squares.iter().map(grown).collect(),
            squares,
            numbers,
        }
    }

    pub fn count(&self) -> usize {
        self.squares.len()
    }

    pub fn number(&self, squares: u128) -> usize {
        self.numbers.rank_of(squares)
    }

    #[inline(always)]
    pub fn mirrored(&self, set: usize) -> usize {
        self.mirrored[set] as usize
    }

    #[inline(always)]
    pub fn rotated(&self, set: usize) -> usize {
        self.rotated[set] as usize
    }

    /// `None` if the game has no piece left for `square`.
    #[inline(always)]
    pub fn with(&self, set: usize, square: Square) -> Option<usize> {
        self.grown[set].get(square.index()).map(|&set| set as usize)
    }
}
