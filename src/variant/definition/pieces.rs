//! The pieces that a game's start position brings into play.

use super::draft::{Declared, Draft, Type, moves_of};
use super::{Cause, DefinitionError};
use crate::types::{ByColor, Color, PieceKind, Region};
use crate::variant::placement::Placement;
use crate::variant::{Direction, Movement, PieceMoves, PieceRules, Symbol, slots};

/// One face of a piece that is in play.
pub struct Face<'a> {
    pub kind: PieceKind,
    pub symbol: Symbol,
    pub key: Type<'a>,
    pub type_letter: char,
    pub rules: PieceRules,
}

/// A type that is like one of shogi's takes its slot, so that hands are listed in the usual order.
const USUAL_SLOTS: [(&str, PieceKind); 9] = [
    ("shogiPawn", slots::PAWN),
    ("lance", slots::LANCE),
    ("shogiKnight", slots::KNIGHT),
    ("silver", slots::SILVER),
    ("gold", slots::GOLD),
    ("bishop", slots::BISHOP),
    ("rook", slots::ROOK),
    ("fers", slots::BISHOP),
    ("wazir", slots::ROOK),
];

/// The unpromoted types in `start`, each with its supply, in the order of their declaration.
pub fn in_play<'a>(draft: &Draft<'a>, start: &Placement) -> Result<Vec<(Declared<'a>, u8)>, Cause> {
    start.symbols().try_for_each(|(symbol, _)| draft.declared(symbol.letter).map(drop))?;
    let supply = |piece: &Declared| {
        let own = start.symbols().filter(|(it, _)| it.letter.eq_ignore_ascii_case(&piece.letter));
        own.fold(0_u8, |sum, (_, count)| sum.saturating_add(count))
    };
    Ok(draft.pieces.iter().map(|piece| (*piece, supply(piece))).filter(|&(_, n)| n > 0).collect())
}

/// Each unpromoted face, followed by its promoted one if it has any.
pub fn faces<'a>(
    draft: &Draft<'a>,
    in_play: &[(Declared<'a>, u8)],
    king: Type,
) -> Result<Vec<Face<'a>>, DefinitionError> {
    let too_many =
        || draft.place_of("startFen").fault(Cause::TooMany(PieceKind::SLOTS, "kinds of piece"));
    let mut faces = Vec::new();
    for (&(base, supply), kind) in in_play.iter().zip(kinds(in_play, king).ok_or_else(too_many)?) {
        let promoted = promoted_type(draft, base, king)?;
        let face = |kind: PieceKind, piece: Declared<'a>, supply| {
            let model = draft.king_type.filter(|_| piece.key == "king").unwrap_or(piece);
            let rules = PieceRules {
                moves: moves(draft, model)?,
                region: region(draft, piece.key),
                must_promote: false,
                supply,
                most_per_file: (draft.undoubled == Some(piece.key))
                    .then(|| draft.most_per_file.min(9) as u8),
                may_drop_to_mate: piece.key != "shogiPawn"
                    || !draft.is_set("shogiPawnDropMateIllegal"),
            };
            if kind == PieceKind::KING && rules.moves.either().lines().slides() {
                return Err(draft
                    .place_of(piece.key)
                    .fault(Cause::Unsupported("kings that slide or hop")));
            }
            let symbol = Symbol { has_plus: kind.is_promoted(), letter: base.letter };
            Ok(Face { kind, symbol, key: piece.key, type_letter: piece.letter, rules })
        };
        faces.push(face(kind, base, supply)?);
        faces.extend(promoted.map(|piece| face(kind.promoted(), piece, 0)).transpose()?);
    }
    Ok(faces)
}

/// `None` if there are too few.
fn kinds(in_play: &[(Declared, u8)], king: Type) -> Option<Vec<PieceKind>> {
    let mut slots: Vec<_> =
        in_play.iter().map(|(it, _)| (it.key == king).then_some(PieceKind::KING)).collect();
    for (key, kind) in USUAL_SLOTS {
        let index = in_play.iter().position(|(piece, _)| piece.key == key);
        if let Some(index) = index.filter(|_| !slots.contains(&Some(kind))) {
            slots[index].get_or_insert(kind);
        }
    }
    let taken = slots.clone();
    let mut free =
        (0..PieceKind::SLOTS).map(PieceKind::in_slot).filter(|it| !taken.contains(&Some(*it)));
    slots.into_iter().map(|slot| slot.or_else(|| free.next())).collect()
}

fn moves(draft: &Draft, piece: Declared) -> Result<PieceMoves, DefinitionError> {
    let fault = |cause: Cause| draft.place_of(piece.key).fault(cause);
    let moves = PieceMoves::from_betza(piece.betza).map_err(|it| fault(it.into()))?;
    let has_palace = draft.diagonal_lines.on(draft.geometry()) != Region::default();
    let along_diagonals = match piece.key {
        _ if moves == PieceMoves::NONE => return Err(fault(Cause::NoMoves(piece.letter))),
        "janggiCannon" => return Err(fault(Cause::Unsupported("cannons that spare each other"))),
        "wazir" if has_palace => Movement::FERS,
        "soldier" if has_palace => Movement::stepping(&[Direction::UpLeft, Direction::UpRight]),
        "rook" if has_palace => Movement::BISHOP,
        _ => Movement::NONE,
    };
    Ok(PieceMoves { along_diagonals, ..moves })
}

fn region(draft: &Draft, piece: Type) -> ByColor<Region> {
    let (areas, geometry) = (draft.mobility_region(piece), draft.geometry());
    let whole = geometry.everywhere();
    ByColor(
        Color::ALL.map(|it| if areas[it].is_empty() { whole[it] } else { areas[it].on(geometry) }),
    )
}

fn promoted_type<'a>(
    draft: &Draft<'a>,
    base: Declared,
    king: Type,
) -> Result<Option<Declared<'a>>, DefinitionError> {
    let Some(key) = draft.promotion_of(base.key) else { return Ok(None) };
    let (declared, is_handed_down) =
        (draft.pieces.iter().find(|piece| piece.key == key), draft.is_handed_down(base.key));
    let usual =
        moves_of(key).filter(|_| is_handed_down).map(|betza| Declared { key, betza, ..base });
    let has_king = [base.key, key].iter().any(|it| [king, "king"].contains(it));
    let promotes_twice = draft.promotion_of(key).is_some() && !draft.is_handed_down(key);
    let cause = match declared.copied().or(usual) {
        // A promotion that the user has not asked for is kept only where it is a plain one.
        _ if is_handed_down && (has_king || promotes_twice) => return Ok(None),
        _ if has_king => Cause::Unsupported("promotion of or to a king"),
        Some(promoted) => return Ok(Some(promoted)),
        None => Cause::LostPromotion(base.letter, key.into()),
    };
    Err(draft.place_of("promotedPieceType").fault(cause))
}
