//! The names of a game and its pieces: those that its definition gives, or else the usual ones.

use super::draft::Draft;
use super::pieces::Face;
use super::{DefinitionError, values};
use crate::types::{PieceKind, printable};
use crate::variant::{Movement, Name, Names, PieceNames, PieceTable};

/// The English and Japanese names and the animal of a piece with these moves.
type Usual = (Movement, &'static str, &'static str, char);

const KING: Usual = (Movement::KING, "king", "玉/玉/王", '🦁');

/// Each with what it usually promotes to.
#[rustfmt::skip]
const USUAL: [(Usual, Option<Usual>); 7] = [
    ((Movement::PAWN, "pawn", "歩", '🐤'), Some((Movement::GOLD, "promoted pawn", "と/と/个", '🐔'))),
    ((Movement::LANCE, "lance", "香", '🐗'), Some((Movement::GOLD, "promoted lance", "成香/杏", '🐗'))),
    ((Movement::KNIGHT, "knight", "桂", '🐰'), Some((Movement::GOLD, "promoted knight", "成桂/圭", '🐰'))),
    ((Movement::SILVER, "silver", "銀", '🐱'), Some((Movement::GOLD, "promoted silver", "成銀/全", '🐱'))),
    ((Movement::BISHOP, "bishop", "角", '🐘'), Some((Movement::HORSE, "horse", "馬", '🐘'))),
    ((Movement::ROOK, "rook", "飛", '🦒'), Some((Movement::DRAGON, "dragon", "龍/龍/竜", '🦒'))),
    ((Movement::GOLD, "gold", "金", '🐶'), None),
];

/// A user's text is made fit for a line of a protocol or a terminal.
pub fn names(draft: &Draft, faces: &[Face]) -> Result<Names, DefinitionError> {
    let mut pieces = Vec::<(PieceKind, PieceNames)>::with_capacity(faces.len());
    for face in faces {
        let usual = match pieces.last() {
            Some((_, base)) if face.kind.is_promoted() => usual_promoted(face, base),
            _ => usual_base(face),
        };
        pieces.push((face.kind, as_defined(draft, face, usual)?));
    }
    Ok(Names {
        id: printable(draft.name),
        aliases: draft.aliases.split_whitespace().map(printable).collect(),
        title: printable(draft.title.unwrap_or(draft.name)),
        japanese: draft.japanese_title.iter().flat_map(|it| it.split('/')).map(printable).collect(),
        pieces: PieceTable::new(pieces),
    })
}

fn as_defined(
    draft: &Draft,
    face: &Face,
    usual: PieceNames,
) -> Result<PieceNames, DefinitionError> {
    let said = |key| draft.said_of(face.symbol, key);
    let letter = |key| {
        said(key).map(values::letter).transpose().map_err(|cause| draft.place_of(key).fault(cause))
    };
    let name = |text: &str| Name::from(printable(text));
    let emoji = |text: &str| text.chars().find(|it| !it.is_ascii() && !it.is_control());
    let own_letter = Some(face.symbol.letter).filter(|_| !face.kind.is_promoted());
    Ok(PieceNames {
        letter: own_letter.or(letter("promotedLetters")?),
        type_letter: Some(face.type_letter),
        lishogi_letter: letter("lishogiLetters")?,
        english: said("pieceNames").map_or(usual.english, |it| name(&it.replace('_', " "))),
        japanese: said("japanesePieceNames").map_or(usual.japanese, name),
        animal: said("animals").map_or(usual.animal, emoji),
    })
}

fn usual_base(face: &Face) -> PieceNames {
    let (bases, promoted) = (USUAL.map(|it| Some(it.0)), USUAL.map(|it| it.1));
    let alike = bases.into_iter().chain(promoted).flatten().find(|it| has_moves(face, it.0));
    let usual = if face.kind == PieceKind::KING { Some(KING) } else { alike };
    usual.map_or_else(|| unfamiliar(english_of_type(face), None), familiar)
}

fn usual_promoted(face: &Face, base: &PieceNames) -> PieceNames {
    let usual = USUAL.iter().find(|((_, english, ..), _)| *english == base.english);
    match usual.and_then(|it| it.1).filter(|promoted| has_moves(face, promoted.0)) {
        Some(promoted) => familiar(promoted),
        None => unfamiliar(format!("promoted {}", base.english), base.animal),
    }
}

fn has_moves(face: &Face, moves: Movement) -> bool {
    [face.rules.moves.quiet, face.rules.moves.captures] == [moves; 2]
}

fn english_of_type(face: &Face) -> String {
    if face.key.starts_with("customPiece") {
        return format!("piece {}", face.symbol.letter);
    }
    let word = |it: char| it.is_uppercase().then_some(' ').into_iter().chain(it.to_lowercase());
    face.key.chars().flat_map(word).collect()
}

fn familiar((_, english, japanese, animal): Usual) -> PieceNames {
    let (english, japanese) = (english.into(), japanese.into());
    PieceNames {
        letter: None,
        type_letter: None,
        lishogi_letter: None,
        english,
        japanese,
        animal: Some(animal),
    }
}

fn unfamiliar(english: String, animal: Option<char>) -> PieceNames {
    let (english, japanese) = (english.into(), "".into());
    PieceNames { letter: None, type_letter: None, lishogi_letter: None, english, japanese, animal }
}
