use super::{Setup, SetupError, zobrist};
use crate::types::{Action, Bitboard, ByColor, Color, Hand, Move, Piece, PieceKind, Square};
use crate::variant::{Rules, Squares};

/// A valid position of the game `R`. It is small, so a move makes a copy and nothing is undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<R: Rules> {
    by_gait: [Squares<R>; GAITS],
    by_color: ByColor<Squares<R>>,
    cells: R::Cells,
    hands: ByColor<Hand>,
    key: u64,
    turn: Color,
}

/// Kinds that move alike share a bitboard: the promoted small pieces count as golds.
const GAITS: usize = 10;

#[inline(always)]
const fn gait(piece: Piece) -> usize {
    const BY_PIECE: [u8; Piece::SLOTS] = [
        0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 8, 8, 9, 9, 0, 0,
        0, 0,
    ];
    BY_PIECE[piece.index()] as usize
}

impl<R: Rules> Board<R> {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.validate(R::VARIANT)?;
        let mut board = Self::empty(setup.turn);
        for (square, piece) in setup.pieces() {
            board.put(piece, square);
        }
        for color in Color::ALL {
            for (kind, count) in setup.hands[color].iter() {
                (0..count).for_each(|_| board.give(color, kind));
            }
        }
        board.validate_checks()?;
        Ok(board)
    }

    /// A board to fill with [`Board::put`] and [`Board::give`], by a caller who vouches for it.
    pub fn empty(turn: Color) -> Self {
        Self {
            by_gait: [Bitboard::EMPTY; GAITS],
            by_color: ByColor([Bitboard::EMPTY; 2]),
            cells: R::EMPTY_CELLS,
            hands: ByColor::default(),
            key: if turn == Color::First { 0 } else { zobrist::TURN },
            turn,
        }
    }

    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// A hash of the pieces, the hands and the turn.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The hash without the hands, for comparing positions that differ only there.
    #[inline]
    pub fn key_without_hands(&self) -> u64 {
        let mut key = self.key;
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND {
                let count = u64::from(self.hands[color].count(kind));
                key =
                    key.wrapping_sub(zobrist::in_hand(Piece::new(color, kind)).wrapping_mul(count));
            }
        }
        key
    }

    #[inline]
    pub fn hand(&self, color: Color) -> &Hand {
        &self.hands[color]
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cells.as_ref().get(square.index()).copied().flatten()
    }

    /// What stands on each square, in the order of their indices.
    #[inline]
    pub fn cells(&self) -> &[Option<Piece>] {
        self.cells.as_ref()
    }

    /// The pieces on `squares`.
    #[inline]
    pub fn pieces_on(&self, squares: Squares<R>) -> impl Iterator<Item = (Square, Piece)> {
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    #[inline]
    pub fn side(&self, color: Color) -> Squares<R> {
        self.by_color[color]
    }

    #[inline]
    pub fn occupied(&self) -> Squares<R> {
        self.side(Color::First) | self.side(Color::Second)
    }

    #[inline]
    pub fn vacant(&self) -> Squares<R> {
        R::tables().board & !self.occupied()
    }

    /// Both players' pieces that move as `kind` does.
    #[inline(always)]
    pub fn moving_like(&self, kind: PieceKind) -> Squares<R> {
        // For a kind that the game lacks, this folds away with all that depends on it.
        let exists = R::SPEC.has(kind) || kind == PieceKind::Gold;
        if exists { self.by_gait[gait(Piece::new(Color::First, kind))] } else { Bitboard::EMPTY }
    }

    /// The king of `color` as a set: empty once captured, and for a mating problem's attacker.
    #[inline]
    pub fn crown(&self, color: Color) -> Squares<R> {
        self.moving_like(PieceKind::King) & self.side(color)
    }

    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.crown(color).first()
    }

    /// The piece that `mv`, a move of this position, takes from the board or the hand.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        match mv.action() {
            Action::Step { from, .. } => self.piece_at(from).expect("a move starts at a piece"),
            Action::Drop { kind, .. } => Piece::new(self.turn, kind),
        }
    }

    /// The position after `mv`, which must be one of its moves.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// Makes `mv`, which must be one of this position's moves.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        let piece = self.mover(mv);
        self.pick_up(piece, mv.origin());
        self.set_down(piece.promoted_if(mv.promotes()), mv.to());
    }

    /// The first half of a move: takes `piece` from its square, or else from the hand.
    #[inline(always)]
    pub(super) fn pick_up(&mut self, piece: Piece, origin: Option<Square>) {
        if let Some(from) = origin {
            self.lift(piece, from);
        } else {
            self.hands[self.turn].remove(piece.kind());
            self.key = self.key.wrapping_sub(zobrist::in_hand(piece));
        }
    }

    /// The second half: captures what is on `to`, and ends the turn.
    #[inline(always)]
    pub(super) fn set_down(&mut self, piece: Piece, to: Square) {
        if let Some(captured) = self.piece_at(to) {
            self.lift(captured, to);
            self.give(self.turn, captured.kind().base());
        }
        self.put(piece, to);
        self.pass();
    }

    /// Hands the turn over. No game allows that, but a search asks what it would lead to.
    #[inline]
    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.key ^= zobrist::TURN;
    }

    /// Sets a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.cells.as_mut()[square.index()] = Some(piece);
        self.key = self.key.wrapping_add(zobrist::on_board(piece, square));
    }

    /// Adds a piece of an unpromoted kind to a hand.
    #[inline(always)]
    pub fn give(&mut self, color: Color, kind: PieceKind) {
        self.hands[color].add(kind, 1);
        self.key = self.key.wrapping_add(zobrist::in_hand(Piece::new(color, kind)));
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.cells.as_mut()[square.index()] = None;
        self.key = self.key.wrapping_sub(zobrist::on_board(piece, square));
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_gait[gait(piece)] ^= Bitboard::of(square);
        self.by_color[piece.color()] ^= Bitboard::of(square);
    }

    /// Refuses checks that no sequence of legal moves could have given.
    fn validate_checks(&self) -> Result<(), SetupError> {
        if R::SPEC.has_try() {
            return Ok(());
        }
        if !self.checkers(!self.turn).is_empty() {
            return Err(SetupError::WaitingPlayerInCheck(!self.turn));
        }
        // A move gives one check, and can uncover one more by a slider.
        let checkers = self.checkers(self.turn);
        if checkers.len() > 1 + u32::from(checkers.intersects(self.sliders())) {
            return Err(SetupError::ImpossibleCheck(checkers.len()));
        }
        Ok(())
    }
}
