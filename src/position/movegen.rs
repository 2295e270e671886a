//! The one move generator. It hands out sets of destinations, and a sink lists or counts them.

use super::{Board, Threats};
use crate::types::{Action, Bitboard, Bits, Color, Move, MoveList, Piece, PieceKind, Square};
use crate::variant::{Drops, Rules, Squares};

/// Receives generated moves, a piece at a time. A set may be empty.
pub trait MoveSink<B> {
    /// `piece` may go to `plain` as it is, and to `promoting` with promotion.
    fn steps(&mut self, piece: Piece, from: Square, plain: Bitboard<B>, promoting: Bitboard<B>);
    fn drops(&mut self, piece: Piece, targets: Bitboard<B>);
}

impl<B: Bits> MoveSink<B> for MoveList {
    #[inline(always)]
    fn steps(&mut self, _: Piece, from: Square, plain: Bitboard<B>, promoting: Bitboard<B>) {
        promoting.for_each(|to| self.push(Move::step(from, to, true)));
        plain.for_each(|to| self.push(Move::step(from, to, false)));
    }

    #[inline(always)]
    fn drops(&mut self, piece: Piece, targets: Bitboard<B>) {
        targets.for_each(|to| self.push(Move::drop(piece.kind(), to)));
    }
}

struct Counter(u32);

impl<B: Bits> MoveSink<B> for Counter {
    #[inline(always)]
    fn steps(&mut self, _: Piece, _: Square, plain: Bitboard<B>, promoting: Bitboard<B>) {
        self.0 += plain.len() + promoting.len();
    }

    #[inline(always)]
    fn drops(&mut self, _: Piece, targets: Bitboard<B>) {
        self.0 += targets.len();
    }
}

/// Notes whether it was given a move at all, with and without promotion.
#[derive(Default)]
struct Detector {
    plain: bool,
    promoting: bool,
}

impl<B: Bits> MoveSink<B> for Detector {
    #[inline(always)]
    fn steps(&mut self, _: Piece, _: Square, plain: Bitboard<B>, promoting: Bitboard<B>) {
        self.plain |= !plain.is_empty();
        self.promoting |= !promoting.is_empty();
    }

    #[inline(always)]
    fn drops(&mut self, _: Piece, targets: Bitboard<B>) {
        self.plain |= !targets.is_empty();
    }
}

