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
        let (geometry, regions) = (rules.geometry, rules.regions());
        let has_like_zones = regions == rules.turned().regions();
        let is_own_image = |region: Region| region.map(|it| geometry.mirrored(it)) == region;
        let verdicts = rules.repetition.verdicts;
        Self {
            mirrors: rules.pieces.iter().flat_map(|(_, it)| it.moves.parts()).all(is_mirrored)
                && regions.into_iter().all(is_own_image),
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

    /// Every set of squares that a rule names.
    fn regions(&self) -> Vec<Region> {
        let confined = self.pieces.iter().filter(|&(kind, _)| self.confines(kind));
        let confines = confined.map(|(_, piece)| piece.region);
        let by_color = self.zones().into_iter().chain(confines);
        by_color.flat_map(|it| it.0).chain([self.diagonal_lines]).collect()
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
        for (kind, _) in self.pieces.iter().filter(|&(kind, _)| self.confines(kind)) {
            turned.pieces.0[kind.index()].iter_mut().for_each(|piece| turn(&mut piece.region));
        }
        turned.diagonal_lines = self.diagonal_lines.map(|square| self.geometry.rotated(square));
        turned.repetition.verdicts.0.reverse();
        if let Goal::Checks(checks) = &mut turned.goal {
            checks.0.reverse();
        }
        turned
    }
}

fn is_mirrored(moves: Movement) -> bool {
    let has_images = |leaps: Vec<Offset>| {
        leaps.iter().all(|&leap| leaps.contains(&Offset { right: -leap.right, ..leap }))
    };
    let ranges = |direction| (moves.slide_range(direction), moves.hop_range(direction));
    let pairs = [(Left, Right), (UpLeft, UpRight), (DownLeft, DownRight)];
    has_images(moves.leaps().collect())
        && has_images(moves.lame_leaps().collect())
        && pairs.iter().all(|&(one, other)| ranges(one) == ranges(other))
}
