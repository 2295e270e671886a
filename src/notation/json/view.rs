//! Positions and moves, with nothing left for a board to work out.

use serde::{Deserialize, Serialize};

use super::{ByColorJson, FaceId, SquareJson};
use crate::notation::record::{Point, Step, write_ki2};
use crate::notation::{Letters, MoveText};
use crate::position::Position;
use crate::types::{Color, Move, Piece, PieceKind};

/// All that can be set up.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Setup"))]
pub struct SetupJson {
    pub turn: Color,
    pub pieces: Vec<PieceOnBoard>,
    pub hands: ByColorJson<Vec<PiecesInHand>>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PieceOnBoard {
    pub square: SquareJson,
    pub side: Color,
    pub face: FaceId,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PiecesInHand {
    pub face: FaceId,
    pub count: u8,
}

/// All that a board draws of a position.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    #[serde(flatten)]
    setup: SetupJson,
    /// The square of the mover's king, if it is attacked.
    check: Option<SquareJson>,
    checks_left: Option<ByColorJson<u8>>,
}

impl View {
    pub fn of(position: &Position) -> Self {
        let (rules, setup) = (position.rules(), position.setup());
        let name = |square| SquareJson::of(rules, square);
        let placed = |(square, piece): (_, Piece)| PieceOnBoard {
            square: name(square),
            side: piece.color(),
            face: FaceId::of(position.names(), piece.kind()),
        };
        let held = |(kind, count)| PiecesInHand { face: FaceId::of(position.names(), kind), count };
        let king = Piece::new(setup.turn, PieceKind::KING);
        let checked = setup.pieces().find(|&(_, piece)| piece == king && position.in_check());
        Self {
            setup: SetupJson {
                turn: setup.turn,
                pieces: setup.pieces().map(placed).collect(),
                hands: ByColorJson::new(|color| setup.hands[color].iter().map(held).collect()),
            },
            check: checked.map(|(square, _)| name(square)),
            checks_left: setup.checks_left.map(|left| ByColorJson::new(|color| left[color])),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Move"))]
#[serde(rename_all = "camelCase")]
pub struct MoveJson {
    /// In USI.
    text: String,
    /// As in KI2, such as `▲７六歩`.
    japanese: String,
    side: Color,
    /// The face that is up before a step, or as it is dropped.
    face: FaceId,
    /// `null` for a drop.
    from: Option<SquareJson>,
    to: SquareJson,
    /// The face that is up after a step, if it is another.
    turns_into: Option<FaceId>,
    captures: Option<FaceId>,
}

impl MoveJson {
    pub fn of(position: &Position, mv: Move) -> Self {
        Self::at(&Point::start(*position), mv)
    }

    /// With the move before it taken into account.
    pub fn at(point @ Point { position, .. }: &Point, mv: Move) -> Self {
        let (rules, piece) = (position.rules(), position.mover(mv));
        let name = |square| SquareJson::of(rules, square);
        let face = |piece: Piece| FaceId::of(position.names(), piece.kind());
        Self {
            text: MoveText::new(mv, position.variant(), Letters::default()).to_string(),
            japanese: write_ki2(&Step::Move(mv), point).unwrap_or_default(),
            side: piece.color(),
            face: face(piece),
            from: mv.origin().map(name),
            to: name(mv.to()),
            turns_into: mv.turns().then(|| face(piece.turned_if(true))),
            captures: position.piece_at(mv.to()).map(face),
        }
    }
}
