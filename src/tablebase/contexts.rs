//! What is known of an entry from those before it in its block.
//!
//! A position that is lost is nearly always lost, and no later, if one more piece belongs to the
//! attacker. So an entry's context is the fastest loss among its *parents*, the lanes in which the
//! defender has one of the attacker's pieces, and the entry in which a piece is not yet promoted.

use std::array;

use super::lanes::{Block, COLUMNS, Lane, LaneBox, NOT_LOST, ROWS, members};
use super::layout::Layout;

/// A context grades an entry: losses from fastest to slowest, then these two.
const GRADE_NOT_LOST: u8 = 15;
const GRADE_ABSENT: u8 = 16;
const GRADES: u16 = 17;
pub const CONTEXTS: usize = 2 * (GRADES * GRADES) as usize;

#[inline(always)]
fn grade(entry: u16) -> u8 {
    // From the twelfth on, four entries share a grade.
    let loss = entry.wrapping_sub(1).min((entry.min(24) + 35) / 4) as u8;
    if entry == NOT_LOST { GRADE_NOT_LOST } else { loss }
}

#[derive(Clone)]
pub struct Contexts {
    /// The bits of a lane that are owners.
    owners: u8,
    /// For each row, the bit of the first promoted piece's face, or else of the last that has two.
    faces: [u8; 16],
}

impl Contexts {
    pub fn of(layout: &Layout) -> Contexts {
        let [(columns, _), (rows, faces)] =
            [COLUMNS, ROWS].map(|axis| layout.axes[axis].owner_and_face_bits());
        let face = |row: usize| match row as u8 & faces {
            0 => faces.checked_ilog2().map_or(0, |bit| 1 << bit),
            promoted => promoted & promoted.wrapping_neg(),
        };
        Contexts { owners: Lane::new([columns, rows]).0, faces: array::from_fn(face) }
    }

    /// Visits `lanes` in order, up to the row `last_row`. `entry` is told each one's context, and
    /// gives its entry.
    ///
    /// Clearing a bit of a lane leads to a parent, or else to the lane itself, which is still absent.
    #[inline(always)]
    pub fn walk(&self, lanes: LaneBox, last_row: u8, mut entry: impl FnMut(usize, usize) -> u16) {
        let mut grades = [[GRADE_ABSENT; 16]; 16];
        let parent = |code: usize, bit: usize, owners: u8| code & !(usize::from(owners) & 1 << bit);
        for row in
            members(lanes.rows() & u16::MAX >> (15 - last_row)).map(|row| usize::from(row % 16))
        {
            let mut by_rows = [GRADE_ABSENT; 16];
            for bit in 0..4 {
                for (fastest, grade) in
                    by_rows.iter_mut().zip(&grades[parent(row, bit, self.owners / 16)])
                {
                    *fastest = (*fastest).min(*grade);
                }
            }
            let unpromoted = grades[row & !usize::from(self.faces[row])];
            let grades = &mut grades[row];
            for column in members(lanes.columns()).map(|column| usize::from(column % 16)) {
                let parents = (0..4).rev().map(|bit| grades[parent(column, bit, self.owners)]);
                let context =
                    self.context(row, parents.fold(by_rows[column], u8::min), unpromoted[column]);
                grades[column] = grade(entry(row * 16 + column, context.into()));
            }
        }
    }

    /// Visits `lanes` with the contexts that [`Contexts::walk`] gives. Since all entries are known,
    /// whole vectors of those are worked out at once.
    #[inline(always)]
    pub fn walk_known(&self, lanes: LaneBox, block: &Block, mut visit: impl FnMut(u16, usize)) {
        // A lane's parents lie up to half a block before it.
        const MARGIN: usize = Lane::COUNT / 2;
        let (mut grades, mut fastest) =
            ([GRADE_ABSENT; MARGIN + Lane::COUNT], [GRADE_ABSENT; Lane::COUNT]);
        let mut absent = [GRADE_ABSENT; 16];
        members(lanes.columns()).for_each(|column| absent[usize::from(column % 16)] = 0);
        for row in members(lanes.rows()).map(|row| 16 * usize::from(row % 16)) {
            for column in 0..16 {
                grades[MARGIN + row + column] = grade(block[row + column]).max(absent[column]);
            }
        }
        for bit in (0..8).filter(|bit| self.owners >> bit & 1 != 0) {
            let parents = &grades[MARGIN - (1 << bit)..][..Lane::COUNT];
            for lane in 0..Lane::COUNT {
                fastest[lane] = fastest[lane].min(parents[lane].max(LACKS_BIT[bit][lane]));
            }
        }
        for row in members(lanes.rows()).map(|row| usize::from(row % 16)) {
            let face = row & usize::from(self.faces[row]);
            let unpromoted =
                &grades[if face == 0 { 0 } else { MARGIN + 16 * (row - face) }..][..16];
            let mut contexts = [0; 16];
            for column in 0..16 {
                contexts[column] =
                    self.context(row, fastest[16 * row + column], unpromoted[column]);
            }
            for column in members(lanes.columns()).map(|column| usize::from(column % 16)) {
                visit(block[16 * row + column], contexts[column].into());
            }
        }
    }

    #[inline(always)]
    fn context(&self, row: usize, fastest: u8, unpromoted: u8) -> u16 {
        let is_attackers = row as u8 & self.faces[row] >> 1 != 0;
        (u16::from(fastest) * GRADES + u16::from(unpromoted)) * 2 + u16::from(is_attackers)
    }
}

/// For each bit and lane, [`GRADE_ABSENT`] if the lane lacks it.
static LACKS_BIT: [[u8; Lane::COUNT]; 8] = {
    let (mut table, mut index) = ([[0; Lane::COUNT]; 8], 0);
    while index < 8 * Lane::COUNT {
        let (bit, lane) = (index / Lane::COUNT, index % Lane::COUNT);
        table[bit][lane] = if lane >> bit & 1 == 0 { GRADE_ABSENT } else { 0 };
        index += 1;
    }
    table
};
