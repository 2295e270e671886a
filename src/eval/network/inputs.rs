//! How the inputs are numbered, and those that stand for pieces.

use super::tension::{self, Tension};
use crate::position::Board;
use crate::types::{Color, Geometry, Piece, PieceKind, Square};
use crate::variant::{Rules, Ruleset, shogi};

/// The kinds that a network tells apart. A promoted lance or knight is seen as a promoted silver.
pub const CLASSES: usize = 12;
const CLASS_OF_KIND: [u8; PieceKind::COUNT] = {
    // Each of shogi's slots, unpromoted and promoted.
    let shogi = [0, 8, 1, 9, 2, 9, 3, 9, 4, 10, 5, 11, 6, 6, 7, 7];
    let mut classes = [0; _];
    classes.split_at_mut(shogi.len()).0.copy_from_slice(&shogi);
    classes
};

/// The rules of the compiled game `R`.
#[inline(always)]
pub const fn rules_of<R: Ruleset>() -> &'static Rules {
    // No other game gets here, but its constants are worked out all the same.
    const { if let Some(game) = R::COMPILED { game.rules() } else { &shogi::SHOGI } }
}

#[inline(always)]
pub fn class(kind: PieceKind) -> usize {
    CLASS_OF_KIND[kind.index()].into()
}

/// A hand has an input for its first pawn, one for its second, and so on for each kind.
pub const HAND_INPUTS: usize = 38;
pub const FIRST_IN_HAND: [(PieceKind, u8); 7] = [
    (shogi::PAWN, 0),
    (shogi::LANCE, 18),
    (shogi::KNIGHT, 22),
    (shogi::SILVER, 26),
    (shogi::GOLD, 30),
    (shogi::BISHOP, 34),
    (shogi::ROOK, 36),
];

/// Where each group of inputs starts, for one size of board.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(super) area: usize,
    /// Pieces further from the king than this many files or ranks are seen at that distance.
    pub(super) reach: i32,
    /// A piece by its square.
    pub(super) placed: usize,
    /// A piece by its bearing from the viewer's king, which carries over from corner to corner.
    pub(super) around_king: usize,
    pub(super) tension: usize,
}

impl Layout {
    /// Always on, so its row is the bias.
    pub const BIAS: usize = 0;
    pub(super) const HELD: usize = 1;

    pub const fn of(geometry: Geometry) -> Self {
        let (area, reach) = (geometry.area(), if geometry.files < 9 { 3 } else { 4 });
        let placed = Self::HELD + 2 * HAND_INPUTS;
        let around_king = placed + 2 * CLASSES * area;
        let tension = around_king + 2 * CLASSES * (2 * reach + 1) * (2 * reach + 1);
        Self { area, reach: reach as i32, placed, around_king, tension }
    }

    pub const fn len(self) -> usize {
        self.tension + tension::INPUTS
    }

    /// Inputs of which one is on for each piece that the viewer owns.
    pub(super) fn own_pieces(self) -> impl Iterator<Item = (usize, PieceKind)> {
        let placed = shogi::SHOGI.pieces.iter().flat_map(move |(kind, _)| {
            (0..self.area).map(move |at| (self.placed + 2 * class(kind) * self.area + at, kind))
        });
        // Each kind overwrites the tail of those before it.
        let held = FIRST_IN_HAND.into_iter().flat_map(|(kind, first)| {
            (first.into()..HAND_INPUTS).map(move |index| (Self::HELD + index, kind))
        });
        placed.chain(held)
    }
}

/// The board as one player sees it: from its own side, and mirrored so that its king is on the
/// right. If that king is on the centre file, the other king decides.
#[derive(Clone, Copy)]
pub struct View {
    pub color: Color,
    pub king: Square,
    /// Twice the colour, and one more if the board is mirrored.
    orientation: usize,
}

impl View {
    /// How many views there are for each square of the king.
    pub const ORIENTATIONS: usize = 4;

    #[inline(always)]
    pub fn of<R: Ruleset>(board: &Board<R>, color: Color) -> Self {
        let geometry = rules_of::<R>().geometry;
        // The attacker of a mating problem has no king.
        let king = |color| board.king(color).unwrap_or(Square::new(geometry.area() / 2));
        let [ours, theirs] = [color, !color].map(|color| geometry.coord(king(color)).file);
        // With both kings on the centre file, the second player's board is turned round.
        let centre = geometry.files / 2;
        let is_mirrored = (ours, theirs, color as u8) > (centre, centre, 0);
        Self {
            color,
            king: king(color),
            orientation: 2 * color as usize + usize::from(is_mirrored),
        }
    }

    /// Two views with the same index see each piece as the same inputs.
    #[inline(always)]
    pub fn index(self) -> usize {
        Self::ORIENTATIONS * self.king.index() + self.orientation
    }

