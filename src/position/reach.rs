//! Which squares each player attacks, how often, and with what.

use super::Board;
use crate::types::{Bitboard, Bits, Color, Square};
use crate::variant::slots::PAWN;
use crate::variant::{ClassSet, Ruleset, Slides, Squares};

/// The squares that are attacked at least once, and at least twice.
#[derive(Clone, Copy)]
pub struct Cover<B> {
    pub once: Bitboard<B>,
    pub twice: Bitboard<B>,
}

impl<B: Bits> Cover<B> {
    #[inline(always)]
    pub fn with(self, squares: Bitboard<B>) -> Self {
        Self { once: self.once | squares, twice: self.twice | self.once & squares }
    }

    /// 0, 1 or 2.
    #[inline(always)]
    pub fn count(self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }

    /// Where it has more attacks than `other`.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Bitboard<B> {
        self.once & !other.once | self.twice & !other.twice
    }

    /// The squares from `first` on, in a word that is quicker to test than a 9x9 board.
    #[inline(always)]
    pub fn window(self, first: Square) -> Cover<u32> {
        Cover { once: window(self.once, first), twice: window(self.twice, first) }
    }
}

#[inline(always)]
pub fn window<B: Bits>(squares: Bitboard<B>, first: Square) -> Bitboard<u32> {
    Bitboard(squares.0.shifted_down(first.index() as u32).low_bits() as u32)
}

/// What one player's pieces attack, the king aside.
#[derive(Clone, Copy)]
pub struct Reach<R: Ruleset> {
    pub cover: Cover<R::Bits>,
    /// By its pawns, and by all its pieces that do not slide.
    pub pawns: Squares<R>,
    pub steps: Squares<R>,
    pub diagonal: Squares<R>,
    pub orthogonal: Squares<R>,
}

impl<R: Ruleset> Reach<R> {
    /// With `has_only_rooks`, a slider that is neither bishop nor rook is left out of `orthogonal`.
    #[inline(always)]
    pub fn of(board: &Board<R>, color: Color, has_only_rooks: bool) -> Self {
        if const { R::COMPILED.is_some() } {
            Self::by_shifts(board, color, has_only_rooks)
        } else {
            Self::piece_by_piece(board, color, has_only_rooks)
        }
    }

    #[inline(always)]
    fn piece_by_piece(board: &Board<R>, color: Color, has_only_rooks: bool) -> Self {
        let none = Bitboard::EMPTY;
        let cover = Cover { once: none, twice: none };
        let mut reach = Self { cover, pawns: none, steps: none, diagonal: none, orthogonal: none };
        for (from, piece) in board.pieces_on(board.side(color) & !board.king_set(color)) {
            let attacks = board.attacks(piece, from, board.occupied());
            reach.cover = reach.cover.with(attacks);
            reach.pawns |= attacks.only_if(piece.kind() == PAWN);
            match board.classes().slides(piece) {
                Slides::Never => reach.steps |= attacks,
                Slides::Diagonally => reach.diagonal |= attacks,
                Slides::Forward | Slides::Otherwise if has_only_rooks => {}
                _ => reach.orthogonal |= attacks,
            }
        }
        reach
    }

    /// For shogi's pieces, whose sets of classes are constants.
    #[inline(always)]
    fn by_shifts(board: &Board<R>, color: Color, has_only_rooks: bool) -> Self {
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

        let (pawns, steps) = (ahead(board.pawns() & board.side(color)), cover.once);
        let (mut diagonal, mut orthogonal) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for (from, piece) in board.pieces_on(board.sliders() & board.side(color)) {
            let attacks = board.attacks(piece, from, board.occupied());
            cover = cover.with(attacks);
            let slides = classes.slides(piece);
            let is_rook = slides == Slides::Orthogonally;
            diagonal |= attacks.only_if(slides == Slides::Diagonally);
            orthogonal |= attacks.only_if(is_rook || !has_only_rooks && slides == Slides::Forward);
        }
        Self { cover, pawns, steps, diagonal, orthogonal }
    }
}
