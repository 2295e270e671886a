//! Moves that give check, and mates in one.

use super::movegen::Detector;
use super::{Board, MoveSink, Threats};
use crate::types::{Bitboard, Color, Move, MoveList, Piece, PieceKind, Square};
use crate::variant::{Direction, Ruleset, Slides, Squares};

/// Passes on the moves that give check.
struct ChecksOnly<'a, R: Ruleset, S> {
    board: &'a Board<R>,
    king: Square,
    diagonals: Squares<R>,
    orthogonals: Squares<R>,
    /// The pieces that give check by leaving their line.
    blockers: Squares<R>,
    sink: &'a mut S,
}

impl<R: Ruleset, S> ChecksOnly<'_, R, S> {
    /// The squares from which `piece` attacks the king, once `vacated` is empty.
    #[inline(always)]
    fn check_squares(&self, piece: Piece, vacated: Squares<R>) -> Squares<R> {
        let (board, opposite) = (self.board, piece.opposite());
        let steps = board.tables().steps(opposite, self.king);
        match board.classes().slides(piece) {
            Slides::Never => steps,
            // A piece that turns into a slider as it backs away checks through the square it left.
            _ if R::COMPILED.is_none() => {
                board.attacks(opposite, self.king, board.occupied() ^ vacated)
            }
            Slides::Forward => {
                self.orthogonals
                    & board.tables().ray(self.king, Direction::forward(opposite.color()))
            }
            Slides::Diagonally => steps | self.diagonals,
            Slides::Orthogonally | Slides::Otherwise => steps | self.orthogonals,
        }
    }
}

impl<R: Ruleset, S: MoveSink<R::Bits>> MoveSink<R::Bits> for ChecksOnly<'_, R, S> {
    #[inline(always)]
    fn steps(&mut self, piece: Piece, from: Square, plain: Squares<R>, turning: Squares<R>) {
        let uncovering = if self.blockers.contains(from) {
            !self.board.line_of_pin(self.king, from)
        } else {
            Bitboard::EMPTY
        };
        let plain = plain & (uncovering | self.check_squares(piece, Bitboard::of(from)));
        let turned = piece.turned_if(true);
        let turning = turning & (uncovering | self.check_squares(turned, Bitboard::of(from)));
        self.sink.steps(piece, from, plain, turning);
    }

    #[inline(always)]
    fn drops(&mut self, piece: Piece, targets: Squares<R>) {
        self.sink.drops(piece, targets & self.check_squares(piece, Bitboard::EMPTY));
    }
}

/// How closely the waiting player's king is surrounded.
struct Siege<R: Ruleset> {
    king: Square,
    /// The squares to which the king could step now.
    flights: Squares<R>,
}

impl<R: Ruleset> Board<R> {
    /// Whether the piece that moves attacks the king. Discovered checks are too rare to be worth
    /// a search's test.
    #[inline(always)]
    pub fn checks_directly(&self, mv: Move) -> bool {
        let reach = self.attacks(self.mover(mv).turned_if(mv.turns()), mv.to(), self.occupied());
        reach.intersects(self.king_set(!self.turn()))
    }

    /// The drops on `posts` that respect `threats` and give check.
    #[inline(never)]
    pub fn checking_drops(&self, threats: &Threats<R>, posts: Squares<R>) -> MoveList {
        let mut moves = MoveList::new();
        if self.is_irregular() {
            self.generate_irregular_checks(threats, Bitboard::EMPTY, posts, &mut moves);
        } else if let Some(king) = self.king(!self.turn()) {
            self.generate_drops(threats, posts, &mut self.checks_only(king, &mut moves));
        }
        moves
    }

    /// Whether a move that respects `threats` gives check.
    #[inline(never)]
    pub fn can_check(&self, threats: &Threats<R>) -> bool {
        let (us, them, mut found) = (self.turn(), !self.turn(), Detector::default());
        if self.is_irregular() {
            self.generate_irregular_checks(threats, self.side(us), self.vacant(), &mut found);
            return found.has_move();
        }
        let Some(king) = self.king(them) else { return false };
        let mut checks = self.checks_only(king, &mut found);
        // Mostly no piece reaches a square from which any piece would give check.
        let posts = checks.diagonals | checks.orthogonals | self.jumps_at(king, them);
        let mut origins = checks.blockers;
        for post in posts & !self.side(us) & self.attacked_by(us, self.occupied()) {
            origins |= self.attackers(post, us, self.occupied());
        }
        // A slider may also come to give check from behind the square that it leaves.
        let anywhere = self.tables().board;
        self.generate_steps(threats, origins | self.side(us) & posts, anywhere, &mut checks);
        self.generate_drops(threats, posts, &mut checks);
        found.has_move()
    }

