//! The order of positions in a table.
//!
//! From the outside in, a position is found by its pair of [`Kings`], its [`Slice`] (the squares
//! that the other pieces occupy), its [`Arrangement`] and its lane. The 256 lanes of one
//! arrangement in one slice are a *block*. The occupied squares, in order, are a slice's *slots*.

use std::ops::Range;

use super::axes::Axes;
use super::axis::{Axis, Page};
use super::kings::{Kings, is_canonical, mirrored, open_pairs};
use super::lanes::{COLUMNS, ROWS};
use super::reach::Reach;
use super::subsets::Subsets;
use super::{ATTACKER, DEFENDER};
use crate::types::{PieceKind, Square};
use crate::variant::{Rules, Symmetry};

#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub kings: Kings,
    /// Without the kings.
    pub occupied: u128,
}

impl Slice {
    pub fn slots(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// `None` for a square that is empty or a king's.
    #[inline]
    pub fn slot(&self, square: Square) -> Option<u8> {
        (self.occupied >> square.index() & 1 != 0).then(|| slot_of(self.occupied, square))
    }
}

/// How many of the `occupied` squares come before `square`.
pub fn slot_of(occupied: u128, square: Square) -> u8 {
    (occupied & ((1 << square.index()) - 1)).count_ones() as u8
}

/// One way to fill the slots.
#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    /// The set of slots whose pieces belong to the rows.
    pub row_slots: u16,
    pub pages: [u32; 2],
}

/// Lists the slices and arrangements of one material, and finds their numbers.
pub struct Layout {
    pub rules: Rules,
    pub reach: Reach,
    pub axes: [Axis; 2],
    /// The axis of the kind in each slot.
    pub axis_of: [u8; PieceKind::SLOTS],
    /// Whether a pair of kings also stands for its mirror image.
    pub is_mirrored: bool,
    pub pairs: Vec<Kings>,
    /// By the kings' squares.
    pair_numbers: Vec<Option<u16>>,
    /// By the number of slots.
    arrangements: Vec<Vec<Arrangement>>,
    /// By the number of slots, and then by [`Arrangement::row_slots`].
    first_arrangements: Vec<Vec<u32>>,
    /// The first block of each slice within its pair, by its squares with the kings' cut out.
    pub blocks: Subsets,
}

impl Layout {
    /// The positions that a table holds.
    pub fn new(rules: &Rules, axes: Axes) -> Layout {
        Layout::with_pairs(rules, axes, Symmetry::of(rules).mirrors, open_pairs(rules))
    }

    /// Of two `pairs` that are each other's images, only the lower is kept if `is_mirrored`.
    pub fn with_pairs(
        rules: &Rules,
        axes: Axes,
        is_mirrored: bool,
        mut pairs: Vec<Kings>,
    ) -> Layout {
        let geometry = rules.geometry;
        pairs.retain(|&kings| !is_mirrored || is_canonical(geometry, kings));
        let mut pair_numbers = vec![None; geometry.area().pow(2)];
        for (number, kings) in (0..).zip(&pairs) {
            pair_numbers[kings[DEFENDER].index() * geometry.area() + kings[ATTACKER].index()] =
                Some(number);
        }
        let mut axis_of = [COLUMNS as u8; PieceKind::SLOTS];
        axes.0[ROWS].fields.iter().for_each(|field| axis_of[field.kind.slot()] = ROWS as u8);
        let counts = axes.arrangement_counts(geometry.area() - 2);
        let (arrangements, first_arrangements) =
            (0..counts.len()).map(|slots| list_arrangements(&axes.0, slots)).unzip();
        Layout {
            rules: *rules,
            reach: Reach::new(rules),
            axes: axes.0,
            axis_of,
            is_mirrored,
            pairs,
            pair_numbers,
            arrangements,
            first_arrangements,
            blocks: Subsets::new(geometry.area() - 2, counts),
        }
    }

