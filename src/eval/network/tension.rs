//! The inputs that say who attacks what. A network could work them out from the pieces, but only
//! from far more games than we can play. They change all over with each move, so they are not
//! kept up to date but found afresh.

use super::inputs::{CLASSES, View, class};
use crate::position::Board;
use crate::types::{Bitboard, Bits, ByColor, Color, Piece, Square};
use crate::variant::shogi::{BISHOP, GOLD, KNIGHT, LANCE, ROOK, SILVER};
use crate::variant::{ClassSet, Ruleset, Slides, Squares};

/// A square beside the king: its bearing, whose piece is on it, its attackers and its guards.
pub const BESIDE_KING: usize = 0;

/// An attacked piece: its class, its attackers and its defenders.
pub const ATTACKED: usize = BESIDE_KING + 9 * SQUARE_STATES;
/// A kind that the opponent can drop with a safe check.
pub const SAFE_CHECK: usize = ATTACKED + CLASSES * ATTACK_STATES;
/// Counts of squares: those that the viewer attacks, those near the king that the opponent
/// attacks, and the holes in the viewer's camp.
pub const ROOM: usize = SAFE_CHECK + CLASSES;
const PRESSURE: usize = ROOM + COUNTS;
const HOLES: usize = PRESSURE + COUNTS;
/// How far the viewer's bishops and rooks get.
const MOBILITY: usize = HOLES + COUNTS;
pub const INPUTS: usize = MOBILITY + 2 * COUNTS;

pub const SQUARE_STATES: usize = 3 * 3 * 3;
pub const ATTACK_STATES: usize = 2 * 3;

/// Larger counts are seen as the largest.
pub const COUNTS: usize = 26;

/// The squares that are attacked at least once, and at least twice.
#[derive(Clone, Copy)]
struct Cover<B> {
    once: Bitboard<B>,
    twice: Bitboard<B>,
}

impl<B: Bits> Cover<B> {
    #[inline(always)]
    fn with(self, squares: Bitboard<B>) -> Self {
        Self { once: self.once | squares, twice: self.twice | self.once & squares }
    }

    /// 0, 1 or 2.
    #[inline(always)]
    fn count(self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }

    /// The squares from `first` on, in a word that is quicker to test than a 9x9 board.
    #[inline(always)]
    fn window(self, first: Square) -> Cover<u32> {
        Cover { once: window(self.once, first), twice: window(self.twice, first) }
    }
}

#[inline(always)]
fn window<B: Bits>(squares: Bitboard<B>, first: Square) -> Bitboard<u32> {
    Bitboard((squares.0 >> first.index() as u32).low_bits() as u32)
}

/// What one player's pieces attack, the king aside.
#[derive(Clone, Copy)]
struct Reach<R: Ruleset> {
    cover: Cover<R::Bits>,
    diagonal: Squares<R>,
    orthogonal: Squares<R>,
}

impl<R: Ruleset> Reach<R> {
    #[inline(always)]
    fn of(board: &Board<R>, color: Color) -> Self {
        let (classes, nearby) = (board.classes(), board.classes().nearby);
        let own = |set: ClassSet| {
            board.of_classes(set.without(classes.sliders).without(classes.king)) & board.side(color)
        };
        let ahead = |squares| board.advance(color, squares);
        let behind = |squares| board.advance(!color, squares);

        let mut cover = Cover { once: ahead(own(nearby.forward)), twice: Bitboard::EMPTY };
        cover = cover.with(behind(own(nearby.backward)));
        let file = u32::from(board.rules().geometry.ranks);
        for Bitboard(beside) in [
            ahead(own(nearby.diagonally_forward)),
            own(nearby.sideways),
            behind(own(nearby.diagonally_backward)),
            ahead(ahead(own(nearby.as_a_knight))),
        ] {
            cover = cover.with(Bitboard(beside >> file));
            cover = cover.with(Bitboard(beside << file) & board.tables().board);
        }

        let (mut diagonal, mut orthogonal) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for (from, piece) in board.pieces_on(board.sliders() & board.side(color)) {
            let attacks = board.attacks(piece, from, board.occupied());
            cover = cover.with(attacks);
            diagonal |= attacks.only_if(classes.slides(piece) == Slides::Diagonally);
            orthogonal |= attacks.only_if(classes.slides(piece) == Slides::Orthogonally);
        }
        Self { cover, diagonal, orthogonal }
    }
}

pub struct Tension<R: Ruleset>(ByColor<Reach<R>>);

impl<R: Ruleset> Tension<R> {
    #[inline(always)]
    pub fn of(board: &Board<R>) -> Self {
        Self(ByColor([Reach::of(board, Color::First), Reach::of(board, Color::Second)]))
    }

    /// Gives `add` the inputs that are on in `view`, counted from the first of this group.
    #[inline(always)]
    pub fn inputs(&self, board: &Board<R>, view: View, mut add: impl FnMut(usize)) {
        let (us, them) = (view.color, !view.color);
        let (own, ring) = (board.side(us), board.king_ring(us));
        let (guards, attackers) =
            (self.0[us].cover, self.0[them].cover.with(board.king_ring(them)));
        let defenders = guards.with(ring);

        if let Some(first) = ring.first() {
            let owners = Cover { once: board.occupied(), twice: board.side(them) };
            let covers = [owners.window(first), attackers.window(first), guards.window(first)];
            for offset in window(ring, first) {
                let bearing = view.direction::<R>(Square::new(first.index() + offset.index()));
                add(BESIDE_KING + covers.iter().fold(bearing, |sum, it| 3 * sum + it.count(offset)));
            }
        }

        for (square, piece) in board.pieces_on(own & attackers.once) {
            let attack = 2 * class(piece.kind()) + usize::from(attackers.twice.contains(square));
            add(ATTACKED + 3 * attack + defenders.count(square));
        }

        let safe = board.vacant() & !guards.once & (attackers.once | !ring);
        for kind in [LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK] {
            let piece = Piece::new(us, kind);
            if board.rules().has(kind)
                && board.held(them, kind) > 0
                && board.attacks(piece, view.king, board.occupied()).intersects(safe)
            {
                add(SAFE_CHECK + class(kind));
            }
        }

        let count = |squares: Squares<R>| (squares.len() as usize).min(COUNTS - 1);
        let column = ring | board.advance(us, ring) | board.advance(them, ring);
        let camp = board.tables().zone[them];
        add(ROOM + count(guards.once & !camp & !own));
        add(PRESSURE + count((column | board.sidestep(column)) & attackers.once));
        add(HOLES + count(camp & board.vacant() & !defenders.once));
        if board.rules().has(ROOK) {
            add(MOBILITY + count(self.0[us].diagonal & !own));
            add(MOBILITY + COUNTS + count(self.0[us].orthogonal & !own));
        }
    }
}
