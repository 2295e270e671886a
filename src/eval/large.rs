//! The terms for the games that are won by checkmate: material, room, and the safety of the kings.

use crate::position::{Board, Threats};
use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::{Rules, Spec, Squares};

pub const WORTH: [i16; PieceKind::COUNT] =
    // P   L    N    S    B    R    G    K  +P   +L   +N   +S   +B    +R
    [100, 290, 340, 480, 760, 900, 540, 0, 500, 490, 500, 520, 1040, 1220];

const TEMPO: i32 = 30;
const ATTACKED_SQUARE: i32 = 7;

/// For each gold or silver that stands next to its king, and for each within two steps.
const CLOSE_GUARD: i32 = 20;
const NEAR_GUARD: i32 = 30;

/// The points of danger, whose square is the penalty: attacks pay off when they come together.
const ATTACK_ON_RING: i32 = 3;
const UNOPPOSED_ATTACK_ON_RING: i32 = 4;
const NEAR_ATTACKER: i32 = 3;
const FEW_ESCAPES: i32 = 2;
const MAX_DANGER: i32 = 50;

/// A piece in hand can go anywhere, which is worth a little more.
pub fn in_hand(kind: PieceKind) -> i16 {
    WORTH[kind as usize] + WORTH[kind as usize] / 10
}

pub fn on_board(spec: &Spec, piece: Piece, square: Square) -> i16 {
    let geometry = spec.geometry;
    let ahead = i16::from(geometry.ranks_ahead(piece.color(), square));
    let advance = i16::from(geometry.ranks) - 1 - ahead;
    let off_centre = i16::from(geometry.coord(square).file.abs_diff(geometry.files / 2));
    let zone = i16::from(spec.zone_ranks);
    let placement = match piece.kind() {
        PieceKind::Pawn => 4 * advance,
        PieceKind::Lance => -8 * advance,
        PieceKind::Knight => -30 * (zone - ahead).max(0) - 4 * off_centre,
        PieceKind::Silver => 6 * advance.min(ahead + 1) - 4 * off_centre,
        PieceKind::Rook | PieceKind::Dragon if ahead < zone => 30,
        PieceKind::Bishop | PieceKind::Rook | PieceKind::Horse | PieceKind::Dragon => 0,
        // Safe in a corner at home, exposed in the open, and safe again behind the enemy's lines.
        PieceKind::King if spec.declaration => {
            18 * off_centre.min(3) - 45 * (advance - 1).min(ahead - 2).max(0)
        }
        PieceKind::King => 0,
        _ => -4 * off_centre - if ahead == 0 { 30 } else { 0 },
    };
    WORTH[piece.kind() as usize] + placement
}

#[inline(always)]
pub fn dynamics<R: Rules>(board: &Board<R>, threats: &Threats<R>) -> i32 {
    let us = board.turn();
    let ours = board.attacked_by(us, board.occupied());
    let room = ours.len() as i32 - threats.attacked.len() as i32;
    TEMPO + ATTACKED_SQUARE * room + king_safety(board, us, threats.attacked)
        - king_safety(board, !us, ours)
}

/// `attacked` is what the opponent of `color` attacks.
#[inline(always)]
fn king_safety<R: Rules>(board: &Board<R>, color: Color, attacked: Squares<R>) -> i32 {
    let ring = board.king_ring(color);
    if ring.is_empty() {
        return 0;
    }
    let count = |squares: Squares<R>| squares.len() as i32;
    let (own, enemy) = (board.side(color), board.side(!color));
    let column = ring | Board::<R>::advance(color, ring) | Board::<R>::advance(!color, ring);
    let near = column | Board::<R>::sidestep(column);

    let guards = own & (board.moving_like(PieceKind::Gold) | board.moving_like(PieceKind::Silver));
    let shelter = CLOSE_GUARD * count(guards & ring) + NEAR_GUARD * count(guards & near);

    let defended = board.within_a_step(color, own ^ board.crown(color));
    let pressure = ATTACK_ON_RING * count(ring & attacked)
        + UNOPPOSED_ATTACK_ON_RING * count(ring & attacked & !defended)
        + NEAR_ATTACKER * count(near & enemy)
        + FEW_ESCAPES * i32::from(!(ring & !own & !attacked).has_several());
    let danger = (pressure + reserves(board, !color)).min(MAX_DANGER);
    shelter - danger * danger / 2
}

/// The points of danger for the pieces that `attacker` could drop.
#[inline(always)]
fn reserves<R: Rules>(board: &Board<R>, attacker: Color) -> i32 {
    let held = |kind| i32::from(board.hand(attacker).count(kind).min(2));
    let heavy = held(PieceKind::Gold) + held(PieceKind::Rook);
    let middling = held(PieceKind::Silver) + held(PieceKind::Bishop);
    3 * heavy + 2 * middling + held(PieceKind::Knight) + held(PieceKind::Lance)
}
