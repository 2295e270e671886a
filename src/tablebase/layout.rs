//! The order of positions in a table.
//!
//! From the outside in, a position is found by its pair of [`Kings`], its [`Slice`] (the squares
//! that the other pieces occupy), its [`Arrangement`] and its lane. The 256 lanes of one
//! arrangement in one slice are a *block*. The occupied squares, in order, are a slice's *slots*.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Material;
use super::axis::{Axis, Field, MAX_PIECES, Page};
use super::lanes::{COLUMNS, LaneBox, ROWS};
use super::material::{OffBoard, binomial};
use super::reach::{Kinds, Line, Reach, only};
use super::subsets::Subsets;
use super::{ATTACKER, DEFENDER};
use crate::types::{Bitboard, ByColor, Color, Geometry, PieceKind, Square};
use crate::variant::{Rules, Symmetry, Wdl};

pub type Kings = ByColor<Square>;

/// The most arrangements that a slice can have.
pub const MAX_ARRANGEMENTS: usize = 1 << 19;

/// Beyond so many, the states of an axis would take too long to list.
const MAX_STATES: f64 = 1e6;

/// Beyond so many, the blocks of one pair of kings have no 32-bit numbers.
const MAX_BLOCKS: f64 = u32::MAX as f64;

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
}

pub fn squares_of(kings: Kings) -> u128 {
    1 << kings[DEFENDER].index() | 1 << kings[ATTACKER].index()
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

/// A condition on a slice: that one of a player's pieces is of certain kinds.
pub struct Guard {
    color: Color,
    /// Whether the king meets it, whatever the others are.
    is_met: bool,
    slots: ArrayVec<(u8, Kinds), MAX_PIECES>,
}

impl Guard {
    pub const NEVER: Guard = Guard { color: DEFENDER, is_met: false, slots: ArrayVec::new_const() };

    /// That `color` has a piece on `square`.
    pub fn occupying(slice: &Slice, color: Color, square: Square) -> Guard {
        let slot = (slice.occupied >> square.index() & 1 != 0)
            .then(|| (slot_of(slice.occupied, square), Kinds::MAX));
        Guard { color, is_met: slice.kings[color] == square, slots: slot.into_iter().collect() }
    }
}

/// The pieces of a table, before their arrangements are listed.
pub struct Axes(pub [Axis; 2]);

impl Axes {
    /// `None` if there are more pieces than a layout can number.
    pub fn of(rules: &Rules, material: Material) -> Option<Axes> {
        let (fields, room) = (Field::of(rules, material), rules.geometry.area() - 2);
        let states = |fields: &Vec<Field>| {
            let own = Material::new(fields.iter().map(|field| (field.kind, field.count)));
            own.placements(rules, own.total().min(room))
        };
        if material.total() > MAX_PIECES
            || material.placements(rules, room) > 256.0 * MAX_BLOCKS
            || fields.iter().any(|fields| states(fields) > MAX_STATES)
        {
            return None;
        }
        let axes = Axes::with_fields(rules, fields);
        let counts = axes.arrangement_counts(room);
        let blocks =
            counts.iter().enumerate().map(|(slots, &it)| binomial(room, slots) * it as f64);
        (blocks.sum::<f64>() < MAX_BLOCKS && counts.iter().all(|&it| it <= MAX_ARRANGEMENTS))
            .then_some(axes)
    }

    pub fn with_fields(rules: &Rules, fields: [Vec<Field>; 2]) -> Axes {
        Axes(fields.map(|it| Axis::new(it, OffBoard::of(rules), rules.geometry.area() - 2)))
    }

    /// For each number of slots, on a board with `room` for so many.
    pub fn arrangement_counts(&self, room: usize) -> Vec<usize> {
        let pieces = self.0.iter().flat_map(|axis| &axis.fields).map(|it| usize::from(it.count));
        let count = |slots: usize| {
            let pages =
                |rows| self.0[ROWS].pages(rows).len() * self.0[COLUMNS].pages(slots - rows).len();
            (0..=slots).map(|rows| binomial(slots, rows).round() as usize * pages(rows)).sum()
        };
        (0..=pieces.sum::<usize>().min(room)).map(count).collect()
    }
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

    #[inline]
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
            let image = self.is_mirrored.then(|| kings.0.map(|it| geometry.mirrored(it)))?;
            Some((number(image)?, true))
        })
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

    /// That `color` attacks `target`, with the king of the other out of the way.
    pub fn attack(&self, slice: &Slice, color: Color, target: Square) -> Guard {
        self.guard(slice, color, target, |_| Kinds::MAX)
    }

    /// That `color` could capture the other's king, in a game without a check rule or with one.
    pub fn king_capture(&self, slice: &Slice, color: Color) -> Guard {
        let has_check_rule = self.rules.has_check_rule();
        let allowed = |line: &Line| if has_check_rule { Kinds::MAX } else { line.may_capture() };
        self.guard(slice, color, slice.kings[!color], allowed)
    }

    fn guard(
        &self,
        slice: &Slice,
        color: Color,
        target: Square,
        allowed: impl Fn(&Line) -> Kinds,
    ) -> Guard {
        let kinds = |from| {
            let line = self.reach.line(color, from, target);
            line.attackers(slice.occupied | 1 << slice.kings[color].index()) & allowed(line)
        };
        let slots = (0..).zip(Bitboard(slice.occupied).map(kinds));
        Guard {
            color,
            is_met: kinds(slice.kings[color]) & only(PieceKind::KING) != 0,
            slots: slots.filter(|&(_, kinds)| kinds & !only(PieceKind::KING) != 0).collect(),
        }
    }

    /// The positions of a block that meet none of `guards`.
    #[inline]
    pub fn unguarded(&self, slots: usize, arrangement: Arrangement, guards: &[Guard]) -> LaneBox {
        let pages = self.pages(slots, arrangement);
        let mut lanes = LaneBox([pages[COLUMNS].codes, pages[ROWS].codes]);
        for guard in guards {
            if guard.is_met {
                return LaneBox::EMPTY;
            }
            for &(slot, kinds) in &guard.slots {
                let axis = usize::from(arrangement.row_slots >> slot & 1);
                let rows_before = (arrangement.row_slots & ((1 << slot) - 1)).count_ones() as usize;
                let place =
                    if axis == ROWS { rows_before } else { usize::from(slot) - rows_before };
                let (kind, codes) = &pages[axis].board[place];
                let codes_if = |face: usize| {
                    codes[2 * face + guard.color as usize]
                        * (kinds >> (kind.index() + face) & 1) as u16
                };
                lanes.0[axis] &= !(codes_if(0) | codes_if(1));
            }
        }
        lanes
    }

    /// For some blocks of a pair, the positions that have an entry: the defender cannot capture
    /// the king.
    pub fn stored_lanes(&self, pair: usize, blocks: Range<usize>) -> impl Iterator<Item = LaneBox> {
        self.slices(pair, blocks).flat_map(move |(slice, span)| {
            let (slots, capture) = (slice.slots(), [self.king_capture(&slice, DEFENDER)]);
            self.arrangements(slots)[span]
                .iter()
                .map(move |&it| self.unguarded(slots, it, &capture))
        })
    }
}

/// Whether a table holds these kings rather than their mirror image.
pub fn is_canonical(geometry: Geometry, kings: Kings) -> bool {
    kings.0 <= kings.0.map(|it| geometry.mirrored(it))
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
