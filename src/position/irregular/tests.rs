//! The irregular rules against a second, plain statement of them, over random games.

use crate::notation::{Letters, sfen};
use crate::position::testing::random_irregular_positions;
use crate::position::{Board, Position, Setup};
use crate::types::{Action, Bitboard, Color, Move, MoveList, Piece, PieceKind, Square};
use crate::variant::{Modality, Movement, Offset, Rules, Universal};

#[derive(Clone)]
struct Plain(Setup);

impl Plain {
    fn rules(&self) -> &'static Rules {
        self.0.variant.rules()
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.0.cells[square.index()]
    }

    /// The squares that a move passes, if `moves` has it.
    fn route(
        &self,
        moves: Movement,
        color: Color,
        from: Square,
        to: Square,
    ) -> Option<Vec<Square>> {
        let go = |forward, right| Offset { forward, right }.apply(self.0.geometry(), color, from);
        let (here, there) = (self.0.geometry().coord(from), self.0.geometry().coord(to));
        let sign = if color == Color::First { 1 } else { -1 };
        let forward = sign * (here.rank as i8 - there.rank as i8);
        let right = sign * (here.file as i8 - there.file as i8);
        let (offset, length) = (Offset { forward, right }, forward.abs().max(right.abs()));
        // Counted back from the end, a path is diagonal for as long as it can be.
        let before = |part: i8, back: i8| part - part.signum() * back.min(part.abs());
        let path = (1..length).map(|back| go(before(forward, back), before(right, back)).unwrap());
        let path: Vec<_> = path.collect();
        let blockers = path.iter().filter(|&&it| self.at(it).is_some()).count();
        let along_line = offset.along_line().is_some_and(|(direction, steps)| {
            let hops = match moves.hop_range(direction) {
                Movement::GRASSHOPPER => path.first().is_some_and(|&it| self.at(it).is_some()),
                range => steps as u8 <= range,
            };
            blockers == 0 && steps as u8 <= moves.slide_range(direction) || blockers == 1 && hops
        });
        let leaps = moves.leaps().any(|it| it == offset)
            || blockers == 0 && moves.lame_leaps().any(|it| it == offset);
        (from != to && (along_line || leaps)).then_some(path)
    }

    fn reaches_as(&self, piece: Piece, from: Square, to: Square, modality: Modality) -> bool {
        let (rules, moves) = (self.rules(), self.rules().moves(piece.kind()));
        let route = |moves| self.route(moves, piece.color(), from, to);
        let keeps_to_lines = |path: Vec<Square>| {
            path.into_iter().chain([from, to]).all(|it| rules.diagonal_lines.contains(it))
        };
        rules.region(piece).contains(to)
            && (route(moves.of(modality)).is_some()
                || route(moves.along_diagonals).is_some_and(keeps_to_lines))
    }

    fn reaches(&self, from: Square, to: Square, modality: Modality) -> bool {
        let piece = self.at(from).unwrap();
        let behind = Offset { forward: -1, right: 0 }.apply(self.0.geometry(), piece.color(), from);
        let lender = behind.filter(|&it| it != to && self.rules().borrows_moves);
        let lender = lender.and_then(|it| self.at(it)).filter(|it| it.color() == piece.color());
        self.rules().region(piece).contains(to)
            && self.reaches_as(lender.unwrap_or(piece), from, to, modality)
    }

    fn attackers(&self, target: Square, color: Color) -> Bitboard<u128> {
        let own = self.0.pieces().filter(|(_, piece)| piece.color() == color).map(|(from, _)| from);
        own.filter(|&from| self.reaches(from, target, Modality::Capture)).collect()
    }

    fn king(&self, color: Color) -> Option<Square> {
        let king = Piece::new(color, PieceKind::KING);
        self.0.pieces().find(|&(_, piece)| piece == king).map(|(square, _)| square)
    }

    fn is_checked(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| !self.attackers(king, !color).is_empty())
    }

    fn after(&self, mv: Move) -> Self {
        let (Self(mut next), us) = (self.clone(), self.0.turn);
        let piece = match mv.action() {
            Action::Step { from, turns, .. } => {
                next.cells[from.index()].take().unwrap().turned_if(turns)
            }
            Action::Drop { kind, .. } => {
                next.hands[us].0[kind.slot()] -= 1;
                Piece::new(us, kind)
            }
        };
        let victim = next.cells[mv.to().index()].replace(piece);
        victim
            .filter(|_| self.rules().drops.of_captures)
            .inspect(|it| next.hands[us].add(it.kind(), 1));
        Self(Setup { turn: !us, ..next })
    }

    /// Whatever becomes of the king.
    fn moves(&self) -> Vec<Move> {
        let (rules, us, mut moves) = (self.rules(), self.0.turn, Vec::new());
        for to in
            rules.geometry.squares().filter(|&to| self.at(to).is_none_or(|it| it.color() != us))
        {
            let modality = if self.at(to).is_some() { Modality::Capture } else { Modality::Quiet };
            for (from, piece) in self.0.pieces().filter(|(_, it)| it.color() == us) {
                let turns =
                    rules.turns(piece.kind()) && (rules.in_zone(us, from) || rules.in_zone(us, to));
                let stays = !(rules.bars(piece, to) || turns && rules.promotion.is_forced);
                if self.reaches(from, to, modality) {
                    moves.extend(stays.then(|| Move::step(from, to, false)));
                    moves.extend(turns.then(|| Move::turn(piece, from, to)));
                }
            }
            for (kind, _) in self.0.hands[us].iter().filter(|_| self.at(to).is_none()) {
                let (piece, file) = (Piece::new(us, kind), |it| rules.geometry.coord(it).file);
                let alike = self.0.pieces().filter(|&(at, it)| it == piece && file(at) == file(to));
                let most = rules.pieces.get(kind).unwrap().most_per_file.unwrap_or(u8::MAX);
                let is_allowed = rules.allows_drop(piece, to) && alike.count() < most.into();
                moves.extend(is_allowed.then(|| Move::drop(kind, to)));
            }
        }
        moves
    }

    /// The moves after which the king is not attacked, or the lion cannot be taken.
    fn safe_moves(&self) -> Vec<Move> {
        let (rules, us) = (self.rules(), self.0.turn);
        let is_safe = |&mv: &Move| {
            let next = self.after(mv);
            let is_banned = || {
                let Action::Drop { kind, to } = mv.action() else { return false };
                let ahead = Offset { forward: 1, right: 0 }.apply(rules.geometry, us, to);
                !rules.pieces.get(kind).unwrap().may_drop_to_mate
                    && ahead == self.king(!us)
                    && next.safe_moves().is_empty()
            };
            match rules.has_check_rule() {
                true => !next.is_checked(us) && !is_banned(),
                false => {
                    !next.is_checked(us)
                        || next.moves().iter().all(|it| Some(it.to()) != next.king(us))
                }
            }
        };
        self.moves().into_iter().filter(is_safe).collect()
    }

    fn is_extinct(&self, color: Color) -> bool {
        self.rules().extinction.is_some_and(|rule| {
            let placed = self.0.pieces().filter(|(_, it)| it.color() == color);
            let all = placed.map(|(_, it)| (it.kind(), 1)).chain(self.0.hands[color].iter());
            all.filter(|&(kind, _)| rule.counts(kind)).map(|(_, n)| n).sum::<u8>() <= rule.count
        })
    }
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort_by_key(|mv| mv.to_bits());
    moves
}

