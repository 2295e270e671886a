//! Reads version 1 of the format, which held only the two 3x4 games.
//!
//! It codes the same blocks in the same way, but has a record for each slice.

use std::sync::OnceLock;

use super::axes::Axes;
use super::axis::Field;
use super::header::{Distances, START};
use super::layout::{Arrangement, Layout};
use super::model::Model;
use super::part::{Part, Records};
use super::record::Address;
use super::source::Source;
use super::spot::Spot;
use super::subsets::Subsets;
use super::{Material, TableError, TableId};
use crate::types::PieceKind;
use crate::variant::Variant;
use crate::variant::slots::{CHICK, ELEPHANT, GIRAFFE};

const ANIMALS: [PieceKind; 3] = [GIRAFFE, ELEPHANT, CHICK];
const HEADER_BYTES: usize = START + 8;

pub fn read_id(source: &Source) -> Result<TableId, TableError> {
    let [game, counts @ ..] = source.read_u32(START)?.to_le_bytes();
    let variant = [Variant::Dobutsu, Variant::TwelveJanggi].get(usize::from(game));
    let variant = variant.filter(|_| counts.iter().all(|&count| count <= 2));
    let material = Material::new(ANIMALS.into_iter().zip(counts));
    Ok(TableId { variant: *variant.ok_or_else(|| source.damaged())?, material })
}

pub fn read_part(source: &Source, id: TableId) -> Result<Part, TableError> {
    let longest = u8::try_from(source.read_u32(START + 4)?).map_err(|_| source.damaged())?;
    let losses = (1..=u16::from(longest)).map(|moves| 2 * moves).collect();
    let distances = Distances { losses, ..Distances::default() };

    let field = |kind, shift| Field {
        kind,
        count: id.material.count(kind),
        has_two_faces: kind == CHICK,
        shift,
    };
    let fields = [vec![field(GIRAFFE, 0), field(ELEPHANT, 2)], vec![field(CHICK, 0)]];
    let layout = Layout::new(&id.rules(), Axes::with_fields(&id.rules(), fields));
    let slices = Subsets::new(layout.rules.geometry.area() - 2, vec![1; layout.most_slots() + 1]);

    let model_end = HEADER_BYTES + 2 * Model::length(distances.entries());
    let bytes =
        source.read_checked(0..model_end + 4 * (layout.pairs.len() * slices.total() + 1))?;
    let offsets = bytes[model_end..].as_chunks().0.iter();
    let offsets: Vec<_> = offsets.map(|&offset| u32::from_le_bytes(offset) as usize).collect();
    let model = Model::from_bytes(&layout, &bytes[HEADER_BYTES..model_end]);
    let model = model.filter(|_| offsets.is_sorted()).ok_or_else(|| source.damaged())?;

    let orders: Vec<_> = (0..=layout.most_slots()).map(|slots| order(&layout, slots)).collect();
    let records = Records::Other(Box::new(move |layout: &Layout, spot: Spot| {
        let (set, arrangement) = layout.blocks.unrank(spot.block);
        let order = &orders[set.count_ones() as usize];
        let record = spot.pair * slices.total() + slices.rank_of(set);
        Address { record, number: order[arrangement], count: order.len() }
    }));
    Ok(Part { layout, distances, model, records, offsets, decoded: OnceLock::new() })
}

/// The place in its record of each arrangement. They are sorted by the animals in their slots.
fn order(layout: &Layout, slots: usize) -> Vec<usize> {
    let lineup = |&arrangement: &Arrangement| -> Vec<_> {
        let mut kinds = layout.pages(slots, arrangement).map(|page| page.board.iter());
        let kinds = (0..slots)
            .filter_map(|slot| kinds[usize::from(arrangement.row_slots >> slot & 1)].next());
        kinds.map(|(kind, _)| ANIMALS.iter().position(|animal| animal == kind)).collect()
    };
    let lineups: Vec<_> = layout.arrangements(slots).iter().map(lineup).collect();
    lineups.iter().map(|own| lineups.iter().filter(|&other| other < own).count()).collect()
}
