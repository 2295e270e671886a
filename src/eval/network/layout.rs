//! How the inputs of a game's network are numbered.

use super::symmetry::Symmetry;
use super::tension::{
    ATTACK_STATES, BESIDE_KING, CONTROL_INPUTS, COUNT_GROUPS, COUNTS, SQUARE_STATES,
};
use crate::types::{Geometry, PieceKind};
use crate::variant::{Goal, Rules, Variant, shogi};

/// In a compiled game a hand has an input for its first pawn, one for its second, and so on for
/// each of shogi's kinds.
pub const SHOGI_HAND: usize = 38;
pub const FIRST_IN_SHOGI_HAND: [(PieceKind, u8); 7] = [
    (shogi::PAWN, 0),
    (shogi::LANCE, 18),
    (shogi::KNIGHT, 22),
    (shogi::SILVER, 26),
    (shogi::GOLD, 30),
    (shogi::BISHOP, 34),
    (shogi::ROOK, 36),
];

/// In any other game each kind has so many, and the last is on once for each further piece. So the
/// inputs do not depend on the supply, which is a matter of the start.
const PLACES_IN_HAND: usize = 8;

/// More checks to give are seen as so many.
pub const MOST_CHECKS: usize = 8;

/// Where each group of inputs starts.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(super) geometry: Geometry,
    /// Whether the inputs are those of shogi's pieces, which the compiled games share.
    pub(super) is_compiled: bool,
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
    pub(super) tension: usize,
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

    /// Counted from [`Layout::tension`], as the next two are.
    pub(super) const ATTACKED: usize = BESIDE_KING + 9 * SQUARE_STATES;

    pub(super) const fn safe_check(&self) -> usize {
        Self::ATTACKED + self.classes * ATTACK_STATES
    }

    pub(super) const fn counts(&self) -> usize {
        self.safe_check() + self.classes
    }

    pub fn of(variant: Variant) -> Self {
        match variant.played_as() {
            Variant::Defined(defined) => Self::defined(defined.rules()),
            compiled => Self::compiled(compiled.rules().geometry),
        }
    }

    /// A promoted lance or knight is seen as a promoted silver.
    pub(super) const fn compiled(geometry: Geometry) -> Self {
        // Each of shogi's slots, unpromoted and promoted.
        let shogi = [0, 8, 1, 9, 2, 9, 3, 9, 4, 10, 5, 11, 6, 6, 7, 7];
        let mut class_of_kind = [0; _];
        class_of_kind.split_at_mut(shogi.len()).0.copy_from_slice(&shogi);
        let layout = Self::new(geometry, Symmetry::FULL, 12, SHOGI_HAND);
        Self { is_compiled: true, class_of_kind, ..layout }
    }

    /// Each face of each kind is a class, the unpromoted ones first.
    fn defined(rules: &Rules) -> Self {
        let kinds = rules.pieces.iter().map(|(kind, _)| kind);
        let hand = PLACES_IN_HAND * kinds.clone().filter(|kind| !kind.is_promoted()).count();
        let mut layout =
            Self::new(rules.geometry, Symmetry::of(rules), kinds.clone().count(), hand);
        for (class, kind) in (0..).zip(kinds) {
            layout.class_of_kind[kind.index()] = class;
        }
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
        let tension = around_king + 2 * classes * (2 * reach + 1) * (2 * reach + 1);
        let mut layout = Self {
            geometry,
            is_compiled: false,
            symmetry,
            classes,
            class_of_kind: [0; _],
            hand,
            reach,
            placed,
            placed_for_second,
            around_king,
            tension,
            checks: 0,
            second_player: 0,
            control: 0,
        };
        layout.checks = tension + layout.counts() + COUNT_GROUPS * COUNTS;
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

    /// In a game that is not compiled, the input for a piece in a hand that has `earlier` ones of
    /// its kind.
    #[inline(always)]
    pub(super) fn held(&self, is_theirs: bool, kind: PieceKind, earlier: u8) -> usize {
        let place = usize::from(earlier).min(PLACES_IN_HAND - 1);
        Self::HELD + usize::from(is_theirs) * self.hand + PLACES_IN_HAND * self.class(kind) + place
    }

    /// The same number for all of a hand's inputs that count one kind.
    pub(super) fn kind_at(&self, place: usize) -> usize {
        if self.is_compiled {
            FIRST_IN_SHOGI_HAND.partition_point(|&(_, first)| usize::from(first) <= place)
        } else {
            place / PLACES_IN_HAND
        }
    }

    /// Inputs of which one is on for each piece that the viewer owns. Of two for the same input,
    /// the later holds.
    pub(super) fn own_pieces(&self, rules: &Rules) -> Vec<(usize, PieceKind)> {
        let (mut inputs, area) = (Vec::new(), self.geometry.area());
        for (kind, _) in rules.pieces.iter() {
            for first in [self.placed, self.placed_for_second] {
                inputs.extend((0..area).map(|at| (first + 2 * self.class(kind) * area + at, kind)));
            }
            if !self.is_compiled && !kind.is_promoted() {
                inputs
                    .extend((0..PLACES_IN_HAND as u8).map(|it| (self.held(false, kind, it), kind)));
            }
        }
        for (kind, first) in FIRST_IN_SHOGI_HAND.into_iter().filter(|_| self.is_compiled) {
            inputs.extend((first.into()..SHOGI_HAND).map(|place| (Self::HELD + place, kind)));
        }
        inputs
    }
}
