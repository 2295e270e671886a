//! Which pieces attack which squares, by their patterns.

use crate::position::{Board, Threats};
use crate::types::{Bitboard, Color, Piece, Square};
use crate::variant::{Modality, Pattern, Ruleset, Squares};

impl<R: Ruleset> Board<R> {
    /// The square of the piece, one of `friends`, that lends its moves to a piece on `square`.
    #[inline(always)]
    fn lender(&self, color: Color, square: Square, friends: Squares<R>) -> Option<Square> {
        let borrows = self.rules().borrows_moves && self.advance(color, friends).contains(square);
        borrows.then(|| Square::new(square.index() + 1 - 2 * color as usize))
    }

    /// The piece whose moves `piece` has on `square`: itself, unless it borrows.
    #[inline(always)]
    pub fn role(&self, piece: Piece, square: Square) -> Piece {
        let lender = self.lender(piece.color(), square, self.side(piece.color()));
        lender.map_or(piece, |it| self.occupant(it))
    }

    #[inline(always)]
    pub(in crate::position) fn irregular_attacks(
        &self,
        piece: Piece,
        from: Square,
        occupied: Squares<R>,
    ) -> Squares<R> {
        let friends = self.side(piece.color()) & occupied;
        let Some(lender) = self.lender(piece.color(), from, friends) else {
            return self.natural_attacks(piece, from, occupied);
        };
        // Once the lender is captured, the piece has its own moves to take back with.
        let (patterns, behind) = (&self.tables().patterns, Bitboard::of(lender));
        let borrowed = self.natural_attacks(self.occupant(lender), from, occupied);
        borrowed & patterns.region(piece) & !behind
            | behind.only_if(patterns.origins(piece, lender).contains(from))
    }

    #[inline(always)]
    fn natural_attacks(&self, piece: Piece, from: Square, occupied: Squares<R>) -> Squares<R> {
        if self.classes().only_leaps(piece) {
            self.tables().steps(piece, from)
        } else {
            self.follow_pattern(piece, from, Modality::Capture, occupied)
        }
    }

    /// The squares of a pattern whose paths are as it asks.
    #[inline(always)]
    pub(super) fn follow_pattern(
        &self,
        piece: Piece,
        from: Square,
        modality: Modality,
        occupied: Squares<R>,
    ) -> Squares<R> {
        R::hot(
            #[inline(always)]
            move || {
                let (tables, patterns) = (self.tables(), &self.tables().patterns);
                let pattern = patterns.of(piece, from, modality);
                let mut reach = pattern.lame_leaps;
                for blocker in pattern.legs & occupied {
                    reach &= !patterns.shadow(from, blocker);
                }
                let open = self.along_lines(pattern, from, occupied);
                reach |= pattern.leaps | open & pattern.slides;
                if !(pattern.hops | pattern.grasshopper_hops).is_empty() {
                    let screened = self.along_lines(pattern, from, occupied & !open) & !open;
                    let reaches = |&to: &Square| {
                        let blockers = patterns.path(from, to) & occupied;
                        pattern.reaches(to, blockers, tables.neighbours(to))
                    };
                    reach |= screened & pattern.hops;
                    reach |= (screened & pattern.grasshopper_hops).filter(reaches).collect();
                }
                reach
            },
        )
    }

    /// Up to and including the first occupied square, on each sort of line that `pattern` uses.
    #[inline(always)]
    fn along_lines(
        &self,
        pattern: &Pattern<R::Bits>,
        from: Square,
        occupied: Squares<R>,
    ) -> Squares<R> {
        let mut lines = Bitboard::EMPTY;
        if pattern.is_orthogonal {
            lines |= self.orthogonals(from, occupied);
        }
        if pattern.is_diagonal {
            lines |= self.diagonals(from, occupied);
        }
        lines
    }

    /// The squares from which `piece` would attack `target` by its own moves.
    #[inline(always)]
    pub(in crate::position) fn irregular_origins(
        &self,
        piece: Piece,
        target: Square,
        occupied: Squares<R>,
    ) -> Squares<R> {
        let (patterns, classes) = (&self.tables().patterns, self.classes());
        if classes.only_leaps(piece) {
            patterns.origins(piece, target)
        } else if classes.is_reversible(piece) {
            self.follow_pattern(piece.opposite(), target, Modality::Capture, occupied)
        } else {
            let reaches = |&from: &Square| self.path_lets_attack(piece, from, target, occupied);
            patterns.origins(piece, target).filter(reaches).collect()
        }
    }

