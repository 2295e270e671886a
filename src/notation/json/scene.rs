//! Positions and moves, with nothing left for a board to work out.

use serde::{Deserialize, Serialize};

use super::{BySide, Side, face_id};
use crate::notation::{Letters, MoveText};
use crate::position::Position;
use crate::types::{Move, Piece, PieceKind};

/// What an editor can change.
#[derive(Deserialize, Serialize)]
pub struct SetupJson {
    pub turn: Side,
    pub pieces: Vec<Placed>,
    pub hands: BySide<Vec<Held>>,
}

#[derive(Deserialize, Serialize)]
pub struct Placed {
    pub square: String,
    pub side: Side,
    pub face: String,
}

#[derive(Deserialize, Serialize)]
pub struct Held {
    pub face: String,
    pub count: u8,
}

/// All that a board draws.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    #[serde(flatten)]
    setup: SetupJson,
    check: Option<String>,
    checks_left: Option<BySide<u8>>,
}

impl Scene {
    pub fn of(position: &Position) -> Self {
        let (rules, setup) = (position.rules(), position.setup());
        let name = |square| rules.geometry.coord(square).to_string();
        let placed = |(square, piece): (_, Piece)| Placed {
            square: name(square),
            side: piece.color().into(),
            face: face_id(rules, piece.kind()),
        };
        let held = |(kind, count)| Held { face: face_id(rules, kind), count };
        let king = Piece::new(setup.turn, PieceKind::KING);
        let checked = setup.pieces().find(|&(_, piece)| piece == king && position.in_check());
        Self {
            setup: SetupJson {
                turn: setup.turn.into(),
                pieces: setup.pieces().map(placed).collect(),
                hands: BySide::new(|color| setup.hands[color].iter().map(held).collect()),
            },
            check: checked.map(|(square, _)| name(square)),
            checks_left: setup.checks_left.map(|left| BySide::new(|color| left[color])),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MoveJson {
    text: String,
    side: Side,
    face: String,
    from: Option<String>,
    to: String,
    turns_into: Option<String>,
    captures: Option<String>,
}

impl MoveJson {
    pub fn of(position: &Position, mv: Move) -> Self {
        let (rules, piece) = (position.rules(), position.mover(mv));
        let name = |square| rules.geometry.coord(square).to_string();
        let face = |piece: Piece| face_id(rules, piece.kind());
        Self {
            text: MoveText::new(mv, rules, Letters::default()).to_string(),
            side: piece.color().into(),
            face: face(piece),
            from: mv.origin().map(name),
            to: name(mv.to()),
            turns_into: mv.turns().then(|| face(piece.turned_if(true))),
            captures: position.piece_at(mv.to()).map(face),
        }
    }
}
