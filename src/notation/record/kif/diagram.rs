//! A set-up board, drawn in the header.

use nom::branch::alt;
use nom::character::complete::{char, one_of, space0, u8 as number};
use nom::combinator::{opt, success};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::words::{self, FILES, NUMERALS};
use crate::notation::record::error::{Fault, RecordError};
use crate::position::{Position, Setup};
use crate::types::{Color, Hand, Piece, PieceKind};
use crate::variant::Variant;

pub fn write(start: &Position) -> Vec<String> {
    let (spec, geometry) = (start.spec(), start.spec().geometry);
    let files = FILES[..geometry.files.into()].iter().rev().map(|file| format!(" {file}"));
    let edge = format!("+{}+", "---".repeat(geometry.files.into()));

    let mut lines = vec![write_hand(start, Color::Second)];
    lines.extend([format!(" {}", files.collect::<String>()), edge.clone()]);
    for (rank, numeral) in (0..geometry.ranks).zip(NUMERALS) {
        let cells = geometry.row(rank).map(|square| match start.piece_at(square) {
            Some(piece) => {
                let owner = if piece.color() == Color::First { ' ' } else { 'v' };
                format!("{owner}{}", words::name_in_diagram(spec, piece.kind()))
            }
            None => " ・".into(),
        });
        lines.push(format!("|{}|{numeral}", cells.collect::<String>()));
    }
    lines.extend([edge, write_hand(start, Color::First)]);
    if start.turn() == Color::Second {
        lines.push("後手番".into());
    }
    lines
}

fn write_hand(start: &Position, color: Color) -> String {
    let held = start.hand(color).iter().map(|(kind, count)| {
        let tens = (count >= 10).then_some('十');
        let units = usize::from(count % 10).checked_sub(1).filter(|_| count > 1);
        let count: String = tens.into_iter().chain(units.map(|index| NUMERALS[index])).collect();
        format!("{}{count}", words::name_in_diagram(start.spec(), kind))
    });
    let held = held.collect::<Vec<_>>().join("　");
    let held = if held.is_empty() { "なし" } else { &held };
    format!("{}の持駒：{held}", words::player(color, false))
}

/// The squares of one rank, from left to right.
pub type Row = Vec<Option<Piece>>;

/// Reads `|v香 ・ 歩|一`.
pub fn parse_row(line: &str) -> Result<Row, Fault> {
    let piece = (opt(one_of("vV^")), words::piece).map(|(owner, kind)| {
        let is_second = matches!(owner, Some('v' | 'V'));
        Some(Piece::new(if is_second { Color::Second } else { Color::First }, kind))
    });
    let cell = terminated(alt((one_of("・·.").map(|_| None), piece)), space0);
    match preceded((char('|'), space0), many0(cell)).parse(line) {
        Ok((rest, cells)) if rest.is_empty() || rest.starts_with('|') => Ok(cells),
        Ok((rest, _)) => Err(Fault::BadRow(rest.into())),
        Err(_) => Err(Fault::BadRow(line.into())),
    }
}

/// The board of these rows, each with its line. There is at least one.
pub fn board(rows: &[(usize, Row)]) -> Result<Setup, RecordError> {
    let mut sizes = Variant::ALL.into_iter().map(|variant| variant.spec().geometry);
    let geometry = sizes.find(|size| usize::from(size.ranks) == rows.len());
    let geometry = geometry.ok_or_else(|| Fault::RowCount(rows.len()).at(rows[0].0))?;

    let mut setup = Setup::empty(geometry);
    for (rank, (line, row)) in (0..).zip(rows) {
        if row.len() != usize::from(geometry.files) {
            return Err(Fault::RowLength { found: row.len(), files: geometry.files }.at(*line));
        }
        for (square, &cell) in geometry.row(rank).zip(row) {
            setup.cells[square.index()] = cell;
        }
    }
    Ok(setup)
}

/// Reads `飛 金二 歩十五`, or `なし`.
pub fn parse_hand(text: &str) -> Result<Hand, Fault> {
    let mut hand = Hand::default();
    let mut rest = if text == "なし" { "" } else { text };
    while !rest.is_empty() {
        match (words::piece, count, many0(one_of(" ,、"))).parse(rest) {
            Ok((tail, (kind, count, _))) if PieceKind::IN_HAND.contains(&kind) => {
                hand.add(kind, count);
                rest = tail;
            }
            _ => return Err(Fault::BadHand(rest.into())),
        }
    }
    Ok(hand)
}

fn count(input: &str) -> IResult<&str, u8> {
    let teens = preceded(char('十'), opt(words::digit)).map(|units| 10 + units.unwrap_or(0));
    alt((number, teens, words::digit, success(1))).parse(input)
}
