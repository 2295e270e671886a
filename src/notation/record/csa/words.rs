//! CSA's vocabulary, which JKF borrows.

use nom::bytes::complete::take;
use nom::character::complete::{one_of, satisfy};
use nom::{IResult, Parser};

use crate::notation::record::ending::{self, Close, Word};
use crate::notation::record::error::Unwritable;
use crate::notation::record::format::Format;
use crate::notation::record::node::End;
use crate::notation::record::omission::{Omission, Omissions};
use crate::notation::record::point::Point;
use crate::notation::record::verdict::{Reason, Verdict};
use crate::position::Ending;
use crate::types::{Color, Coord, PieceKind};
use crate::variant::{Letters, Names, Variant, slots};

pub const INTERRUPTED: &str = "CHUDAN";

/// KIF's word for each special move that its verdict alone does not bring back.
const SPELLINGS: [(&str, &str); 4] =
    [("TORYO", "投了"), (INTERRUPTED, "中断"), ("FUZUMI", "不詰"), ("MAX_MOVES", "最大手数")];

const CODES: [(PieceKind, &str); 14] = [
    (slots::PAWN, "FU"),
    (slots::LANCE, "KY"),
    (slots::KNIGHT, "KE"),
    (slots::SILVER, "GI"),
    (slots::BISHOP, "KA"),
    (slots::ROOK, "HI"),
    (slots::GOLD, "KI"),
    (PieceKind::KING, "OU"),
    (slots::PAWN.promoted(), "TO"),
    (slots::LANCE.promoted(), "NY"),
    (slots::KNIGHT.promoted(), "NK"),
    (slots::SILVER.promoted(), "NG"),
    (slots::BISHOP.promoted(), "UM"),
    (slots::ROOK.promoted(), "RY"),
];

pub fn code(kind: PieceKind) -> &'static str {
    CODES.iter().find(|(known, _)| *known == kind).expect("each shogi piece has a code").1
}

/// The one other game that has servers which speak CSA.
pub fn minishogi() -> Variant {
    "minishogi".parse().expect("minishogi is built in")
}

/// The piece of one game that has the letter of this piece of another.
pub fn translate(kind: PieceKind, from: &Names, to: &Names) -> Option<PieceKind> {
    let symbol = Letters::Own.of_kind(from, kind);
    to.pieces().map(|(kind, _)| kind).find(|&kind| Letters::Own.of_kind(to, kind) == symbol)
}

/// The code of a piece of shogi or of minishogi.
pub fn code_in(names: &Names, kind: PieceKind) -> Option<&'static str> {
    translate(kind, names, Variant::Shogi.names()).map(code)
}

pub fn kind_of(code: &str) -> Option<PieceKind> {
    CODES.iter().find(|(_, known)| *known == code).map(|&(kind, _)| kind)
}

pub fn sign(color: Color) -> char {
    if color == Color::First { '+' } else { '-' }
}

/// `00` is the hand.
pub fn digits(coord: Option<Coord>) -> String {
    coord.map_or("00".into(), |Coord { file, rank }| format!("{}{}", file + 1, rank + 1))
}

pub fn player(input: &str) -> IResult<&str, Color> {
    one_of("+-").map(|sign| if sign == '+' { Color::First } else { Color::Second }).parse(input)
}

pub fn piece(input: &str) -> IResult<&str, PieceKind> {
    take(2_usize).map_opt(kind_of).parse(input)
}

pub fn coord(input: &str) -> IResult<&str, Coord> {
    let digit = || satisfy(|digit| matches!(digit, '1'..='9')).map(|digit| digit as u8 - b'1');
    (digit(), digit()).map(|(file, rank)| Coord { file, rank }).parse(input)
}

/// What a special move, without its `%`, says. Any that decides nothing stops the game.
pub fn close(special: &str) -> Close {
    let word = match special {
        "TORYO" => Word::Lost(Reason::Resignation),
        "TSUMI" => Word::Lost(Reason::Rule(Ending::Checkmate)),
        "TIME_UP" => Word::Lost(Reason::Time),
        "ILLEGAL_MOVE" => Word::Lost(Reason::IllegalMove),
        "ILLEGAL_ACTION" | "+ILLEGAL_ACTION" | "-ILLEGAL_ACTION" => Word::Won(Reason::IllegalMove),
        "KACHI" => Word::Won(Reason::Declaration),
        "SENNICHITE" => Word::Drawn(Reason::Rule(Ending::Repetition)),
        "OUTE_SENNICHITE" => Word::Stopped(Reason::Rule(Ending::PerpetualCheck)),
        "JISHOGI" => Word::Drawn(Reason::Impasse),
        "HIKIWAKE" | "MAX_MOVES" => Word::Drawn(Reason::Adjudication),
        _ => Word::INTERRUPTED,
    };
    let culprit = player(special).ok().filter(|_| word != Word::INTERRUPTED);
    let known = SPELLINGS.iter().find(|(own, _)| *own == special).map(|&(_, kif)| kif);
    let spelling = known.or((word == Word::INTERRUPTED).then_some(special)).map(Into::into);
    Close { word: Some(word), spelling, winner: culprit.map(|(_, culprit)| !culprit) }
}

/// The special move that ends a line at `point`, if `format` can say its result.
pub fn special<'a>(
    end: &'a End,
    point: &Point,
    format: Format,
    lost: &mut Omissions,
) -> Result<&'a str, Unwritable> {
    let usual = match end.verdict {
        Some(verdict) => for_verdict(verdict, point).ok_or(Unwritable::Verdict(format, verdict))?,
        None => INTERRUPTED,
    };
    let Some(word) = end.word.as_deref() else { return Ok(usual) };
    let known = SPELLINGS.iter().find(|(_, kif)| *kif == word).map(|&(own, _)| own);
    let is_special = word.bytes().all(|it| it.is_ascii_uppercase() || it == b'_')
        && close(word).word == Some(Word::INTERRUPTED)
        && end.verdict.is_none();
    Ok(known.or(is_special.then_some(word)).unwrap_or_else(|| {
        lost.add(Omission::Ending);
        usual
    }))
}

fn for_verdict(verdict: Verdict, &Point { position, mover, .. }: &Point) -> Option<&'static str> {
    let has_lost = verdict.winner == Some(!mover);
    Some(match verdict.reason {
        Reason::Resignation if has_lost => "TORYO",
        Reason::Rule(Ending::Checkmate | Ending::NoMove) if has_lost => "TSUMI",
        Reason::FalseClaim(Ending::Checkmate) if has_lost => "TSUMI",
        Reason::Time if has_lost => "TIME_UP",
        Reason::IllegalMove | Reason::Rule(Ending::PerpetualCheck) => match (has_lost, mover) {
            (true, _) => "ILLEGAL_MOVE",
            (false, Color::First) => "-ILLEGAL_ACTION",
            (false, Color::Second) => "+ILLEGAL_ACTION",
        },
        Reason::Declaration if !has_lost => "KACHI",
        _ if verdict == ending::repetition(&position, None, None) => "SENNICHITE",
        Reason::Impasse => "JISHOGI",
        Reason::Adjudication if verdict.winner.is_none() => "HIKIWAKE",
        _ => return None,
    })
}
