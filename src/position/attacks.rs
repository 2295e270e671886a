//! Which pieces attack which squares.

use super::Board;
use crate::types::PieceKind::{
    Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver,
};
use crate::types::{Bitboard, Color, Piece, Square};
use crate::variant::{Direction, Rules, Squares};

/// What the mover must respect to keep the king safe.
#[derive(Clone, Copy, Debug)]
pub struct Threats<R: Rules> {
    pub checkers: Squares<R>,
    /// The mover's pieces that alone shield the king from a slider.
    pub pinned: Squares<R>,
    /// What the opponent attacks, seen through the mover's king.
    pub attacked: Squares<R>,
}

impl<R: Rules> Threats<R> {
    /// For generating the moves of a game that has no check rule.
    pub const IGNORED: Self =
        Self { checkers: Bitboard::EMPTY, pinned: Bitboard::EMPTY, attacked: Bitboard::EMPTY };

    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers.is_empty()
    }
}

impl<R: Rules> Board<R> {
    #[inline(always)]
    pub fn threats(&self) -> Threats<R> {
        let (us, crown) = (self.turn(), self.crown(self.turn()));
        let attacked = self.attacked_by(!us, self.occupied() ^ crown);
        let checkers = if attacked.intersects(crown) { self.checkers(us) } else { Bitboard::EMPTY };
        Threats { checkers, pinned: self.shields(us) & self.side(us), attacked }
    }

    /// The pieces that attack the king of `color`.
    #[inline]
    pub fn checkers(&self, color: Color) -> Squares<R> {
        self.king(color)
            .map_or(Bitboard::EMPTY, |king| self.attackers(king, !color, self.occupied()))
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers(self.turn()).is_empty()
    }

    /// The squares next to the king of `color`.
    #[inline(always)]
    pub fn king_ring(&self, color: Color) -> Squares<R> {
        self.king(color)
            .map_or(Bitboard::EMPTY, |king| R::tables().steps(Piece::new(color, King), king))
    }

    /// What `piece` would attack from `from`.
    #[inline(always)]
    pub fn attacks(piece: Piece, from: Square, occupied: Squares<R>) -> Squares<R> {
        let steps = R::tables().steps(piece, from);
        if !R::SPEC.has_sliders() {
            return steps;
        }
        match piece.kind() {
            Lance => R::tables().slide(from, Direction::forward(piece.color()), occupied),
            Bishop | Horse if R::SPEC.has(Bishop) => steps | Self::diagonals(from, occupied),
            Rook | Dragon if R::SPEC.has(Rook) => steps | Self::orthogonals(from, occupied),
            _ => steps,
        }
    }

    /// The pieces of `color` that attack `target`, if only `occupied` squares block.
    #[inline(always)]
    pub fn attackers(&self, target: Square, color: Color, occupied: Squares<R>) -> Squares<R> {
        // A piece attacks the target from where its opposite number on the target would attack.
        let from = |kind| R::tables().steps(Piece::new(!color, kind), target);
        let mut attackers = from(King) & self.crowned();
        for kind in [Pawn, Knight, Silver, Gold] {
            attackers |= from(kind) & self.moving_like(kind);
        }
        if R::SPEC.has_sliders() {
            attackers |= self.sliding_attackers(target, color, occupied);
        } else {
            attackers |= from(Bishop) & self.moving_like(Bishop);
            attackers |= from(Rook) & self.moving_like(Rook);
        }
        attackers & self.side(color)
    }

    /// Every square that a piece of `color` attacks, if only `occupied` squares block.
    #[inline(always)]
    pub fn attacked_by(&self, color: Color, occupied: Squares<R>) -> Squares<R> {
        let mut attacked = self.within_a_step(color, self.side(color));
        for (from, piece) in self.pieces_on(self.sliders() & self.side(color)) {
            attacked |= Self::attacks(piece, from, occupied);
        }
        attacked
    }

