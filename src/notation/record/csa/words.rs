//! CSA's vocabulary, which JKF borrows.

use nom::bytes::complete::take;
use nom::character::complete::{one_of, satisfy};
use nom::{IResult, Parser};

use crate::notation::record::ending::{Close, Word};
use crate::notation::record::error::Unwritable;
use crate::notation::record::{Format, Reason, Record};
use crate::position::Ending;
use crate::types::{Color, Coord, PieceKind};
use crate::variant::Variant;
use crate::variant::shogi;

const CODES: [(PieceKind, &str); 14] = [
    (shogi::PAWN, "FU"),
    (shogi::LANCE, "KY"),
    (shogi::KNIGHT, "KE"),
    (shogi::SILVER, "GI"),
    (shogi::BISHOP, "KA"),
    (shogi::ROOK, "HI"),
    (shogi::GOLD, "KI"),
    (PieceKind::KING, "OU"),
    (shogi::PAWN.promoted(), "TO"),
    (shogi::LANCE.promoted(), "NY"),
    (shogi::KNIGHT.promoted(), "NK"),
    (shogi::SILVER.promoted(), "NG"),
    (shogi::BISHOP.promoted(), "UM"),
    (shogi::ROOK.promoted(), "RY"),
];

pub fn code(kind: PieceKind) -> &'static str {
    CODES.iter().find(|(known, _)| *known == kind).expect("each shogi piece has a code").1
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
    Close { word: Some(word), winner: culprit.map(|(_, culprit)| !culprit) }
}

/// The special move that ends the record, if `format` can hold its game and its result.
pub fn special(record: &Record, format: Format) -> Result<&'static str, Unwritable> {
    let (variant, mover) = (record.game.variant(), record.game.turn());
    if variant != Variant::Shogi {
        return Err(Unwritable::Game(format, variant));
    }
    let Some(verdict) = record.verdict else { return Ok("CHUDAN") };
    let has_lost = verdict.winner == Some(!mover);
    Ok(match verdict.reason {
        Reason::Resignation if has_lost => "TORYO",
        Reason::Rule(Ending::Checkmate | Ending::NoMove) if has_lost => "TSUMI",
        Reason::Time if has_lost => "TIME_UP",
        Reason::IllegalMove | Reason::Rule(Ending::PerpetualCheck) => match (has_lost, mover) {
            (true, _) => "ILLEGAL_MOVE",
            (false, Color::First) => "-ILLEGAL_ACTION",
            (false, Color::Second) => "+ILLEGAL_ACTION",
        },
        Reason::Declaration if !has_lost => "KACHI",
        Reason::Rule(Ending::Repetition) => "SENNICHITE",
        Reason::Impasse => "JISHOGI",
        Reason::Adjudication if verdict.winner.is_none() => "HIKIWAKE",
        _ => return Err(Unwritable::Verdict(format, verdict)),
    })
}