    /// Hands `sink` the moves that respect `threats` and give check.
    #[inline(always)]
    pub fn generate_checks(&self, threats: &Threats<R>, sink: &mut impl MoveSink<R::Bits>) {
        if self.is_irregular() {
            return self.generate_irregular_checks(threats, self.occupied(), self.vacant(), sink);
        }
        let Some(king) = self.king(!self.turn()) else { return };
        let (mut checks, anywhere) = (self.checks_only(king, sink), self.tables().board);
        let origins = if R::COMPILED.is_some() {
            self.around(self.king_ring(!self.turn())) | self.far_reaching() | checks.blockers
        } else {
            anywhere
        };
        self.generate_steps(threats, origins, anywhere, &mut checks);
        self.generate_drops(threats, anywhere, &mut checks);
    }

    #[inline(always)]
    fn checks_only<'a, S>(&'a self, king: Square, sink: &'a mut S) -> ChecksOnly<'a, R, S> {
        ChecksOnly {
            board: self,
            king,
            diagonals: self.diagonals(king, self.occupied()),
            orthogonals: self.orthogonals(king, self.occupied()),
            blockers: self.blockers_for_king(!self.turn()),
            sink,
        }
    }

    /// The squares from which some piece that jumps attacks the king of `color` on `king`.
    #[inline(always)]
    fn jumps_at(&self, king: Square, color: Color) -> Squares<R> {
        let reverse =
            |class| self.tables().steps(Piece::new(color, self.classes().example(class)), king);
        self.classes().jumpers.fold(Bitboard::EMPTY, |jumps, class| jumps | reverse(class))
    }

    /// A move that mates at once, for a mover who is not in check and whose pieces reach `attacked`.
    ///
    /// It looks only next to the king and a jump away, so it misses mates from afar and most that
    /// need a line to be uncovered.
    #[inline(always)]
    pub fn mate_in_one(&self, threats: &Threats<R>, attacked: Squares<R>) -> Option<Move> {
        let (us, them) = (self.turn(), !self.turn());
        let king = self.king(them).filter(|_| self.rules().has_check_rule())?;
        let ring = self.tables().steps(Piece::new(them, PieceKind::KING), king);
        let flights = ring & !self.side(them) & !attacked;

        // A knight takes no flight away, and a piece beside the king needs a guard.
        let jumps = self.jumps_at(king, them);
        let posts = (ring & attacked | jumps.only_if(flights.is_empty())) & !self.side(us);
        if posts.is_empty() {
            return None;
        }
        let guards = self.side(them) & !self.king_set(them) & !self.blockers_for_king(them);
        let posts = posts & !self.within_a_step(them, guards);
        let siege = Siege { king, flights };
        for post in posts {
            if let Some(mv) = self.mating_drop(&siege, post, threats) {
                return Some(mv);
            }
            if let Some(mv) = self.mating_step(&siege, post, threats) {
                return Some(mv);
            }
        }
        None
    }

    /// Whether `piece` on `post` attacks the king and all of its flights.
    #[inline(always)]
    fn closes(&self, siege: &Siege<R>, piece: Piece, post: Square) -> bool {
        let needed = (siege.flights | Bitboard::of(siege.king)) & !Bitboard::of(post);
        // A hop needs its screen.
        let screens = (self.occupied() ^ Bitboard::of(siege.king)).only_if(self.is_irregular());
        (needed & !self.attacks(piece, post, screens)).is_empty()
    }

    #[inline(always)]
    fn mating_drop(&self, siege: &Siege<R>, post: Square, threats: &Threats<R>) -> Option<Move> {
        if self.occupied().contains(post) {
            return None;
        }
        let us = self.turn();
        for &kind in self.classes().mating_drops() {
            if self.held(us, kind) > 0
                && self.closes(siege, Piece::new(us, kind), post)
                && self.mates(Move::drop(kind, post), threats)
            {
                return Some(Move::drop(kind, post));
            }
        }
        None
    }