    #[inline]
    pub fn blocks_per_pair(&self) -> usize {
        self.blocks.total()
    }

    pub fn block_count(&self) -> usize {
        self.pairs.len() * self.blocks_per_pair()
    }

    /// The most slots that a slice has.
    pub fn most_slots(&self) -> usize {
        self.arrangements.len() - 1
    }

    #[inline]
    pub fn arrangements(&self, slots: usize) -> &[Arrangement] {
        &self.arrangements[slots]
    }

    #[inline]
    pub fn arrangement_number(&self, slots: usize, arrangement: Arrangement) -> usize {
        let columns = self.axes[COLUMNS].pages(slots - arrangement.row_slots.count_ones() as usize);
        let first = self.first_arrangements[slots][usize::from(arrangement.row_slots)];
        let [column, row] = arrangement.pages.map(|page| page as usize);
        first as usize + row * columns.len() + column
    }

    #[inline(always)]
    pub fn pages(&self, slots: usize, arrangement: Arrangement) -> [&Page; 2] {
        let rows = arrangement.row_slots.count_ones() as usize;
        let page =
            |axis: usize, placed| &self.axes[axis].pages(placed)[arrangement.pages[axis] as usize];
        [page(COLUMNS, slots - rows), page(ROWS, rows)]
    }

    /// The number of a pair of kings, and whether that is their mirror image's.
    #[inline]
    pub fn find_pair(&self, kings: Kings) -> Option<(usize, bool)> {
        let geometry = self.rules.geometry;
        let number = |[defender, attacker]: [Square; 2]| {
            self.pair_numbers[defender.index() * geometry.area() + attacker.index()]
                .map(usize::from)
        };
        number(kings.0).map(|pair| (pair, false)).or_else(|| {
            let image = self.is_mirrored.then(|| mirrored(geometry, kings).0)?;
            Some((number(image)?, true))
        })
    }

    /// Whether a pair of kings holds both a position and its mirror image.
    pub fn has_both_images(&self, kings: Kings) -> bool {
        self.is_mirrored && mirrored(self.rules.geometry, kings) == kings
    }

    /// The slices that hold some `blocks` of a pair, each with its arrangements among them.
    pub fn slices(
        &self,
        pair: usize,
        blocks: Range<usize>,
    ) -> impl Iterator<Item = (Slice, Range<usize>)> {
        let (kings, (first, mut skipped)) = (self.pairs[pair], self.blocks.unrank(blocks.start));
        let mut left = blocks.len();
        self.blocks.from(first).map_while(move |packed| {
            let spread = |set: u128, king: Square| {
                let below = (1 << king.index()) - 1;
                set & below | (set & !below) << 1
            };
            let [low, high] = [kings.0[0].min(kings.0[1]), kings.0[0].max(kings.0[1])];
            let slice = Slice { kings, occupied: spread(spread(packed, low), high) };
            let span = std::mem::take(&mut skipped)..self.arrangements(slice.slots()).len();
            let span = span.start..span.end.min(span.start + left);
            left -= span.len();
            (!span.is_empty()).then_some((slice, span))
        })
    }
}

/// All arrangements of so many slots, and the first for each set of the rows' slots.
fn list_arrangements(axes: &[Axis; 2], slots: usize) -> (Vec<Arrangement>, Vec<u32>) {
    let (mut arrangements, mut firsts) = (Vec::new(), Vec::new());
    for row_slots in (0..1_u32 << slots).map(|set| set as u16) {
        firsts.push(arrangements.len() as u32);
        let rows = row_slots.count_ones() as usize;
        for row in 0..axes[ROWS].pages(rows).len() as u32 {
            let columns = 0..axes[COLUMNS].pages(slots - rows).len() as u32;
            arrangements
                .extend(columns.map(|column| Arrangement { row_slots, pages: [column, row] }));
        }
    }
    (arrangements, firsts)
}
