//! The two axes together, and how many arrangements they make.

use super::Material;
use super::axis::{Axis, Field, MAX_PIECES};
use super::lanes::{COLUMNS, ROWS};
use super::material::{OffBoard, binomial};
use crate::variant::Rules;

/// The most arrangements that a slice can have.
pub const MAX_ARRANGEMENTS: usize = 1 << 19;

/// Beyond so many, the states of an axis would take too long to list.
const MAX_STATES: f64 = 1e6;

/// Beyond so many, the blocks of one pair of kings have no 32-bit numbers.
const MAX_BLOCKS: f64 = u32::MAX as f64;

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