fn for_each_position(count: usize, mut check: impl FnMut(&Board<Universal>, &Plain, &str)) {
    for position in random_irregular_positions(count) {
        let sfen = sfen::write(&position.setup(), Letters::Own);
        let place = format!("{sfen} of\n{}", position.variant().definition().unwrap());
        position.with_universal_board(|board| check(board, &Plain(position.setup()), &place));
    }
}

#[test]
fn the_generator_agrees_with_a_plain_one() {
    let (mut evasions, mut extinctions) = (0, 0);
    for_each_position(150, |board, plain, place| {
        let is_extinct = Color::ALL.iter().any(|&color| plain.is_extinct(color));
        assert_eq!(board.extinction().is_some(), is_extinct, "{place}");
        let legal = match board.rules().has_check_rule() {
            _ if is_extinct || plain.king(board.turn()).is_none() => Vec::new(),
            true => plain.safe_moves(),
            false => plain.moves(),
        };
        assert_eq!(sorted(board.legal_moves()), sorted(legal.clone()), "{place}");
        assert_eq!(board.count_legal_moves() as usize, legal.len(), "{place}");
        if !legal.is_empty() {
            let (threats, mut safe) = (board.threats(), MoveList::new());
            board.generate(&threats, &mut safe);
            let allowed = plain.moves().into_iter().filter(|&mv| board.allows(mv, &threats));
            assert_eq!(sorted(allowed), sorted(plain.safe_moves()), "{place}");
            assert_eq!(sorted(safe), sorted(plain.safe_moves()), "{place}");
            evasions += usize::from(threats.in_check());
        }
        extinctions += usize::from(is_extinct);
    });
    assert!(evasions > 500 && extinctions > 10, "{evasions} checks, {extinctions} extinctions");
}

