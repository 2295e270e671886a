//! How a player's view turns pieces into inputs.

use super::FeatureSet;
use super::layout::{FIRST_IN_SHOGI_HAND, Layout, MOST_CHECKS, SHOGI_HAND};
use crate::position::Board;
use crate::types::{Color, Geometry, Piece, Square};
use crate::variant::{Ruleset, Variant};

/// The board as one player sees it: from its own side and, if left and right are alike, mirrored
/// so that its king is on the right. If that king is on the centre file, the other king decides.
#[derive(Clone, Copy)]
pub struct View<'a> {
    map: &'a FeatureMap,
    pub color: Color,
    pub king: Square,
    /// Twice the colour, and one more if the files are reversed.
    orientation: usize,
}

impl<'a> View<'a> {
    /// How many views there are for each square of the king.
    pub const ORIENTATIONS: usize = 4;

    /// `map` is that of the board's game.
    #[inline(always)]
    pub fn of<R: Ruleset>(map: &'a FeatureMap, board: &Board<R>, color: Color) -> Self {
        let Layout { geometry, symmetry, .. } = map.folded::<R>().layout;
        // The attacker of a mating problem has no king.
        let king = |color| board.king(color).unwrap_or(Square::new(geometry.area() / 2));
        let [ours, theirs] = [color, !color].map(|color| geometry.coord(king(color)).file);
        // With both kings on the centre file, the second player's board is turned round.
        let centre = geometry.files / 2;
        let is_reversed = match (symmetry.mirrors, geometry.files % 2) {
            (false, _) => color == Color::Second,
            (true, 0) => ours >= centre,
            (true, _) => (ours, theirs, color as u8) > (centre, centre, 0),
        };
        let orientation = 2 * color as usize + usize::from(is_reversed);
        Self { map, color, king: king(color), orientation }
    }

    #[inline(always)]
    pub fn layout<R: Ruleset>(self) -> &'a Layout {
        &self.map.folded::<R>().layout
    }

    #[inline(always)]
    pub fn features<R: Ruleset>(self) -> FeatureSet {
        self.map.features::<R>()
    }

    /// Two views with the same index see each piece as the same inputs.
    #[inline(always)]
    pub fn index(self) -> usize {
        Self::ORIENTATIONS * self.king.index() + self.orientation
    }

    /// The two inputs of a piece on the board.
    #[inline(always)]
    pub fn piece<R: Ruleset>(self, piece: Piece, square: Square) -> [usize; 2] {
        let layout = self.layout::<R>();
        let class = 2 * layout.class(piece.kind()) + usize::from(piece.color() != self.color);
        let placed =
            if self.color == Color::First { layout.placed } else { layout.placed_for_second };
        [
            placed + class * layout.geometry.area() + self.see::<R>(square),
            layout.around_king + class * layout.span() * layout.span() + self.bearing::<R>(square),
        ]
    }

    /// Where a square beside the king is, from 0 to 8.
    #[inline(always)]
    pub fn direction<R: Ruleset>(self, square: Square) -> usize {
        // Squares are quicker than bearings, but tell the directions apart only on three ranks.
        let layout = self.layout::<R>();
        let (stride, from, to) = if R::COMPILED.is_some() {
            (layout.geometry.ranks.into(), self.see::<R>(self.king), self.see::<R>(square))
        } else {
            (layout.span(), layout.reach * (layout.span() + 1), self.bearing::<R>(square))
        };
        let offset = to + stride + 1 - from;
        3 * (offset / stride) + offset % stride
    }

    /// In [`FeatureSet::Shogi`], the inputs of both hands, as bits counted from [`Layout::HELD`].
    #[inline(always)]
    pub fn held<R: Ruleset>(self, board: &Board<R>) -> u128 {
        let [ours, theirs] = [self.color, !self.color].map(|color| unary(board, color));
        u128::from(ours) | u128::from(theirs) << SHOGI_HAND
    }

    /// Gives `add` the inputs for what the pieces do not show.
    #[inline(always)]
    pub fn standing<R: Ruleset>(self, board: &Board<R>, mut add: impl FnMut(usize)) {
        let layout = self.layout::<R>();
        if let Some(left) = board.checks_left() {
            add(layout.checks + usize::from(left[self.color]).clamp(1, MOST_CHECKS) - 1);
        }
        if !layout.symmetry.has_like_players && self.color == Color::Second {
            add(layout.second_player);
        }
    }

    #[inline(always)]
    fn bearing<R: Ruleset>(self, square: Square) -> usize {
        self.map.folded::<R>().bearings[self.see::<R>(self.king)][self.see::<R>(square)].into()
    }

    #[inline(always)]
    fn see<R: Ruleset>(self, square: Square) -> usize {
        self.map.folded::<R>().seen[self.orientation % Self::ORIENTATIONS][square.index()].into()
    }
}

