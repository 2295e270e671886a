//! The bitboard rules against a second, plain statement of them, over random games.

use std::collections::BTreeSet;

use super::testing::{random_play, random_positions};
use super::{Position, Setup, with_board};
use crate::notation::{Letters, sfen};
use crate::types::{Action, Color, Move, Piece, PieceKind, Square};
use crate::variant::Variant;
use crate::variant::slots::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER};

const KING: PieceKind = PieceKind::KING;
const HORSE: PieceKind = BISHOP.promoted();
const DRAGON: PieceKind = ROOK.promoted();

/// Positions of the games that the plain referee knows.
fn shogis_kin(count: usize) -> impl Iterator<Item = Position> {
    Variant::NAMED.into_iter().flat_map(move |variant| random_play(variant, 1).take(count))
}

/// A square-by-square referee that shares no table with the generator.
#[derive(Clone)]
struct Plain {
    variant: Variant,
    setup: Setup,
}

impl Plain {
    fn is_small(&self) -> bool {
        self.setup.geometry().files == 3
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.setup.cells[square.index()]
    }

    fn ahead(&self, color: Color, square: Square) -> u8 {
        self.setup.geometry().ranks_ahead(color, square)
    }

    fn reaches(&self, from: Square, to: Square) -> bool {
        let (geometry, piece) = (self.setup.geometry(), self.at(from).unwrap());
        let files = geometry.coord(to).file as i8 - geometry.coord(from).file as i8;
        let ranks = geometry.coord(to).rank as i8 - geometry.coord(from).rank as i8;
        let (aside, forward) =
            (files.abs(), if piece.color() == Color::First { -ranks } else { ranks });
        let distance = aside.max(forward.abs());
        let (diagonal, straight) = (aside == forward.abs(), aside == 0 || forward == 0);
        let is_empty = |step| {
            self.at(geometry.offset(from, files.signum() * step, ranks.signum() * step).unwrap())
                .is_none()
        };
        let slides = || distance == 1 || !self.is_small() && (1..distance).all(is_empty);
        from != to
            && match piece.kind() {
                PAWN => (aside, forward) == (0, 1),
                LANCE => aside == 0 && forward > 0 && slides(),
                KNIGHT => (aside, forward) == (1, 2),
                SILVER => distance == 1 && (diagonal || forward == 1),
                BISHOP => diagonal && slides(),
                ROOK => straight && slides(),
                KING => distance == 1,
                HORSE => distance == 1 || diagonal && slides(),
                DRAGON => distance == 1 || straight && slides(),
                _ => distance == 1 && (straight || forward == 1),
            }
    }

    fn king(&self, color: Color) -> Option<Square> {
        self.setup
            .pieces()
            .find(|&(_, piece)| piece == Piece::new(color, PieceKind::KING))
            .map(|(square, _)| square)
    }

    fn is_attacked(&self, color: Color) -> bool {
        let king = self.king(color).unwrap();
        self.setup.pieces().any(|(from, piece)| piece.color() != color && self.reaches(from, king))
    }

    fn after(&self, mv: Move) -> Self {
        let (mut next, us) = (self.clone(), self.setup.turn);
        let piece = match mv.action() {
            Action::Step { from, turns: promotes, .. } => {
                next.setup.cells[from.index()].take().unwrap().turned_if(promotes)
            }
            Action::Drop { kind, .. } => {
                next.setup.hands[us].0[kind.slot()] -= 1;
                Piece::new(us, kind)
            }
        };
        if let Some(victim) = next.setup.cells[mv.to().index()].replace(piece) {
            next.setup.hands[us].add(victim.kind(), 1);
        }
        next.setup.turn = !us;
        next
    }

    fn is_over(&self) -> bool {
        let us = self.setup.turn;
        let has_arrived = |color| self.ahead(color, self.king(color).unwrap()) == 0;
        self.is_small()
            && (self.king(us).is_none()
                || has_arrived(us)
                || self.variant == Variant::Dobutsu && has_arrived(!us) && !self.is_attacked(!us))
    }

    /// Whether `mv` follows the pieces' movement, whatever it means for the kings.
    fn permits(&self, mv: Move) -> bool {
        let (us, geometry) = (self.setup.turn, self.setup.geometry());
        let is_stuck = |kind| {
            matches!((kind, self.ahead(us, mv.to())), (PAWN | LANCE | KNIGHT, 0) | (KNIGHT, 1))
        };
        match mv.action() {
            Action::Step { from, to, turns: promotes } => {
                let Some(piece) = self.at(from).filter(|piece| piece.color() == us) else {
                    return false;
                };
                let in_zone = self.ahead(us, from).min(self.ahead(us, to)) < geometry.ranks / 3;
                let can_promote = if self.is_small() {
                    piece.kind() == PAWN
                } else {
                    piece.kind() < GOLD && !piece.kind().is_promoted()
                };
                self.at(to).is_none_or(|other| other.color() != us)
                    && self.reaches(from, to)
                    && if promotes { can_promote && in_zone } else { !is_stuck(piece.kind()) }
            }
            Action::Drop { kind, to } => {
                let is_on_file = |square| geometry.coord(square).file == geometry.coord(to).file;
                let doubles = || {
                    self.setup
                        .pieces()
                        .any(|(at, piece)| piece == Piece::new(us, PAWN) && is_on_file(at))
                };
                self.setup.hands[us].has(kind)
                    && self.at(to).is_none()
                    && match self.variant {
                        Variant::Dobutsu => true,
                        Variant::TwelveJanggi => self.ahead(us, to) > 0,
                        _ => !(is_stuck(kind) || kind == PAWN && doubles()),
                    }
            }
        }
    }

