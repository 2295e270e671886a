//! The one move generator. It hands out sets of destinations, and a sink lists or counts them.

use super::{Board, Threats};
use crate::types::{Action, Bitboard, Bits, Color, Move, MoveList, Piece, PieceKind, Square};
use crate::variant::{Ruleset, Squares};

/// Receives generated moves, a piece at a time. A set may be empty.
pub trait MoveSink<B> {
    /// `piece` may go to `plain` as it is, and to `turning` with its other face up.
    fn steps(&mut self, piece: Piece, from: Square, plain: Bitboard<B>, turning: Bitboard<B>);
    fn drops(&mut self, piece: Piece, targets: Bitboard<B>);
}

impl<B: Bits> MoveSink<B> for MoveList {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, plain: Bitboard<B>, turning: Bitboard<B>) {
        turning.for_each(|to| self.push(Move::turn(piece, from, to)));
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
    fn steps(&mut self, _: Piece, _: Square, plain: Bitboard<B>, turning: Bitboard<B>) {
        self.0 += plain.len() + turning.len();
    }

    #[inline(always)]
    fn drops(&mut self, _: Piece, targets: Bitboard<B>) {
        self.0 += targets.len();
    }
}

/// Notes whether it was given a move at all, with and without a turn.
#[derive(Default)]
pub(super) struct Detector {
    plain: bool,
    turning: bool,
}

impl Detector {
    pub(super) fn has_move(&self) -> bool {
        self.plain || self.turning
    }
}

impl<B: Bits> MoveSink<B> for Detector {
    #[inline(always)]
    fn steps(&mut self, _: Piece, _: Square, plain: Bitboard<B>, turning: Bitboard<B>) {
        self.plain |= !plain.is_empty();
        self.turning |= !turning.is_empty();
    }

    #[inline(always)]
    fn drops(&mut self, _: Piece, targets: Bitboard<B>) {
        self.plain |= !targets.is_empty();
    }
}

impl<R: Ruleset> Board<R> {
    /// The moves that the rules allow: none once the game is over.
    pub fn legal_moves(&self) -> MoveList {
        if self.has_outlasted_try() { MoveList::new() } else { self.playable_moves() }
    }

    #[inline(always)]
    pub fn count_legal_moves(&self) -> u32 {
        let mut counter = Counter(0);
        if !self.is_decided() {
            // With the drops first, the loop over the pieces has the registers to itself.
            let (threats, anywhere) = (self.binding_threats(), self.tables().board);
            self.generate_drops(&threats, anywhere, &mut counter);
            self.generate_steps(&threats, anywhere, anywhere, &mut counter);
        }
        counter.0
    }

