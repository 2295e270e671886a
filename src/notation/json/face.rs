//! One face of a kind of piece: its names and its moves.

use serde::Serialize;

use super::moves::MovesJson;
use super::{ByColorJson, FaceId, SquareJson};
use crate::types::PieceKind;
use crate::variant::{PieceRules, Variant};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Face"))]
#[serde(rename_all = "camelCase")]
pub struct FaceJson {
    id: FaceId,
    /// In English, in lower case.
    name: &'static str,
    /// As in a KIF move, and as in a KIF diagram, where it is one character.
    japanese: Option<[&'static str; 2]>,
    /// An emoji.
    animal: Option<char>,
    is_king: bool,
    /// The other face, if a move can turn the piece to it.
    turns_into: Option<FaceId>,
    /// Whether no move may leave it in the promotion zone as it is, though others have the choice.
    must_promote: bool,
    /// How many of this kind the two players have together, with either face up.
    supply: u8,
    #[serde(flatten)]
    moves: MovesJson,
    /// The squares that it must keep to, or `null` for the whole board.
    region: Option<ByColorJson<Vec<SquareJson>>>,
    /// No drop may bring a player more than so many on one file.
    most_per_file: Option<u8>,
    may_drop_to_mate: bool,
}

impl FaceJson {
    pub fn of(game: Variant, kind: PieceKind, piece: &PieceRules) -> Self {
        let other = if kind.is_promoted() { kind.base() } else { kind.promoted() };
        let (rules, names) = (game.rules(), game.names().get(kind).expect("each face has names"));
        let mut japanese = names.japanese();
        Self {
            id: FaceId::of(game.names(), kind),
            name: &names.english,
            japanese: japanese.next().zip(japanese.next()).map(Into::into),
            animal: names.animal,
            is_king: kind == PieceKind::KING,
            turns_into: rules.turns(kind).then(|| FaceId::of(game.names(), other)),
            must_promote: piece.must_promote,
            supply: rules.supply(kind),
            moves: MovesJson::of(piece.moves),
            region: rules.confines(kind).then(|| SquareJson::by_color(rules, piece.region)),
            most_per_file: piece.most_per_file,
            may_drop_to_mate: piece.may_drop_to_mate,
        }
    }
}