    fn is_legal(&self, mv: Move) -> bool {
        let us = self.setup.turn;
        let respects_check = || {
            let next = self.after(mv);
            let is_mate =
                || next.is_attacked(!us) && !self.every_move().any(|reply| next.is_legal(reply));
            !(next.is_attacked(us) || mv == Move::drop(PAWN, mv.to()) && is_mate())
        };
        self.permits(mv) && if self.is_small() { !self.is_over() } else { respects_check() }
    }

    fn every_move(&self) -> impl Iterator<Item = Move> {
        let geometry = self.setup.geometry();
        geometry.squares().flat_map(move |to| {
            let steps = geometry
                .squares()
                .flat_map(move |from| [false, true].map(|promotes| Move::step(from, to, promotes)));
            steps.chain(PieceKind::IN_HAND.map(|kind| Move::drop(kind, to)))
        })
    }
}

fn plain(position: &Position) -> Plain {
    Plain { variant: position.variant(), setup: position.setup() }
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<u16> {
    let mut bits: Vec<_> = moves.into_iter().map(Move::to_bits).collect();
    bits.sort();
    bits
}

fn describe(position: &Position) -> String {
    format!("{} {}", position.variant(), sfen::write(&position.setup(), Letters::Own))
}

#[test]
fn the_generator_agrees_with_a_plain_one() {
    for position in shogis_kin(3000) {
        let plain = plain(&position);
        let expected = sorted(plain.every_move().filter(|&mv| plain.is_legal(mv)));
        assert_eq!(sorted(position.legal_moves()), expected, "{}", describe(&position));
        assert_eq!(
            with_board!(&position, |board| board.count_legal_moves()) as usize,
            expected.len()
        );
    }
}

#[test]
fn every_possible_move_is_accepted_only_if_it_is_generated() {
    for position in shogis_kin(1500).step_by(5) {
        let accepted = plain(&position)
            .every_move()
            .filter(|&mv| position.check_move(mv).is_ok())
            .collect::<Vec<_>>();
        assert_eq!(sorted(accepted), sorted(position.playable_moves()), "{}", describe(&position));
    }
}

#[test]
fn the_attack_maps_agree_with_the_pieces_reach() {
    for position in shogis_kin(1000) {
        let plain = plain(&position);
        for color in Color::ALL {
            let own = || plain.setup.pieces().filter(|(_, piece)| piece.color() == color);
            let squares = plain.setup.geometry().squares();
            let expected: BTreeSet<_> =
                squares.filter(|&to| own().any(|(from, _)| plain.reaches(from, to))).collect();
            let attacked: BTreeSet<_> = with_board!(&position, |board| board
                .attacked_by(color, board.occupied())
                .collect());
            assert_eq!(attacked, expected, "{}", describe(&position));
        }
    }
}

#[test]
fn a_position_and_its_hash_are_the_same_when_read_afresh_from_sfen() {
    let has_lions = |position: &Position| plain(position).king(position.turn()).is_some();
    for position in random_positions(1500).filter(has_lions) {
        for letters in [Letters::Own, Letters::Lishogi] {
            let text = sfen::parse(&sfen::write(&position.setup(), letters)).unwrap();
            let (setup, used) = text.resolve(position.variant()).unwrap();
            let fresh = Position::new(&setup).unwrap();
            assert_eq!((fresh, fresh.key()), (position, position.key()));
            assert!(used.map_or(!position.variant().is_classic_3x4(), |used| used == letters));
        }
    }
}

#[test]
fn different_positions_have_different_hashes() {
    let positions: Vec<_> =
        shogis_kin(5000).filter(|position| position.variant() == Variant::Dobutsu).collect();
    let texts: BTreeSet<_> = positions.iter().map(describe).collect();
    let keys: BTreeSet<_> = positions.iter().map(Position::key).collect();
    assert_eq!(keys.len(), texts.len());
}

#[test]
fn a_compiled_game_counts_the_same_when_its_rules_are_read_at_run_time() {
    let stop = || false;
    for variant in Variant::NAMED {
        let is_open = |position: &Position| position.outcome().is_none();
        for (number, compiled) in random_play(variant, 2).filter(is_open).take(1500).enumerate() {
            assert_eq!(
                compiled.with_universal_board(|it| it.legal_moves()),
                compiled.legal_moves()
            );
            let depth = if number == 0 { 4 } else { 2 };
            assert_eq!(
                compiled.with_universal_board(|board| board.perft(depth, &stop)),
                compiled.perft(depth, &stop),
                "{}",
                describe(&compiled)
            );
        }
    }
}