    /// The moves that some referee allows: others play on after a lion has survived an attack.
    #[inline(never)]
    pub fn playable_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        if !self.is_over_for_every_referee() {
            self.generate(&self.binding_threats(), &mut moves);
        }
        moves
    }

    pub fn is_playable(&self, mv: Move) -> bool {
        !self.is_over_for_every_referee() && self.allows(mv, &self.binding_threats())
    }

    /// Whether any move respects `threats`.
    #[inline(never)]
    pub fn can_move(&self, threats: &Threats<R>) -> bool {
        let (us, mut found) = (self.turn(), Detector::default());
        if self.sure_king_steps(us).intersects(!self.side(us) & !threats.attacked) {
            return true;
        }
        self.generate(threats, &mut found);
        found.has_move()
    }

    /// Whether the generator would yield `mv`, which may be any move of this game's board.
    #[inline(always)]
    pub fn allows(&self, mv: Move, threats: &Threats<R>) -> bool {
        let mut found = Detector::default();
        let target = Bitboard::of(mv.to());
        match mv.action() {
            Action::Step { from, .. } => {
                self.generate_steps(threats, Bitboard::of(from), target, &mut found);
                let is_promoted = || self.piece_at(from).is_some_and(|it| it.kind().is_promoted());
                if mv.turns() {
                    found.turning && mv.demotes() == is_promoted()
                } else {
                    found.plain
                }
            }
            Action::Drop { kind, .. } => {
                if self.rules().drops(kind) {
                    self.generate_drops_of(kind, self.drop_targets(target, threats), &mut found);
                }
                found.plain
            }
        }
    }

    #[inline(always)]
    pub fn generate_legal(&self, sink: &mut impl MoveSink<R::Bits>) {
        if !self.is_decided() {
            self.generate(&self.binding_threats(), sink);
        }
    }

    /// Every move that respects `threats`, whether or not the game is over.
    #[inline(always)]
    pub fn generate(&self, threats: &Threats<R>, sink: &mut impl MoveSink<R::Bits>) {
        let anywhere = self.tables().board;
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
        if self.is_irregular() {
            return self.generate_irregular_steps(threats, origins, targets, sink);
        }
        let (tables, us) = (self.tables(), self.turn());
        let (ours, targets) = (origins & self.side(us), targets & !self.side(us));

        let king_set = ours & self.king_set(us);
        if let Some(from) = king_set.first() {
            let king = Piece::new(us, PieceKind::KING);
            let safe =
                tables.steps(king, from) & targets & self.open_to_king(us) & !threats.attacked;
            sink.steps(king, from, safe, Bitboard::EMPTY);
        }

        let targets = targets & self.check_remedies(threats);
        // The plain steppers go first, in a loop that has nothing to decide.
        let pinned = threats.critical;
        let special = self.sliders() | pinned;
        for from in ours & !king_set & !special {
            let piece = self.occupant(from);
            self.emit(piece, from, tables.steps(piece, from) & targets, sink);
        }
        for (from, piece) in self.pieces_on(ours & special) {
            let mut reach = self.attacks(piece, from, self.occupied()) & targets;
            if let Some(king) = self.king(us).filter(|_| pinned.contains(from)) {
                reach &= self.line_of_pin(king, from);
            }
            self.emit(piece, from, reach, sink);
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
        let targets = self.drop_targets(targets, threats);
        if R::COMPILED.is_some() {
            // A loop would not be unrolled, and its rules would not fold away.
            self.generate_drops_of(PieceKind::in_slot(0), targets, sink);
            self.generate_drops_of(PieceKind::in_slot(1), targets, sink);
            self.generate_drops_of(PieceKind::in_slot(2), targets, sink);
            self.generate_drops_of(PieceKind::in_slot(3), targets, sink);
            self.generate_drops_of(PieceKind::in_slot(6), targets, sink);
            self.generate_drops_of(PieceKind::in_slot(4), targets, sink);
            self.generate_drops_of(PieceKind::in_slot(5), targets, sink);
        } else {
            // A twin's drops come in the same order as above: the two slots before the gold's go last.
            let held = u32::from(self.slots_held(self.turn()).0);
            let last = if self.ruleset().twin().is_some() { held & 0b11_0000 } else { 0 };
            for slot in Bitboard(held ^ last | last << PieceKind::SLOTS) {
                let kind = PieceKind::in_slot(slot.index() % PieceKind::SLOTS);
                self.generate_drops_of(kind, targets, sink);
                if self.rules().drops.with_either_face {
                    self.generate_drops_of(kind.promoted(), targets, sink);
                }
            }
        }
    }

    /// The threats that the rules oblige the mover to respect.
    #[inline(always)]
    pub(super) fn binding_threats(&self) -> Threats<R> {
        if self.rules().has_check_rule() { self.threats() } else { Threats::IGNORED }
    }

    /// Where the ban on dead pieces lets the king of `color` go.
    #[inline(always)]
    fn open_to_king(&self, color: Color) -> Squares<R> {
        match R::COMPILED {
            Some(_) => !Bitboard::EMPTY,
            None => self.tables().viable(Piece::new(color, PieceKind::KING)),
        }
    }

    /// Steps that the king of `color` has unless a piece stands there or attacks them.
    #[inline(always)]
    fn sure_king_steps(&self, color: Color) -> Squares<R> {
        (self.king_ring(color) & self.open_to_king(color)).only_if(!self.is_irregular())
    }

    /// The files on which the owner of `pawn` has fewer than `most` like it.
    #[inline(always)]
    pub fn open_files(&self, pawn: Piece, most: u8) -> Squares<R> {
        let (tables, pawns) =
            (self.tables(), self.moving_like(pawn.kind()) & self.side(pawn.color()));
        if most == 1 && self.classes().doubles_no_pawn {
            // Subtracting a pawn clears the highest bit of its file; what is left is smeared down.
            let highest = tables.far_rank[Color::Second].0;
            let free = highest.wrapping_sub(pawns.0) & highest;
            let to_lowest = u32::from(self.rules().geometry.ranks - 1);
            return Bitboard(free | free.wrapping_sub(free >> to_lowest));
        }
        pawns.fold(tables.board.only_if(most > 0), |open, square| {
            let file = tables.file(square);
            open & !file.only_if(most == 1 || (pawns & file).len() >= most.into())
        })
    }

    /// Sorts the squares that `piece` reaches by whether it may or must be turned over there.
    #[inline(always)]
    pub(super) fn emit(
        &self,
        piece: Piece,
        from: Square,
        reach: Squares<R>,
        sink: &mut impl MoveSink<R::Bits>,
    ) {
        let (rules, zone) = (self.rules(), self.tables().promotion_zone(piece));
        let leaves_zone = self.classes().turns_on_leaving_zone && zone.contains(from);
        let (mut plain, mut turning) = (reach, reach & zone | reach.only_if(leaves_zone));
        if rules.promotion.needs_capture {
            turning &= self.occupied();
        }
        if rules.promotion.is_forced {
            plain ^= turning;
        }
        if rules.forbids_dead_pieces || R::COMPILED.is_none() {
            plain &= self.tables().viable(piece);
        }
        sink.steps(piece, from, plain, turning);
    }

    /// Where a piece other than the king may land: anywhere, unless there is a check to answer.
    #[inline(always)]
    fn check_remedies(&self, threats: &Threats<R>) -> Squares<R> {
        let Some(checker) = threats.checkers.first() else { return self.tables().board };
        let blocks = match self.king(self.turn()) {
            Some(king) if self.has_sliders() => self.blocking_squares(king, checker),
            _ => Bitboard::EMPTY,
        };
        (threats.checkers | blocks).only_if(!threats.checkers.has_several())
    }

    /// Where a piece would block the check that `checker` gives to `king`.
    #[inline(always)]
    pub fn blocking_squares(&self, king: Square, checker: Square) -> Squares<R> {
        let leaps = |piece| self.tables().steps(piece, checker).contains(king);
        self.tables()
            .between(king, checker)
            .only_if(self.is_plain() || !self.piece_at(checker).is_some_and(leaps))
    }

    #[inline(always)]
    fn drop_targets(&self, targets: Squares<R>, threats: &Threats<R>) -> Squares<R> {
        if !self.is_irregular() {
            targets & self.vacant() & self.check_remedies(threats)
        } else if self.slots_held(self.turn()).is_empty() {
            Bitboard::EMPTY
        } else {
            self.safe_among(targets & self.vacant(), Bitboard::EMPTY, threats)
        }
    }

    #[inline(always)]
    fn generate_drops_of(
        &self,
        kind: PieceKind,
        targets: Squares<R>,
        sink: &mut impl MoveSink<R::Bits>,
    ) {
        let (rules, us) = (self.rules(), self.turn());
        let (Some(face), Some(held)) = (rules.pieces.get(kind), rules.pieces.get(kind.base()))
        else {
            return;
        };
        let (piece, tables) = (Piece::new(us, kind), self.tables());
        let mut targets = (targets & tables.droppable(piece)).only_if(self.held(us, kind) > 0);
        if let Some(most) = held.most_per_file {
            targets &= self.open_files(Piece::new(us, kind.base()), most);
        }
        if !face.may_drop_to_mate && rules.has_check_rule() {
            // Only a pawn is under that ban, and only in front of the king, whatever it borrows.
            let check = targets & self.advance(!us, self.king_set(!us));
            if check.first().is_some_and(|square| self.pawn_drop_mates(kind, square)) {
                targets ^= check;
            }
        }
        sink.drops(piece, targets);
    }

    #[inline(never)]
    fn pawn_drop_mates(&self, pawn: PieceKind, square: Square) -> bool {
        let us = self.turn();
        let is_lost = self.sure_king_steps(!us).contains(square)
            && self.attackers(square, us, self.occupied()).is_empty();
        !is_lost && {
            let checked = self.after(Move::drop(pawn, square));
            // The last of the checks wins before it can be a mate.
            !checked.has_given_all_checks(us) && !checked.can_move(&checked.threats())
        }
    }
}
