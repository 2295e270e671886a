//! The terms that depend on who attacks what.

use super::terms::Dynamic;
use super::{Term, UNIT};
use crate::position::Board;
use crate::types::{Bitboard, Bits, Color, Piece, PieceKind, Square};
use crate::variant::{Ruleset, Slides, Squares};

/// A hand with more pieces than this is no more dangerous to a king.
const MOST_DANGEROUS_HAND: i32 = 5;

/// So much of [`Classes::capture_gain`](crate::variant::Classes::capture_gain) is an amount of one.
const GAIN_UNIT: i32 = 16 * UNIT;

/// What one player's pieces attack.
pub struct Attacks<R: Ruleset> {
    color: Color,
    ring: Squares<R>,
    /// By one piece or more, and by two or more, the king aside.
    once: Squares<R>,
    twice: Squares<R>,
    slider_moves: i32,
}

impl<R: Ruleset> Attacks<R> {
    #[inline(always)]
    pub fn new(board: &Board<R>, color: Color) -> Self {
        Self {
            color,
            ring: board.king_ring(color),
            once: Bitboard::EMPTY,
            twice: Bitboard::EMPTY,
            slider_moves: 0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, board: &Board<R>, piece: Piece, square: Square) {
        let mut attacks =
            board.tables().steps(piece, square).only_if(piece.kind() != PieceKind::KING);
        if board.classes().slides(piece) != Slides::Never {
            attacks = board.attacks(piece, square, board.occupied());
            self.slider_moves += count(attacks & !board.side(self.color));
        } else if board.is_irregular() && piece.kind() != PieceKind::KING {
            attacks = board.attacks(piece, square, board.occupied());
        }
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }
}

/// Gives `add` each term's number and its amount for the mover, whose reach is the first.
#[inline(always)]
pub fn terms<R: Ruleset>(
    board: &Board<R>,
    [mover, waiter]: [&Attacks<R>; 2],
    mut add: impl FnMut(usize, i32),
) {
    let first = Term::Dynamic as usize;
    of_player(
        board,
        mover,
        waiter,
        #[inline(always)]
        |term, amount| add(first + term as usize, amount),
    );
    of_player(
        board,
        waiter,
        mover,
        #[inline(always)]
        |term, amount| add(first + Dynamic::COUNT + term as usize, -amount),
    );
}

#[inline(always)]
fn of_player<R: Ruleset>(
    board: &Board<R>,
    own: &Attacks<R>,
    other: &Attacks<R>,
    mut add: impl FnMut(Dynamic, i32),
) {
    let (us, classes) = (own.color, board.classes());
    let (pieces, attacked) = (board.side(us) & !board.king_set(us), other.once | other.ring);
    let defended = own.once | own.ring;

    let hanging = pieces & attacked & !defended;
    let (mut attacked_gain, mut hanging_gain) = (0, 0);
    for (square, piece) in board.pieces_on(pieces & attacked) {
        attacked_gain += classes.capture_gain(piece.kind());
        hanging_gain += classes.capture_gain(piece.kind()) * i32::from(hanging.contains(square));
    }
    add(Dynamic::Attacked, attacked_gain * UNIT / GAIN_UNIT);
    add(Dynamic::Hanging, hanging_gain * UNIT / GAIN_UNIT);
    add(Dynamic::SeveralHanging, UNIT * i32::from(hanging.has_several()));
    add(Dynamic::Undefended, UNIT * count(pieces & !defended));
    add(Dynamic::Control, UNIT * count(own.once & !pieces));
    add(Dynamic::ControlOfZone, UNIT * count(own.once & board.tables().zone[us] & !attacked));
    add(Dynamic::SliderMoves, UNIT * own.slider_moves);

    let Some(king) = board.king(us) else { return };
    let (ring, vacant) = (own.ring, board.vacant());
    let (flights, weak) = (count(ring & !pieces & !attacked), count(ring & attacked & !own.once));
    let (pressed, doubled) =
        (count(ring & attacked), count(ring & (other.twice | other.once & other.ring)));
    let (safe, mut hand, mut safe_checks) = (vacant & !own.once & (attacked | !ring), 0, 0);
    for kind in board.kinds_held(!us) {
        hand += i32::from(board.held(!us, kind).min(2));
        let by_other_face = board.rules().drops.with_either_face
            && drop_checks(board, us, king, kind.promoted(), safe);
        safe_checks += i32::from(by_other_face || drop_checks(board, us, king, kind, safe));
    }
    let hand = hand.min(MOST_DANGEROUS_HAND);
    let danger = pressed + weak + doubled + safe_checks + hand;
    add(Dynamic::NoFlight, UNIT * i32::from(flights == 0));
    add(Dynamic::Flights, UNIT * flights.min(4));
    add(Dynamic::RingAttacked, UNIT * pressed);
    add(Dynamic::RingAttackedTwice, UNIT * doubled);
    add(Dynamic::RingWeak, UNIT * weak);
    add(Dynamic::RingManned, UNIT * count(ring & pieces));
    add(Dynamic::OuterRingAttacked, UNIT * count(board.around(ring) & !ring & attacked));
    add(Dynamic::OpposingHand, UNIT * hand);
    add(Dynamic::HandOnWeak, UNIT * hand * weak / 2);
    add(Dynamic::HandOnOpen, UNIT * hand * count(ring & vacant & !own.once) / 2);
    add(Dynamic::SafeChecks, UNIT * safe_checks);
    add(Dynamic::Danger, UNIT * danger * danger / 8);

    if board.checks_left().is_some() {
        let (mut kinds, mut exposed) = (0, Bitboard::EMPTY);
        for class in classes.all.without(classes.king) {
            let is_open = !classes.example(class).is_promoted()
                && drop_checks(board, us, king, classes.example(class), vacant);
            kinds += i32::from(is_open);
            exposed |= board.of_class(class).only_if(is_open);
        }
        add(Dynamic::OpenToKinds, UNIT * kinds);
        add(Dynamic::OpenToCapture, UNIT * count(exposed & pieces & attacked));
    }
}

/// Whether `kind` can be dropped on one of `squares` with a check to the king of `color`.
#[inline(always)]
fn drop_checks<R: Ruleset>(
    board: &Board<R>,
    color: Color,
    king: Square,
    kind: PieceKind,
    squares: Squares<R>,
) -> bool {
    let dropped = Piece::new(!color, kind);
    board
        .attack_origins(dropped, king, board.occupied())
        .intersects(squares & board.tables().droppable(dropped))
}

#[inline(always)]
fn count<B: Bits>(squares: Bitboard<B>) -> i32 {
    squares.len() as i32
}
