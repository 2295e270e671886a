use super::{Setup, SetupError, zobrist};
use crate::types::{Action, Bitboard, Bits, ByColor, Color, Hand, Move, Piece, PieceKind, Square};
use crate::variant::slots::PAWN;
use crate::variant::{
    AnyShape, Array, ClassSet, Classes, Definition, Goal, Rules, Ruleset, Runtime, Shape, Squares,
    Tables,
};

/// A `debug_assert!` that the unit tests run too, though they are built without debug assertions.
macro_rules! check {
    ($invariant:expr) => {
        if cfg!(any(test, debug_assertions)) {
            assert!($invariant);
        }
    };
}

/// A valid position of the game `R`. It is small, so a move makes a copy and nothing is undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<R: Shape> {
    by_class: R::Sets,
    by_color: ByColor<Squares<R>>,
    cells: R::Cells,
    hands: ByColor<R::Hand>,
    key: u64,
    turn: Color,
    /// How many more checks win, in a game that counts them.
    checks_left: ByColor<u8>,
    /// The halfmove clock, in a game that limits quiet moves. It is no part of the key.
    quiet_plies: u16,
    ruleset: R,
}

impl<R: Shape> Board<R> {
    /// The plies since the last capture, drop or lasting promotion, in a game that limits them.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    pub fn reset_quiet_plies(&mut self) {
        self.quiet_plies = 0;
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

    #[inline]
    pub fn hand(&self, color: Color) -> Hand {
        let (mut hand, counts) = (Hand::default(), self.hands[color].as_ref());
        hand.0[..counts.len()].copy_from_slice(counts);
        hand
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

    /// The piece that `mv`, a move of this position, takes from the board or the hand.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        match mv.action() {
            Action::Step { from, .. } => self.piece_at(from).expect("a move starts at a piece"),
            Action::Drop { kind, .. } => Piece::new(self.turn, kind),
        }
    }

    /// The same board under a ruleset of the same shape.
    #[inline]
    pub fn with_ruleset<S>(&self, ruleset: S) -> Board<S>
    where
        S: Shape<Bits = R::Bits, Cells = R::Cells, Sets = R::Sets, Hand = R::Hand>,
    {
        let Self { by_class, by_color, cells, hands, key, turn, checks_left, quiet_plies, .. } =
            *self;
        Board { by_class, by_color, cells, hands, key, turn, checks_left, quiet_plies, ruleset }
    }

    /// The same position, set up afresh under any ruleset of its game.
    pub fn rebuilt<S: Ruleset>(&self, ruleset: S) -> Board<S> {
        let mut board = Board::empty(ruleset, self.turn);
        board.fill(self.cells(), ByColor(Color::ALL.map(|color| self.hand(color))));
        board.set_checks_left(self.checks_left);
        Board { quiet_plies: self.quiet_plies, ..board }
    }
}

impl<B: Bits, const SQUARES: usize, const CLASSES: usize> Board<Runtime<'_, B, SQUARES, CLASSES>> {
    /// Without its rules, which are only borrowed.
    #[inline]
    pub fn stored(&self) -> Board<AnyShape<B, SQUARES, CLASSES>> {
        self.with_ruleset(AnyShape::NEW)
    }
}

impl<R: Ruleset> Board<R> {
    pub fn new(
        ruleset: R,
        setup: &Setup<impl AsRef<Definition> + Copy>,
    ) -> Result<Self, SetupError> {
        setup.validate()?;
        let mut board = Self::empty(ruleset, setup.turn);
        board.fill(&setup.cells, setup.hands);
        board.validate_checks()?;
        board.quiet_plies = board.rules().quiet_plies.map_or(0, |_| setup.quiet_plies);
        if let Goal::Checks(at_start) = board.rules().goal {
            // An SFEN does not count checks, but shows the last one.
            let mut shown = at_start;
            shown[!setup.turn] -= u8::from(board.in_check());
            board.set_checks_left(setup.checks_left.unwrap_or(shown));
        }
        Ok(board)
    }

    fn fill(&mut self, cells: &[Option<Piece>], hands: ByColor<Hand>) {
        for (index, cell) in cells.iter().enumerate() {
            cell.inspect(|&piece| self.put(piece, Square::new(index)));
        }
        for color in Color::ALL {
            // A captured lion is in a hand too.
            for (slot, count) in hands[color].0.into_iter().enumerate() {
                (0..count).for_each(|_| self.give(color, PieceKind::in_slot(slot)));
            }
        }
    }

    fn set_checks_left(&mut self, checks_left: ByColor<u8>) {
        self.checks_left = checks_left;
        for color in Color::ALL {
            let part = zobrist::check(color).wrapping_mul(checks_left[color].into());
            self.key = self.key.wrapping_add(part);
        }
    }