    /// Those of `pieces`, which are `color`'s, that could capture on `target` if only `occupied`
    /// squares block and lend.
    #[inline(always)]
    pub(in crate::position) fn attackers_among(
        &self,
        pieces: Squares<R>,
        color: Color,
        target: Square,
        occupied: Squares<R>,
    ) -> Squares<R> {
        R::hot(
            #[inline(always)]
            move || {
                let (patterns, pieces) = (&self.tables().patterns, pieces & !Bitboard::of(target));
                let mut attackers = Bitboard::EMPTY;
                for from in pieces & patterns.origins_of_any(color, target) {
                    let role = self.lender(color, from, pieces & occupied).unwrap_or(from);
                    let role = self.occupant(role);
                    if patterns.origins(role, target).contains(from)
                        && patterns.region(self.occupant(from)).contains(target)
                        && self.path_lets_attack(role, from, target, occupied)
                    {
                        attackers |= Bitboard::of(from);
                    }
                }
                attackers
            },
        )
    }

    /// For a `target` that is in the piece's pattern.
    #[inline(always)]
    fn path_lets_attack(
        &self,
        piece: Piece,
        from: Square,
        target: Square,
        occupied: Squares<R>,
    ) -> bool {
        let tables = self.tables();
        self.classes().only_leaps(piece) || {
            let blockers = tables.patterns.path(from, target) & occupied;
            let pattern = tables.patterns.of(piece, from, Modality::Capture);
            pattern.reaches(target, blockers, tables.neighbours(target))
        }
    }

    #[inline(always)]
    pub(in crate::position) fn irregular_threats(&self) -> Threats<R> {
        R::hot(
            #[inline(always)]
            || {
                let (us, them, king) = (self.turn(), !self.turn(), self.king_set(self.turn()));
                let mut threats = Threats::IGNORED;
                for from in self.side(them) {
                    let piece = self.occupant(from);
                    let attacks = self.irregular_attacks(piece, from, self.occupied() ^ king)
                        & self.capture_squares(piece, from);
                    threats.attacked |= attacks;
                    if attacks.intersects(king) {
                        threats.checkers |= Bitboard::of(from);
                    }
                }
                Threats { critical: self.critical_squares(us) | threats.checkers, ..threats }
            },
        )
    }

    /// Where the ban on dead pieces lets `piece` take a lion.
    #[inline(always)]
    pub(super) fn capture_squares(&self, piece: Piece, from: Square) -> Squares<R> {
        if self.classes().has_barred_captures {
            self.landing_squares(piece, from)
        } else {
            !Bitboard::EMPTY
        }
    }

    /// The squares that a move must leave or reach to change whether a piece that stays where it is
    /// attacks the king of `color`: blockers, screens, the places for them, and lenders.
    #[inline(always)]
    pub(super) fn critical_squares(&self, color: Color) -> Squares<R> {
        let Some(king) = self.king(color) else { return Bitboard::EMPTY };
        let (patterns, enemies) = (&self.tables().patterns, self.side(!color));
        let mut critical = Bitboard::EMPTY;
        for from in enemies & patterns.origins_of_any(!color, king) {
            let is_aimed = |at: Square| patterns.origins(self.occupant(at), king).contains(from);
            let lender = self.lender(!color, from, enemies);
            if let Some(lender) = lender.filter(|&lender| is_aimed(lender) || is_aimed(from)) {
                critical |= Bitboard::of(lender);
            }
            let role = lender.unwrap_or(from);
            if is_aimed(role) {
                let pattern = patterns.of(self.occupant(role), from, Modality::Capture);
                let screens = u32::from((pattern.hops | pattern.grasshopper_hops).contains(king));
                let path = patterns.path(from, king);
                // One move adds or removes at most one piece.
                let blockers = path & self.occupied();
                critical |= path.only_if(blockers.len() <= screens);
                critical |= blockers.only_if(blockers.len() <= screens + 1);
            }
        }
        critical
    }
}
