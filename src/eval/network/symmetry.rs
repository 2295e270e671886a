//! Which reflections of the board leave a game's rules as they are. A network shares its weights
//! between just those.

use crate::types::{ByColor, Color, Coord, Region};
use crate::variant::Direction::{DownLeft, DownRight, Left, Right, UpLeft, UpRight};
use crate::variant::{Movement, Offset, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Whether left and right are alike.
    pub mirrors: bool,
    /// Whether each player's zones are the other's, turned round.
    pub has_like_zones: bool,
    /// Whether a repetition treats them alike too.
    pub has_like_players: bool,
}

impl Symmetry {
    pub const FULL: Self = Self { mirrors: true, has_like_zones: true, has_like_players: true };

    pub fn of(rules: &Rules) -> Self {
        let (geometry, zones) = (rules.geometry, zones(rules));
        let reflected = |region: Region, turns: bool| {
            let squares = geometry.squares().filter(|&square| region.contains(square));
            let images = squares.filter_map(|square| {
                let Coord { file, rank } = geometry.coord(square);
                let rank = if turns { geometry.ranks - 1 - rank } else { rank };
                geometry.square(Coord { file: geometry.files - 1 - file, rank })
            });
            Region(images.map(|square| 1 << square.index()).sum())
        };
        let has_like_zones =
            zones.iter().all(|zone| reflected(zone[Color::First], true) == zone[Color::Second]);
        let verdicts = rules.repetition.verdicts;
        Self {
            mirrors: rules.pieces.iter().all(|(_, piece)| is_mirrored(piece.moves))
                && zones.iter().flat_map(|zone| zone.0).all(|it| reflected(it, false) == it),
            has_like_zones,
            has_like_players: has_like_zones && verdicts[Color::First] == verdicts[Color::Second],
        }
    }
}

/// Where each player promotes, drops and wins by a try.
pub fn zones(rules: &Rules) -> [ByColor<Region>; 3] {
    let tries = rules.try_rule.map(|rule| rule.region).unwrap_or_default();
    [rules.promotion.zone, rules.drops.region, tries]
}

fn is_mirrored(moves: Movement) -> bool {
    let has_image =
        |leap: Offset| moves.leaps().any(|it| it == Offset { right: -leap.right, ..leap });
    let pairs = [(Left, Right), (UpLeft, UpRight), (DownLeft, DownRight)];
    moves.leaps().all(has_image)
        && pairs.iter().all(|&(one, other)| moves.slide_range(one) == moves.slide_range(other))
}
