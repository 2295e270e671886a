//! How the inputs of a game's network are numbered.

use super::FeatureSet;
use crate::types::{Geometry, PieceKind};
use crate::variant::Symmetry;
use crate::variant::{Goal, Rules, Variant, slots};

/// In [`FeatureSet::Shogi`] a hand has an input for its first pawn, one for its second, and so on for
/// each of shogi's kinds.
pub const SHOGI_HAND: usize = 38;
pub const FIRST_IN_SHOGI_HAND: [(PieceKind, u8); 7] = [
    (slots::PAWN, 0),
    (slots::LANCE, 18),
    (slots::KNIGHT, 22),
    (slots::SILVER, 26),
    (slots::GOLD, 30),
    (slots::BISHOP, 34),
    (slots::ROOK, 36),
];

/// In the general set each kind has so many, and the last is on once for each further piece. So the
/// inputs do not depend on the supply, which is a matter of the start.
const PLACES_IN_HAND: usize = 8;

/// More checks to give are seen as so many.
pub const MOST_CHECKS: usize = 8;

/// The threat features begin with a square beside the king: its bearing, whose piece is on it, its attackers and its guards.
/// After those come each attacked piece, with its class, its attackers and its defenders; each
/// class that the opponent can drop with a safe check; and the counts.
pub const BESIDE_KING: usize = 0;

/// Counts of squares: those that the viewer attacks, those near the king that the opponent
/// attacks, and the holes in the viewer's camp.
pub const ROOM: usize = 0;
pub const PRESSURE: usize = ROOM + COUNTS;
pub const HOLES: usize = PRESSURE + COUNTS;
/// How far the viewer's bishops get, and its rooks.
pub const MOBILITY: usize = HOLES + COUNTS;
pub const COUNT_GROUPS: usize = 5;

/// The inputs of control are nine more counts, and then each class that a lesser piece attacks.
pub const CONTROL_COUNT_GROUPS: usize = 9;
pub const THREATENED: usize = CONTROL_COUNT_GROUPS * COUNTS;
pub const CONTROL_INPUTS: usize = THREATENED + PieceKind::COUNT;

pub const SQUARE_STATES: usize = 3 * 3 * 3;
pub const ATTACK_STATES: usize = 2 * 3;

/// Larger counts are seen as the largest.
pub const COUNTS: usize = 26;

/// Where each group of inputs starts.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(super) geometry: Geometry,
    pub(super) features: FeatureSet,
    /// Whether the counts of [`MOBILITY`] are used.
    pub(super) has_mobility: bool,
    pub(super) symmetry: Symmetry,
    /// The kinds that the network tells apart.
    pub(super) classes: usize,
    class_of_kind: [u8; PieceKind::COUNT],
    /// The inputs of one hand.
    pub(super) hand: usize,
    /// Pieces further from the king than this many files or ranks are seen at that distance.
    pub(super) reach: usize,
    /// A piece by its square.
    pub(super) placed: usize,
    /// The same in the second player's view: other inputs if its zones are not the first's.
    pub(super) placed_for_second: usize,
    /// A piece by its bearing from the viewer's king, which carries over from corner to corner.
    pub(super) around_king: usize,
    pub(super) threats: usize,
    /// How many checks the viewer must still give, in a game that counts them.
    pub(super) checks: usize,
    /// On for the second player, in a game whose rules tell the players apart.
    pub(super) second_player: usize,
    /// It comes last, for older files end before it.
    pub(super) control: usize,
}

impl Layout {
    /// Always on, so its row is the bias.
    pub const BIAS: usize = 0;
    pub(super) const HELD: usize = 1;

    /// Counted from [`Layout::threats`], as the next two are.
    pub(super) const ATTACKED: usize = BESIDE_KING + 9 * SQUARE_STATES;

    pub(super) const fn safe_check(&self) -> usize {
        Self::ATTACKED + self.classes * ATTACK_STATES
    }

    pub(super) const fn counts(&self) -> usize {
        self.safe_check() + self.classes
    }

    /// `features` must fit `variant`.
    pub fn of(variant: Variant, features: FeatureSet) -> Self {
        match features {
            FeatureSet::General => Self::general(variant.rules()),
            FeatureSet::Shogi => Self::shogi(variant.played_as().rules()),
        }
    }