#[test]
fn the_attack_maps_agree_with_the_pieces_reach() {
    for_each_position(20, |board, plain, place| {
        let (squares, occupied) = (|| board.rules().geometry.squares(), board.occupied());
        for color in Color::ALL {
            let attacked = squares().filter(|&to| !plain.attackers(to, color).is_empty());
            assert_eq!(board.attacked_by(color, occupied), attacked.collect(), "{place}");
            for to in squares() {
                let attackers = board.attackers(to, color, occupied);
                assert_eq!(attackers, plain.attackers(to, color), "{to:?} in {place}");
            }
            let Some(king) = board.king(!color) else { continue };
            for piece in board.rules().pieces.iter().map(|(kind, _)| Piece::new(color, kind)) {
                let checks =
                    |&from: &Square| plain.reaches_as(piece, from, king, Modality::Capture);
                let origins = board.attack_origins(piece, king, occupied);
                assert_eq!(origins, squares().filter(checks).collect(), "{piece:?} in {place}");
            }
        }
    });
}

#[test]
fn every_check_is_found_and_no_mate_in_one_is_wrong() {
    let mut mates = 0;
    for_each_position(150, |board, plain, place| {
        if !board.rules().has_check_rule() || board.is_decided() {
            return;
        }
        let (threats, them, mut checks) = (board.threats(), !board.turn(), MoveList::new());
        board.generate_checks(&threats, &mut checks);
        let expected =
            board.legal_moves().into_iter().filter(|&mv| plain.after(mv).is_checked(them));
        assert_eq!(sorted(checks.clone()), sorted(expected), "{place}");
        assert_eq!(board.can_check(&threats), !checks.is_empty(), "{place}");
        let attacked = board.attacked_by(board.turn(), board.occupied());
        if let Some(mv) = board.mate_in_one(&threats, attacked) {
            assert!(checks.contains(&mv) && plain.after(mv).safe_moves().is_empty(), "{place}");
            mates += 1;
        }
    });
    assert!(mates > 30, "only {mates} positions had a mate");
}

#[test]
fn a_position_that_play_reaches_can_be_set_up() {
    let has_kings =
        |it: &Position| Color::ALL.iter().all(|&color| Plain(it.setup()).king(color).is_some());
    for position in random_irregular_positions(60).filter(has_kings) {
        let definition = position.variant().definition().unwrap();
        assert_eq!(Position::new(&position.setup()), Ok(position), "{definition}");
    }
}