    #[inline(always)]
    fn mating_step(&self, siege: &Siege<R>, post: Square, threats: &Threats<R>) -> Option<Move> {
        let us = self.turn();
        let movers = self.attackers(post, us, self.occupied());
        let is_beside_king = self.tables().neighbours(post).contains(siege.king);
        for (from, piece) in self.pieces_on(movers & !self.king_set(us)) {
            let zone = self.tables().promotion_zone(piece);
            let may_turn = zone.intersects(Bitboard::of(from) | Bitboard::of(post));
            let is_guarded = || {
                movers.has_several()
                    || self.attackers(post, us, self.occupied() ^ Bitboard::of(from)).has_several()
            };
            for turns in [true, false] {
                let mv = if turns {
                    Move::turn(piece, from, post)
                } else {
                    Move::step(from, post, false)
                };
                if (may_turn || !turns)
                    && self.closes(siege, piece.turned_if(turns), post)
                    && (!is_beside_king || is_guarded())
                    && self.mates(mv, threats)
                {
                    return Some(mv);
                }
            }
        }
        None
    }

    /// The last word on a likely mate, which may be illegal, or have opened or closed a line.
    #[inline(never)]
    fn mates(&self, mv: Move, threats: &Threats<R>) -> bool {
        self.allows(mv, threats) && {
            let next = self.after(mv);
            let threats = next.threats();
            threats.in_check() && !next.can_move(&threats) && next.extinction().is_none()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::testing::random_play;
    use crate::position::{Position, with_board};
    use crate::types::Action;
    use crate::variant::{Variant, slots};

    fn positions() -> impl Iterator<Item = Position> {
        let variants = Variant::built_in().filter(|game| game.rules().is_won_by_mate());
        variants.flat_map(|variant| random_play(variant, 1).take(10_000))
    }

    fn checking_moves<R: Ruleset>(board: &Board<R>) -> MoveList {
        let mut moves = MoveList::new();
        board.generate_checks(&board.threats(), &mut moves);
        moves
    }

    #[test]
    fn checking_moves_are_the_legal_moves_that_check() {
        for position in positions() {
            with_board!(&position, |board| {
                let mut expected = board.legal_moves();
                expected.retain(|mv| board.after(*mv).in_check());
                assert_eq!(board.can_check(&board.threats()), !expected.is_empty(), "{board:?}");
                assert_eq!(checking_moves(board), expected, "{board:?}");
            });
        }
    }

    /// Whether a mate owes nothing to a slider's long lines.
    fn is_plain<R: Ruleset>(board: &Board<R>, mv: Move) -> bool {
        let us = board.turn();
        let is_near = board.king_ring(!us).contains(mv.to());
        let uncovers = match mv.action() {
            Action::Step { from, .. } => {
                board.attackers(from, us, board.occupied()).intersects(board.sliders())
            }
            Action::Drop { .. } => false,
        };
        let is_jump =
            board.after(mv).piece_at(mv.to()).unwrap().kind() == slots::KNIGHT && board.is_plain();
        let is_king = board.mover(mv).kind() == PieceKind::KING;
        (is_near || is_jump) && !uncovers && !is_king && !board.is_irregular()
    }

    #[test]
    fn mate_in_one_is_never_wrong_and_finds_the_plain_mates() {
        let mut found = 0;
        for position in positions() {
            with_board!(&position, |board| if !board.in_check() {
                let mut mates = checking_moves(board);
                mates.retain(|mv| board.after(*mv).legal_moves().is_empty());
                let attacked = board.attacked_by(board.turn(), board.occupied());
                match board.mate_in_one(&board.threats(), attacked) {
                    Some(mv) => assert!(mates.contains(&mv), "{mv:?} in {board:?}"),
                    None => assert!(!mates.iter().any(|&mv| is_plain(board, mv)), "{board:?}"),
                }
                found += usize::from(!mates.is_empty());
            });
        }
        assert!(found > 1000, "only {found} positions had a mate");
    }
}
