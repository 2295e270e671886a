//! Which reflections of the board leave a game's rules as they are. A network shares its weights
//! between just those, and a table its entries.

use super::Direction::{DownLeft, DownRight, Left, Right, UpLeft, UpRight};
use super::{Goal, Movement, Offset, Rules};
use crate::types::{ByColor, Color, Region};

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
        let (geometry, zones) = (rules.geometry, rules.zones());
        let has_like_zones = zones == rules.turned().zones();
        let is_own_image = |region: Region| region.map(|it| geometry.mirrored(it)) == region;
        let verdicts = rules.repetition.verdicts;
        Self {
            mirrors: rules.pieces.iter().all(|(_, piece)| is_mirrored(piece.moves))
                && zones.iter().flat_map(|zone| zone.0).all(is_own_image),
            has_like_zones,
            has_like_players: has_like_zones && verdicts[Color::First] == verdicts[Color::Second],
        }
    }
}

impl Rules {
    /// Where each player promotes, drops and wins by a try.
    pub fn zones(&self) -> [ByColor<Region>; 3] {
        let tries = self.try_rule.map(|rule| rule.region).unwrap_or_default();
        [self.promotion.zone, self.drops.region, tries]
    }

    /// The same game once the players have changed seats.
    pub fn turned(&self) -> Self {
        let turn = |zone: &mut ByColor<Region>| {
            zone.0 =
                [zone.0[1], zone.0[0]].map(|it| it.map(|square| self.geometry.rotated(square)));
        };
        let mut turned = *self;
        turn(&mut turned.promotion.zone);
        turn(&mut turned.drops.region);
        turned.try_rule.iter_mut().for_each(|rule| turn(&mut rule.region));
        turned.repetition.verdicts.0.reverse();
        if let Goal::Checks(checks) = &mut turned.goal {
            checks.0.reverse();
        }
        turned
    }
}

fn is_mirrored(moves: Movement) -> bool {
    let has_image =
        |leap: Offset| moves.leaps().any(|it| it == Offset { right: -leap.right, ..leap });
    let pairs = [(Left, Right), (UpLeft, UpRight), (DownLeft, DownRight)];
    moves.leaps().all(has_image)
        && pairs.iter().all(|&(one, other)| moves.slide_range(one) == moves.slide_range(other))
}