    /// What `pieces`, all of `color`, attack in one step or jump: a few shifts for all of them.
    #[inline(always)]
    pub fn within_a_step(&self, color: Color, pieces: Squares<R>) -> Squares<R> {
        let like = |kind| self.moving_like(kind);
        let orthogonal = pieces & (self.crowned() | like(Gold) | like(Rook));
        let diagonal = pieces & (self.crowned() | like(Silver) | like(Bishop));
        let forward = orthogonal | pieces & (like(Pawn) | like(Lance) | like(Silver));
        let knights = Self::advance(color, pieces & like(Knight));
        let aslant = Self::advance(color, diagonal | pieces & like(Gold) | knights)
            | Self::advance(!color, diagonal);
        Self::advance(color, forward)
            | Self::advance(!color, orthogonal)
            | Self::sidestep(orthogonal | aslant)
    }

    /// The pieces of either player that alone stand between the king of `color` and a slider.
    #[inline(always)]
    pub fn shields(&self, color: Color) -> Squares<R> {
        let Some(king) = self.king(color).filter(|_| R::SPEC.has_sliders()) else {
            return Bitboard::EMPTY;
        };
        let snipers = self.sliding_attackers(king, !color, Bitboard::EMPTY) & self.side(!color);
        snipers.fold(Bitboard::EMPTY, |shields, sniper| {
            let blockers = R::tables().between(king, sniper) & self.occupied();
            shields | blockers.only_if(!blockers.has_several())
        })
    }

    /// Both players' pieces that go further than a step.
    #[inline(always)]
    pub fn sliders(&self) -> Squares<R> {
        let sliders = self.moving_like(Lance) | self.bishops() | self.rooks();
        if R::SPEC.has_sliders() { sliders } else { Bitboard::EMPTY }
    }

    /// `squares`, each moved one rank forward for `color`.
    #[inline(always)]
    pub fn advance(color: Color, squares: Squares<R>) -> Squares<R> {
        let movable = (squares & !R::tables().far_rank[color]).0;
        Bitboard(std::hint::select_unpredictable(color == Color::First, movable >> 1, movable << 1))
    }

    /// The left and right neighbours of `squares`.
    #[inline(always)]
    pub fn sidestep(squares: Squares<R>) -> Squares<R> {
        let file = u32::from(R::SPEC.geometry.ranks);
        Bitboard(squares.0 << file | squares.0 >> file) & R::tables().board
    }

    /// The sliders that reach `target`; those that are not `color`'s are still to be masked out.
    #[inline(always)]
    fn sliding_attackers(&self, target: Square, color: Color, occupied: Squares<R>) -> Squares<R> {
        let behind = R::tables().slide(target, Direction::forward(!color), occupied);
        behind & self.moving_like(Lance)
            | Self::diagonals(target, occupied) & self.bishops()
            | Self::orthogonals(target, occupied) & self.rooks()
    }

    #[inline(always)]
    fn diagonals(from: Square, occupied: Squares<R>) -> Squares<R> {
        let slide = |direction| R::tables().slide(from, direction, occupied);
        slide(Direction::UpLeft)
            | slide(Direction::UpRight)
            | slide(Direction::DownLeft)
            | slide(Direction::DownRight)
    }

    #[inline(always)]
    fn orthogonals(from: Square, occupied: Squares<R>) -> Squares<R> {
        let slide = |direction| R::tables().slide(from, direction, occupied);
        slide(Direction::Up)
            | slide(Direction::Down)
            | slide(Direction::Left)
            | slide(Direction::Right)
    }

    /// The pieces that attack all eight neighbours.
    #[inline(always)]
    fn crowned(&self) -> Squares<R> {
        self.moving_like(King) | self.moving_like(Horse) | self.moving_like(Dragon)
    }

    #[inline(always)]
    fn bishops(&self) -> Squares<R> {
        self.moving_like(Bishop) | self.moving_like(Horse)
    }

    #[inline(always)]
    fn rooks(&self) -> Squares<R> {
        self.moving_like(Rook) | self.moving_like(Dragon)
    }
}