/// A game's [`Layout`], and the geometry of its views, worked out beforehand.
pub struct FeatureMap {
    layout: Layout,
    /// For each orientation and square, the square that it is seen as.
    seen: [[u8; Square::SLOTS]; View::ORIENTATIONS],
    /// For a king and a square, the files and ranks from one to the other, as one number.
    bearings: [[u8; Self::SQUARES]; Self::SQUARES],
}

impl FeatureMap {
    const SQUARES: usize = 81;

    pub fn of(variant: Variant, features: FeatureSet) -> Self {
        Self::new(Layout::of(variant, features))
    }

    pub fn inputs(&self) -> usize {
        self.layout.len()
    }

    /// Only the universal ruleset meets both sets, so for the others this is a constant.
    #[inline(always)]
    pub(super) fn features<R: Ruleset>(&self) -> FeatureSet {
        let known = if R::COMPILED.is_some() { FeatureSet::Shogi } else { FeatureSet::General };
        debug_assert!(R::IS_UNIVERSAL || self.layout.features == known);
        if R::IS_UNIVERSAL { self.layout.features } else { known }
    }

    /// The same map, but a constant in a compiled game, so that its numbers fold into the code.
    #[inline(always)]
    fn folded<R: Ruleset>(&self) -> &Self {
        let constant = const {
            &match R::COMPILED {
                Some(game) => Some(Self::new(Layout::shogi(game.rules()))),
                None => None,
            }
        };
        constant.as_ref().unwrap_or(self)
    }

    const fn new(layout: Layout) -> Self {
        const fn clipped(from: u8, to: u8, reach: u8) -> u8 {
            let steps = (to + reach).saturating_sub(from);
            if steps < 2 * reach { steps } else { 2 * reach }
        }
        let geometry = layout.geometry;
        let (Geometry { files, ranks }, reach) = (geometry, layout.reach as u8);
        let mut map = Self { layout, seen: [[0; _]; _], bearings: [[0; _]; _] };
        let mut pair = 0;
        while pair < geometry.area() * geometry.area() {
            let (king, square) = (pair / geometry.area(), pair % geometry.area());
            let (from, to) =
                (geometry.coord(Square::new(king)), geometry.coord(Square::new(square)));
            map.bearings[king][square] = (2 * reach + 1) * clipped(from.file, to.file, reach)
                + clipped(from.rank, to.rank, reach);
            let (mirrored, turned) = (files - 1 - to.file, ranks - 1 - to.rank);
            map.seen[0][square] = to.file * ranks + to.rank;
            map.seen[1][square] = mirrored * ranks + to.rank;
            map.seen[2][square] = to.file * ranks + turned;
            map.seen[3][square] = mirrored * ranks + turned;
            pair += 1;
        }
        map
    }
}

#[inline(always)]
fn unary<R: Ruleset>(board: &Board<R>, color: Color) -> u64 {
    let mut bits = 0;
    for (kind, first) in FIRST_IN_SHOGI_HAND {
        if board.rules().has(kind) {
            bits |= ((1 << board.held(color, kind)) - 1) << first;
        }
    }
    bits
}
