//! The inputs that say who attacks what. A network could work them out from the pieces, but only
//! from far more games than we can play. They change all over with each move, so they are not
//! kept up to date but found afresh.

use super::inputs::View;
use super::layout::Layout;
use crate::position::Board;
use crate::types::{Bitboard, Bits, ByColor, Color, Piece, PieceKind, Square};
use crate::variant::shogi::{BISHOP, GOLD, KNIGHT, LANCE, ROOK, SILVER};
use crate::variant::{ClassSet, Ruleset, Slides, Squares};

/// A square beside the king: its bearing, whose piece is on it, its attackers and its guards.
/// After those come each attacked piece, with its class, its attackers and its defenders; each
/// class that the opponent can drop with a safe check; and the counts.
pub const BESIDE_KING: usize = 0;

/// Counts of squares: those that the viewer attacks, those near the king that the opponent
/// attacks, and the holes in the viewer's camp.
const ROOM: usize = 0;
const PRESSURE: usize = ROOM + COUNTS;
const HOLES: usize = PRESSURE + COUNTS;
/// How far the viewer's bishops get, and its rooks.
const MOBILITY: usize = HOLES + COUNTS;
pub const COUNT_GROUPS: usize = 5;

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
    Bitboard(squares.0.shifted_down(first.index() as u32).low_bits() as u32)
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
        if const { R::COMPILED.is_some() } {
            Self::by_shifts(board, color)
        } else {
            Self::piece_by_piece(board, color)
        }
    }

    /// Any slider but a bishop counts as a rook.
    #[inline(always)]
    fn piece_by_piece(board: &Board<R>, color: Color) -> Self {
        let none = Bitboard::EMPTY;
        let mut reach =
            Self { cover: Cover { once: none, twice: none }, diagonal: none, orthogonal: none };
        for (from, piece) in board.pieces_on(board.side(color) & !board.king_set(color)) {
            let attacks = board.attacks(piece, from, board.occupied());
            reach.cover = reach.cover.with(attacks);
            match board.classes().slides(piece) {
                Slides::Never => {}
                Slides::Diagonally => reach.diagonal |= attacks,
                _ => reach.orthogonal |= attacks,
            }
        }
        reach
    }

    /// For shogi's pieces, whose sets of classes are constants.
    #[inline(always)]
    fn by_shifts(board: &Board<R>, color: Color) -> Self {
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
        let (us, them, layout) = (view.color, !view.color, view.layout::<R>());
        let (own, ring) = (board.side(us), board.king_ring(us));
        let (guards, attackers) =
            (self.0[us].cover, self.0[them].cover.with(board.king_ring(them)));
        let defenders = guards.with(ring);

        // Another game's king may leap, or not reach all its neighbours.
        let beside =
            if R::COMPILED.is_some() { ring } else { board.tables().neighbours(view.king) };
        if let Some(first) = beside.first() {
            let owners = Cover { once: board.occupied(), twice: board.side(them) };
            let covers = [owners.window(first), attackers.window(first), guards.window(first)];
            for offset in window(beside, first) {
                let bearing = view.direction::<R>(Square::new(first.index() + offset.index()));
                add(BESIDE_KING + covers.iter().fold(bearing, |sum, it| 3 * sum + it.count(offset)));
            }
        }

        for (square, piece) in board.pieces_on(own & attackers.once) {
            let attack =
                2 * layout.class(piece.kind()) + usize::from(attackers.twice.contains(square));
            add(Layout::ATTACKED + 3 * attack + defenders.count(square));
        }

        let safe = board.vacant() & !guards.once & (attackers.once | !ring);
        if const { R::COMPILED.is_some() } {
            for kind in [LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK] {
                if board.rules().has(kind)
                    && board.held(them, kind) > 0
                    && checking_squares(board, view, kind).intersects(safe)
                {
                    add(layout.safe_check() + layout.class(kind));
                }
            }
        } else {
            for base in board.kinds_held(them) {
                for kind in [base, base.promoted()] {
                    let open = safe & board.tables().droppable(Piece::new(them, kind));
                    if board.rules().drops(kind)
                        && checking_squares(board, view, kind).intersects(open)
                    {
                        add(layout.safe_check() + layout.class(kind));
                    }
                }
            }
        }

        let count =
            |squares: Squares<R>| layout.counts() + (squares.len() as usize).min(COUNTS - 1);
        let column = ring | board.advance(us, ring) | board.advance(them, ring);
        let camp = board.tables().zone[them];
        // Another game's zone may be the whole board.
        add(ROOM + count(guards.once & !camp.only_if(R::COMPILED.is_some()) & !own));
        add(PRESSURE + count((column | board.sidestep(column)) & attackers.once));
        add(HOLES + count(camp & board.vacant() & !defenders.once));
        if board.rules().has(ROOK) || R::COMPILED.is_none() && board.has_sliders() {
            add(MOBILITY + count(self.0[us].diagonal & !own));
            add(MOBILITY + COUNTS + count(self.0[us].orthogonal & !own));
        }
    }
}

/// Where the opponent's piece of `kind` would attack the viewer's king.
#[inline(always)]
fn checking_squares<R: Ruleset>(board: &Board<R>, view: View, kind: PieceKind) -> Squares<R> {
    board.attacks(Piece::new(view.color, kind), view.king, board.occupied())
}