    /// The two inputs of a piece on the board.
    #[inline(always)]
    pub fn piece<R: Ruleset>(self, piece: Piece, square: Square) -> [usize; 2] {
        let Layout { area, reach, placed, around_king, .. } =
            const { Layout::of(rules_of::<R>().geometry) };
        let class = 2 * class(piece.kind()) + usize::from(piece.color() != self.color);
        let bearings = ((2 * reach + 1) * (2 * reach + 1)) as usize;
        let (atlas, seen) = (Atlas::of::<R>(), self.see::<R>(square));
        let bearing = atlas.bearings[self.see::<R>(self.king)][seen];
        [placed + class * area + seen, around_king + class * bearings + usize::from(bearing)]
    }

    /// Where a square beside the king is, from 0 to 8.
    #[inline(always)]
    pub fn direction<R: Ruleset>(self, square: Square) -> usize {
        let ranks = usize::from(rules_of::<R>().geometry.ranks);
        let offset = self.see::<R>(square) + ranks + 1 - self.see::<R>(self.king);
        3 * (offset / ranks) + offset % ranks
    }

    /// The inputs of both hands, as bits counted from [`Layout::HELD`].
    #[inline(always)]
    pub fn held<R: Ruleset>(self, board: &Board<R>) -> u128 {
        let [ours, theirs] = [self.color, !self.color].map(|color| unary(board, color));
        u128::from(ours) | u128::from(theirs) << HAND_INPUTS
    }

    #[inline(always)]
    fn see<R: Ruleset>(self, square: Square) -> usize {
        Atlas::of::<R>().seen[self.orientation % Self::ORIENTATIONS][square.index()].into()
    }
}

/// The geometry of the views, worked out beforehand.
struct Atlas {
    /// For each orientation and square, the square that it is seen as.
    seen: [[u8; Square::SLOTS]; View::ORIENTATIONS],
    /// For a king and a square, the files and ranks from one to the other, as one number.
    bearings: [[u8; Self::SQUARES]; Self::SQUARES],
}

impl Atlas {
    const SQUARES: usize = 81;

    #[inline(always)]
    fn of<R: Ruleset>() -> &'static Self {
        const { &Self::new(rules_of::<R>().geometry) }
    }

    const fn new(geometry: Geometry) -> Self {
        const fn clipped(from: u8, to: u8, reach: u8) -> u8 {
            let steps = (to + reach).saturating_sub(from);
            if steps < 2 * reach { steps } else { 2 * reach }
        }
        let (Geometry { files, ranks }, reach) = (geometry, Layout::of(geometry).reach as u8);
        let mut atlas = Self { seen: [[0; _]; _], bearings: [[0; _]; _] };
        let mut pair = 0;
        while pair < geometry.area() * geometry.area() {
            let (king, square) = (pair / geometry.area(), pair % geometry.area());
            let (from, to) =
                (geometry.coord(Square::new(king)), geometry.coord(Square::new(square)));
            atlas.bearings[king][square] = (2 * reach + 1) * clipped(from.file, to.file, reach)
                + clipped(from.rank, to.rank, reach);
            let (mirrored, turned) = (files - 1 - to.file, ranks - 1 - to.rank);
            atlas.seen[0][square] = to.file * ranks + to.rank;
            atlas.seen[1][square] = mirrored * ranks + to.rank;
            atlas.seen[2][square] = to.file * ranks + turned;
            atlas.seen[3][square] = mirrored * ranks + turned;
            pair += 1;
        }
        atlas
    }
}

#[inline(always)]
fn unary<R: Ruleset>(board: &Board<R>, color: Color) -> u64 {
    let mut bits = 0;
    for (kind, first) in FIRST_IN_HAND {
        if rules_of::<R>().has(kind) {
            bits |= ((1 << board.held(color, kind)) - 1) << first;
        }
    }
    bits
}

/// Appends to `inputs` every input that is on for the player `color`.
pub fn active_inputs<R: Ruleset>(board: &Board<R>, color: Color, inputs: &mut Vec<u16>) {
    if const { R::COMPILED.is_none() } {
        return;
    }
    let view = View::of(board, color);
    let mut add = |input: usize| inputs.push(input as u16);
    add(Layout::BIAS);
    let held = view.held(board);
    (0..2 * HAND_INPUTS).filter(|bit| held >> bit & 1 != 0).for_each(|bit| add(Layout::HELD + bit));
    for (square, piece) in board.pieces_on(board.occupied()) {
        view.piece::<R>(piece, square).into_iter().for_each(&mut add);
    }
    Tension::of(board)
        .inputs(board, view, |input| add(Layout::of(rules_of::<R>().geometry).tension + input));
}
