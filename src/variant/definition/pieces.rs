//! The table of the pieces that a game's start position brings into play.

use super::draft::{Declared, Draft, NAMING_KEYS, Type, moves_of};
use super::translate::kept;
use super::{Cause, DefinitionError, values, worth};
use crate::types::{Geometry, PieceKind};
use crate::variant::placement::Placement;
use crate::variant::shogi::{self, SHOGI};
use crate::variant::{Movement, PieceNames, PieceRules, Pieces, Symbol};

/// A type that is like one of shogi's takes its slot, so that hands are listed in the usual order.
const USUAL_SLOTS: [(&str, PieceKind); 9] = [
    ("shogiPawn", shogi::PAWN),
    ("lance", shogi::LANCE),
    ("shogiKnight", shogi::KNIGHT),
    ("silver", shogi::SILVER),
    ("gold", shogi::GOLD),
    ("bishop", shogi::BISHOP),
    ("rook", shogi::ROOK),
    ("fers", shogi::BISHOP),
    ("wazir", shogi::ROOK),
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

pub fn table(
    draft: &Draft,
    in_play: &[(Declared, u8)],
    king: Type,
    geometry: Geometry,
) -> Result<Pieces, DefinitionError> {
    let too_many =
        || draft.place_of("startFen").fault(Cause::TooMany(PieceKind::SLOTS, "kinds of piece"));
    let mut pieces = Pieces::NONE;
    for (&(base, supply), kind) in in_play.iter().zip(slots(in_play, king).ok_or_else(too_many)?) {
        let promoted = promoted_type(draft, base, king)?;
        let moves = movement(draft, base)?;
        let promoted_moves = promoted.map(|promoted| movement(draft, promoted)).transpose()?;
        if base.key == king && moves.slides() {
            return Err(draft.place_of(base.key).fault(Cause::Unsupported("kings that slide")));
        }
        let (mut worth, promoted_worth) =
            worth::of(geometry, moves, promoted_moves, draft.is_set("pieceDemotion"));
        if base.key == king {
            worth = 0;
        }

        let symbol = Symbol { has_plus: false, letter: base.letter };
        let names = like_in_shogi(base.key == king, moves).unwrap_or_else(|| unfamiliar(base));
        let piece = face(draft, symbol, base.key, PieceRules::new(names, moves, worth))?;
        pieces = pieces.with(kind, piece.written(base.letter, supply));
        if let (Some(promoted), Some(moves)) = (promoted, promoted_moves) {
            let names = promoted_names(&piece, moves);
            let (symbol, plain) = (
                Symbol { has_plus: true, ..symbol },
                PieceRules::new(names, moves, promoted_worth),
            );
            pieces = pieces.with(kind.promoted(), face(draft, symbol, promoted.key, plain)?);
        }
    }
    Ok(pieces)
}

/// `None` if there are too few.
fn slots(in_play: &[(Declared, u8)], king: Type) -> Option<Vec<PieceKind>> {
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

fn movement(draft: &Draft, piece: Declared) -> Result<Movement, DefinitionError> {
    let moves = Movement::from_betza(piece.betza).map_err(Cause::from);
    let moves = moves.and_then(|it| {
        if it == Movement::NONE { Err(Cause::NoMoves(piece.letter)) } else { Ok(it) }
    });
    moves.map_err(|cause| draft.place_of(piece.key).fault(cause))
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
        // What the user has not asked for is no reason to refuse the game.
        _ if is_handed_down && (has_king || promotes_twice) => return Ok(None),
        _ if has_king => Cause::Unsupported("promotion of or to a king"),
        _ if promotes_twice => Cause::Unsupported("pieces that promote twice"),
        Some(promoted) => return Ok(Some(promoted)),
        None => Cause::LostPromotion(base.letter, key.into()),
    };
    Err(draft.place_of("promotedPieceType").fault(cause))
}

/// Adds to `piece` what the definition says of its type and of its symbol.
fn face(
    draft: &Draft,
    symbol: Symbol,
    key: Type,
    piece: PieceRules,
) -> Result<PieceRules, DefinitionError> {
    let [english, japanese, animal, lishogi] =
        NAMING_KEYS.map(|key| draft.names.get(&(key, symbol)));
    let lishogi_letter = lishogi.map(|letter| values::letter(letter)).transpose();
    Ok(PieceRules {
        names: PieceNames {
            english: english.map_or(piece.names.english, |name| kept(&name.replace('_', " "))),
            japanese: japanese.map_or(piece.names.japanese, |names| {
                let mut names: Vec<_> = names.split('/').map(kept).collect();
                names.resize(names.len().max(2), names[0]);
                names.leak()
            }),
            animal: animal.map_or(piece.names.animal, |it| {
                it.chars().find(|it| !it.is_ascii() && !it.is_control())
            }),
        },
        lishogi_letter: lishogi_letter
            .map_err(|cause| draft.place_of("lishogiLetters").fault(cause))?,
        most_per_file: (draft.undoubled == Some(key)).then(|| draft.most_per_file.min(9) as u8),
        may_drop_to_mate: key != "shogiPawn" || !draft.is_set("shogiPawnDropMateIllegal"),
        ..piece
    })
}

/// The names of shogi's king, or else of its first other piece that has these moves.
fn like_in_shogi(is_king: bool, moves: Movement) -> Option<PieceNames> {
    let is_like = |&(kind, piece): &(PieceKind, &PieceRules)| {
        if kind == PieceKind::KING { is_king } else { !is_king && piece.moves == moves }
    };
    SHOGI.pieces.iter().find(is_like).map(|(_, piece)| piece.names)
}

fn unfamiliar(piece: Declared) -> PieceNames {
    let english = if piece.key.starts_with("customPiece") {
        format!("piece {}", piece.letter)
    } else {
        let word = |it: char| it.is_uppercase().then_some(' ').into_iter().chain(it.to_lowercase());
        piece.key.chars().flat_map(word).collect()
    };
    PieceNames { english: kept(&english), japanese: &[], animal: None }
}

/// Shogi's if the piece promotes as it does there.
fn promoted_names(base: &PieceRules, moves: Movement) -> PieceNames {
    let mut usual =
        SHOGI.pieces.iter().filter(|(kind, it)| kind.is_promoted() && it.moves == moves);
    match usual.find(|(kind, _)| SHOGI.piece_name(kind.base()) == base.names.english) {
        Some((_, piece)) => piece.names,
        None => PieceNames {
            english: kept(&format!("promoted {}", base.names.english)),
            japanese: &[],
            animal: base.names.animal,
        },
    }
}