    /// A promoted lance or knight is seen as a promoted silver.
    pub(super) const fn shogi(rules: &Rules) -> Self {
        // Each of shogi's slots, unpromoted and promoted.
        let shogi = [0, 8, 1, 9, 2, 9, 3, 9, 4, 10, 5, 11, 6, 6, 7, 7];
        let mut class_of_kind = [0; _];
        class_of_kind.split_at_mut(shogi.len()).0.copy_from_slice(&shogi);
        let layout = Self::new(rules.geometry, Symmetry::FULL, 12, SHOGI_HAND);
        let has_mobility = rules.has(slots::ROOK);
        Self { features: FeatureSet::Shogi, has_mobility, class_of_kind, ..layout }
    }

    /// Each face of each kind is a class, the unpromoted ones first.
    fn general(rules: &Rules) -> Self {
        let kinds = rules.pieces.iter().map(|(kind, _)| kind);
        let hand = PLACES_IN_HAND * kinds.clone().filter(|kind| !kind.is_promoted()).count();
        let mut layout =
            Self::new(rules.geometry, Symmetry::of(rules), kinds.clone().count(), hand);
        for (class, kind) in (0..).zip(kinds) {
            layout.class_of_kind[kind.index()] = class;
        }
        layout.has_mobility = rules.has(slots::ROOK)
            || rules.pieces.iter().any(|(_, piece)| piece.moves.either().lines().slides());
        if matches!(rules.goal, Goal::Checks(_)) {
            layout.second_player += MOST_CHECKS;
            layout.control += MOST_CHECKS;
        }
        layout
    }

    const fn new(geometry: Geometry, symmetry: Symmetry, classes: usize, hand: usize) -> Self {
        let reach = if geometry.files < 9 { 3 } else { 4 };
        let (placed, placements) = (Self::HELD + 2 * hand, 2 * classes * geometry.area());
        let placed_for_second = placed + if symmetry.has_like_zones { 0 } else { placements };
        let around_king = placed_for_second + placements;
        let threats = around_king + 2 * classes * (2 * reach + 1) * (2 * reach + 1);
        let mut layout = Self {
            geometry,
            features: FeatureSet::General,
            has_mobility: false,
            symmetry,
            classes,
            class_of_kind: [0; _],
            hand,
            reach,
            placed,
            placed_for_second,
            around_king,
            threats,
            checks: 0,
            second_player: 0,
            control: 0,
        };
        layout.checks = threats + layout.counts() + COUNT_GROUPS * COUNTS;
        layout.second_player = layout.checks;
        layout.control = layout.second_player + !symmetry.has_like_players as usize;
        layout
    }

    pub const fn len(&self) -> usize {
        self.control + CONTROL_INPUTS
    }

    #[inline(always)]
    pub(super) fn class(&self, kind: PieceKind) -> usize {
        self.class_of_kind[kind.index()].into()
    }

    /// The files, or the ranks, that a bearing tells apart.
    #[inline(always)]
    pub(super) const fn span(&self) -> usize {
        2 * self.reach + 1
    }

    /// In the general set, the input for a piece in a hand that has `earlier` ones of
    /// its kind.
    #[inline(always)]
    pub(super) fn held(&self, is_theirs: bool, kind: PieceKind, earlier: u8) -> usize {
        let place = usize::from(earlier).min(PLACES_IN_HAND - 1);
        Self::HELD + usize::from(is_theirs) * self.hand + PLACES_IN_HAND * self.class(kind) + place
    }

    /// The same number for all of a hand's inputs that count one kind.
    pub(super) fn kind_at(&self, place: usize) -> usize {
        if self.features == FeatureSet::Shogi {
            FIRST_IN_SHOGI_HAND.partition_point(|&(_, first)| usize::from(first) <= place)
        } else {
            place / PLACES_IN_HAND
        }
    }

    /// Inputs of which one is on for each piece that the viewer owns. Of two for the same input,
    /// the later holds.
    pub(super) fn own_pieces(&self, rules: &Rules) -> Vec<(usize, PieceKind)> {
        let (mut inputs, area) = (Vec::new(), self.geometry.area());
        let is_shogi = self.features == FeatureSet::Shogi;
        for (kind, _) in rules.pieces.iter() {
            for first in [self.placed, self.placed_for_second] {
                inputs.extend((0..area).map(|at| (first + 2 * self.class(kind) * area + at, kind)));
            }
            if !is_shogi && !kind.is_promoted() {
                inputs
                    .extend((0..PLACES_IN_HAND as u8).map(|it| (self.held(false, kind, it), kind)));
            }
        }
        for (kind, first) in FIRST_IN_SHOGI_HAND.into_iter().filter(|_| is_shogi) {
            inputs.extend((first.into()..SHOGI_HAND).map(|place| (Self::HELD + place, kind)));
        }
        inputs
    }
}