impl<R: Rules> Board<R> {
    /// The moves that the rules allow: none once the game is over.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_legal(&mut moves);
        moves
    }

    #[inline(always)]
    pub fn count_legal_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate_legal(&mut counter);
        counter.0
    }

    /// The moves that some referee allows: others play on after a lion has survived an attack.
    pub fn playable_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        if !self.is_lost_for_every_referee() {
            self.generate(&self.binding_threats(), &mut moves);
        }
        moves
    }

    pub fn is_playable(&self, mv: Move) -> bool {
        !self.is_lost_for_every_referee() && self.allows(mv, &self.binding_threats())
    }

    /// Whether any move respects `threats`.
    #[inline(never)]
    pub fn can_move(&self, threats: &Threats<R>) -> bool {
        let mut found = Detector::default();
        self.generate(threats, &mut found);
        found.plain || found.promoting
    }

    /// Whether the generator would yield `mv`, which may be any move of this game's board.
    #[inline(always)]
    pub fn allows(&self, mv: Move, threats: &Threats<R>) -> bool {
        let mut found = Detector::default();
        let target = Bitboard::of(mv.to());
        match mv.action() {
            Action::Step { from, .. } => {
                self.generate_steps(threats, Bitboard::of(from), target, &mut found);
            }
            Action::Drop { kind, .. } => {
                self.generate_drops_of(kind, target & self.drop_targets(threats), &mut found);
            }
        }
        if mv.promotes() { found.promoting } else { found.plain }
    }

    #[inline(always)]
    pub fn generate_legal(&self, sink: &mut impl MoveSink<R::Bits>) {
        if !self.has_ended_by_lion() {
            self.generate(&self.binding_threats(), sink);
        }
    }

    /// Every move that respects `threats`, whether or not the game is over.
    #[inline(always)]
    pub fn generate(&self, threats: &Threats<R>, sink: &mut impl MoveSink<R::Bits>) {
        let anywhere = R::tables().board;
        self.generate_steps(threats, anywhere, anywhere, sink);
        self.generate_drops(threats, anywhere, sink);
    }

    /// The moves from `origins` to `targets` that respect `threats`.
    #[inline(always)]
    pub fn generate_steps(
        &self,
        threats: &Threats<R>,
        origins: Squares<R>,
        targets: Squares<R>,
        sink: &mut impl MoveSink<R::Bits>,
    ) {
        let (tables, us) = (R::tables(), self.turn());
        let (ours, targets) = (origins & self.side(us), targets & !self.side(us));

        let crown = ours & self.crown(us);
        if let Some(from) = crown.first() {
            let king = Piece::new(us, PieceKind::King);
            let safe = tables.steps(king, from) & targets & !threats.attacked;
            sink.steps(king, from, safe, Bitboard::EMPTY);
        }

        let targets = targets & self.check_remedies(threats);
        // The plain steppers go first, in a loop that has nothing to decide.
        let special = self.sliders() | threats.pinned;
        for (from, piece) in self.pieces_on(ours & !crown & !special) {
            Self::emit(piece, from, tables.steps(piece, from) & targets, sink);
        }
        for (from, piece) in self.pieces_on(ours & special) {
            let mut reach = Self::attacks(piece, from, self.occupied()) & targets;
            if let Some(king) = self.king(us).filter(|_| threats.pinned.contains(from)) {
                reach &= tables.ray_through(king, from);
            }
            Self::emit(piece, from, reach, sink);
        }
    }

    /// The drops on `targets` that respect `threats`.
    #[inline(always)]
    pub fn generate_drops(
        &self,
        threats: &Threats<R>,
        targets: Squares<R>,
        sink: &mut impl MoveSink<R::Bits>,
    ) {
        let targets = targets & self.drop_targets(threats);
        self.generate_drops_of(PieceKind::Pawn, targets, sink);
        self.generate_drops_of(PieceKind::Lance, targets, sink);
        self.generate_drops_of(PieceKind::Knight, targets, sink);
        self.generate_drops_of(PieceKind::Silver, targets, sink);
        self.generate_drops_of(PieceKind::Gold, targets, sink);
        self.generate_drops_of(PieceKind::Bishop, targets, sink);
        self.generate_drops_of(PieceKind::Rook, targets, sink);
    }

    /// The threats that the rules oblige the mover to respect.
    #[inline(always)]
    pub(super) fn binding_threats(&self) -> Threats<R> {
        if R::SPEC.has_try() { Threats::IGNORED } else { self.threats() }
    }

    /// The files on which `color` has no unpromoted pawn.
    #[inline(always)]
    pub fn pawnless_files(&self, color: Color) -> Squares<R> {
        // Subtracting a pawn clears the highest bit of its file; what is left is smeared down.
        let highest = R::tables().far_rank[Color::Second].0;
        let pawns = self.moving_like(PieceKind::Pawn) & self.side(color);
        let free = highest.wrapping_sub(pawns.0) & highest;
        Bitboard(free | free.wrapping_sub(free >> u32::from(R::SPEC.geometry.ranks - 1)))
    }

    #[inline(always)]
    fn emit(piece: Piece, from: Square, reach: Squares<R>, sink: &mut impl MoveSink<R::Bits>) {
        let (plain, zone) = (reach & R::tables().viable(piece), R::tables().promotion_zone(piece));
        // On 3x4 a piece promotes only where it must.
        let promoting = if R::SPEC.has_try() {
            reach ^ plain
        } else {
            reach & zone | reach.only_if(zone.contains(from))
        };
        sink.steps(piece, from, plain, promoting);
    }

    /// Where a piece other than the king may land: anywhere, unless there is a check to answer.
    #[inline(always)]
    fn check_remedies(&self, threats: &Threats<R>) -> Squares<R> {
        let Some(checker) = threats.checkers.first() else { return R::tables().board };
        let blocks = match self.king(self.turn()) {
            Some(king) if R::SPEC.has_sliders() => R::tables().between(king, checker),
            _ => Bitboard::EMPTY,
        };
        (threats.checkers | blocks).only_if(!threats.checkers.has_several())
    }

    #[inline(always)]
    fn drop_targets(&self, threats: &Threats<R>) -> Squares<R> {
        self.vacant() & self.check_remedies(threats)
    }

    #[inline(always)]
    fn generate_drops_of(
        &self,
        kind: PieceKind,
        targets: Squares<R>,
        sink: &mut impl MoveSink<R::Bits>,
    ) {
        if !R::SPEC.has(kind) {
            return;
        }
        let (us, piece) = (self.turn(), Piece::new(self.turn(), kind));
        let mut targets = (targets & R::tables().droppable(piece)).only_if(self.hand(us).has(kind));
        if kind == PieceKind::Pawn && matches!(R::SPEC.drops, Drops::AsInShogi) {
            targets &= self.pawnless_files(us);
            let check = targets & Self::advance(!us, self.crown(!us));
            if check.first().is_some_and(|square| self.pawn_drop_mates(square)) {
                targets ^= check;
            }
        }
        sink.drops(piece, targets);
    }

    #[inline(never)]
    fn pawn_drop_mates(&self, square: Square) -> bool {
        let is_guarded = !self.attackers(square, self.turn(), self.occupied()).is_empty();
        is_guarded && {
            let checked = self.after(Move::drop(PieceKind::Pawn, square));
            !checked.can_move(&checked.threats())
        }
    }
}