    /// A board to fill with [`Board::put`] and [`Board::give`], by a caller who vouches for it.
    pub fn empty(ruleset: R, turn: Color) -> Self {
        Self {
            by_class: Array::filled(Bitboard::EMPTY),
            by_color: ByColor([Bitboard::EMPTY; 2]),
            cells: Array::filled(None),
            hands: ByColor([Array::filled(0); 2]),
            key: if turn == Color::First { 0 } else { zobrist::TURN },
            turn,
            checks_left: ByColor::default(),
            quiet_plies: 0,
            ruleset,
        }
    }

    #[inline(always)]
    pub fn ruleset(&self) -> R {
        self.ruleset
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        self.ruleset.rules()
    }

    #[inline(always)]
    pub fn classes(&self) -> &Classes {
        self.ruleset.classes()
    }

    #[inline(always)]
    pub fn tables(&self) -> &Tables<R::Bits> {
        self.ruleset.tables()
    }

    /// See [`Classes::is_plain`].
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        R::COMPILED.is_some() || self.classes().is_plain
    }

    /// Whether a promotion is for good, and so something to play for.
    #[inline(always)]
    pub fn promotion_lasts(&self) -> bool {
        !self.rules().promotion.is_reversible
    }

    /// `None` in a game that does not count checks.
    #[inline(always)]
    pub fn checks_left(&self) -> Option<ByColor<u8>> {
        matches!(self.rules().goal, Goal::Checks(_)).then_some(self.checks_left)
    }

    /// How many more quiet plies draw the game, if it limits them.
    #[inline(always)]
    pub fn quiet_plies_left(&self) -> Option<u16> {
        self.rules().quiet_plies.map(|limit| limit.saturating_sub(self.quiet_plies))
    }

    /// The halfmove clock after `mv`.
    #[inline(always)]
    pub fn quiet_plies_after(&self, mv: Move) -> u16 {
        let promotes_for_good = mv.promotes() && self.promotion_lasts();
        let is_quiet = !mv.is_drop() && !promotes_for_good && self.piece_at(mv.to()).is_none();
        if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 }
    }

    /// What `mv` adds to the hash for the board and the turn, and for the hands. A count of checks
    /// is left out.
    #[inline(always)]
    pub fn key_changes(&self, mv: Move) -> [u64; 2] {
        let (piece, to) = (self.mover(mv), mv.to());
        let in_hand = |piece: Piece| zobrist::in_hand(Piece::new(self.turn, piece.kind().base()));
        let turn = (self.key ^ zobrist::TURN).wrapping_sub(self.key);
        let arrived = zobrist::on_board(piece.turned_if(mv.turns()), to).wrapping_add(turn);
        let Some(from) = mv.origin() else { return [arrived, in_hand(piece).wrapping_neg()] };
        let moved = arrived.wrapping_sub(zobrist::on_board(piece, from));
        let Some(captured) = self.piece_at(to) else { return [moved, 0] };
        let gain = if self.rules().drops.of_captures { in_hand(captured) } else { 0 };
        [moved.wrapping_sub(zobrist::on_board(captured, to)), gain]
    }

    /// The hash without the hands, for comparing positions that differ only there.
    #[inline]
    pub fn key_without_hands(&self) -> u64 {
        let mut key = self.key;
        for color in Color::ALL {
            for (slot, &count) in self.hands[color].as_ref().iter().enumerate() {
                let (kind, count) = (PieceKind::in_slot(slot), u64::from(count));
                key =
                    key.wrapping_sub(zobrist::in_hand(Piece::new(color, kind)).wrapping_mul(count));
            }
        }
        key
    }

    /// How many of the base of `kind`, which is one of the game's, are in a hand.
    #[inline(always)]
    pub fn held(&self, color: Color, kind: PieceKind) -> u8 {
        let counts = self.hands[color].as_ref();
        check!(kind.slot() < counts.len());
        // The remainder spares a bounds check.
        counts[kind.slot() % counts.len()]
    }

    /// The kinds in a hand, by slot.
    #[inline(always)]
    pub fn kinds_held(&self, color: Color) -> impl Iterator<Item = PieceKind> {
        self.slots_held(color).map(|slot| PieceKind::in_slot(slot.index()))
    }

    #[inline(always)]
    pub(super) fn slots_held(&self, color: Color) -> Bitboard<u16> {
        let counts = self.hands[color].as_ref().iter().enumerate();
        Bitboard(counts.fold(0, |slots, (slot, &count)| slots | u16::from(count > 0) << slot))
    }

    /// The pieces on `squares`.
    #[inline]
    pub fn pieces_on(&self, squares: Squares<R>) -> impl Iterator<Item = (Square, Piece)> {
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The piece on a square that is known to hold one, found without a branch.
    #[inline(always)]
    pub(super) fn occupant(&self, square: Square) -> Piece {
        Piece::from_index(self.piece_at(square).map_or(0, Piece::to_bits))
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
        self.tables().board & !self.occupied()
    }

    /// Both players' pieces of one class.
    #[inline(always)]
    pub fn of_class(&self, class: usize) -> Squares<R> {
        self.by_class.as_ref()[class]
    }

    #[inline(always)]
    pub fn of_classes(&self, classes: ClassSet) -> Squares<R> {
        classes.fold(Bitboard::EMPTY, |pieces, class| pieces | self.of_class(class))
    }

    /// Both players' pieces that move as `kind` does, which is one of the game's.
    #[inline(always)]
    pub fn moving_like(&self, kind: PieceKind) -> Squares<R> {
        self.of_class(self.classes().of_piece(Piece::new(Color::First, kind)))
    }

    /// Both players' pieces that move as a pawn does, if the game has one.
    #[inline(always)]
    pub fn pawns(&self) -> Squares<R> {
        self.moving_like(PAWN).only_if(self.rules().has(PAWN))
    }

    /// The king of `color` as a set: empty once captured, and for a mating problem's attacker.
    #[inline]
    pub fn king_set(&self, color: Color) -> Squares<R> {
        self.moving_like(PieceKind::KING) & self.side(color)
    }

    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.king_set(color).first()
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
        if self.rules().quiet_plies.is_some() {
            self.quiet_plies = self.quiet_plies_after(mv);
        }
        let piece = self.mover(mv);
        self.pick_up(piece, mv.origin());
        self.set_down(piece.turned_if(mv.turns()), mv.to());
    }

    /// The first half of a move: takes `piece` from its square, or else from the hand.
    #[inline(always)]
    pub(super) fn pick_up(&mut self, piece: Piece, origin: Option<Square>) {
        if let Some(from) = origin {
            self.lift(piece, from);
        } else {
            let kind = if R::COMPILED.is_some() { piece.kind() } else { piece.kind().base() };
            *self.held_mut(self.turn, kind) -= 1;
            self.key = self.key.wrapping_sub(zobrist::in_hand(Piece::new(piece.color(), kind)));
        }
    }

    /// The second half: captures what is on `to`, and ends the turn.
    #[inline(always)]
    pub(super) fn set_down(&mut self, piece: Piece, to: Square) {
        if let Some(captured) = self.piece_at(to) {
            self.lift(captured, to);
            if self.rules().drops.of_captures {
                self.give(self.turn, captured.kind().base());
            }
        }
        self.put(piece, to);
        self.pass();
        if self.checks_left().is_some() {
            self.count_check();
        }
    }

    #[inline(never)]
    fn count_check(&mut self) {
        if self.in_check() && self.checks_left[!self.turn] > 0 {
            self.checks_left[!self.turn] -= 1;
            self.key = self.key.wrapping_sub(zobrist::check(!self.turn));
        }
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
        check!(self.piece_at(square).is_none());
        self.toggle(piece, square);
        self.cells.as_mut()[square.index()] = Some(piece);
        self.key = self.key.wrapping_add(zobrist::on_board(piece, square));
    }

    /// Adds a piece of an unpromoted kind to a hand.
    #[inline(always)]
    pub fn give(&mut self, color: Color, kind: PieceKind) {
        *self.held_mut(color, kind) += 1;
        self.key = self.key.wrapping_add(zobrist::in_hand(Piece::new(color, kind)));
    }

    #[inline(always)]
    fn held_mut(&mut self, color: Color, kind: PieceKind) -> &mut u8 {
        let counts = self.hands[color].as_mut();
        check!(kind.slot() < counts.len());
        &mut counts[kind.slot() % counts.len()]
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        check!(self.piece_at(square) == Some(piece));
        self.toggle(piece, square);
        self.cells.as_mut()[square.index()] = None;
        self.key = self.key.wrapping_sub(zobrist::on_board(piece, square));
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let class = self.classes().of_piece(piece);
        let sets = self.by_class.as_mut();
        check!(class < sets.len());
        // The remainder changes nothing, but spares a bounds check where the length is a power of two.
        sets[class % sets.len().next_power_of_two()] ^= Bitboard::of(square);
        self.by_color[piece.color()] ^= Bitboard::of(square);
    }

    /// Refuses checks that no sequence of legal moves could have given.
    fn validate_checks(&self) -> Result<(), SetupError> {
        if !self.rules().has_check_rule() {
            return Ok(());
        }
        if !self.checkers(!self.turn).is_empty() {
            return Err(SetupError::WaitingPlayerInCheck(!self.turn));
        }
        // A move gives one check, and can uncover one more by a slider.
        let checkers = self.checkers(self.turn);
        let most = 1 + u32::from(checkers.intersects(self.sliders()));
        if checkers.len() > most && !self.is_irregular() {
            return Err(SetupError::ImpossibleCheck(checkers.len()));
        }
        Ok(())
    }
}
