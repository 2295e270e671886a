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
use crate::types::{ByColor, Color, Hand, Piece, PieceKind};
use crate::variant::Variant;

pub fn write(start: &Position, is_handicap: bool) -> Vec<String> {
    let (rules, geometry) = (start.rules(), start.rules().geometry);
    let files = FILES[..geometry.files.into()].iter().rev().map(|file| format!(" {file}"));
    let edge = format!("+{}+", "---".repeat(geometry.files.into()));

    let mut lines = vec![write_hand(start, Color::Second, is_handicap)];
    lines.extend([format!(" {}", files.collect::<String>()), edge.clone()]);
    for (rank, numeral) in (0..geometry.ranks).zip(NUMERALS) {
        let cells = geometry.row(rank).map(|square| match start.piece_at(square) {
            Some(piece) => {
                let owner = if piece.color() == Color::First { ' ' } else { 'v' };
                format!("{owner}{}", words::name_in_diagram(rules, piece.kind()))
            }
            None => " ・".into(),
        });
        lines.push(format!("|{}|{numeral}", cells.collect::<String>()));
    }
    lines.extend([edge, write_hand(start, Color::First, is_handicap)]);
    if start.turn() == Color::Second {
        lines.push(format!("{}番", words::player(Color::Second, is_handicap)));
    }
    lines
}

fn write_hand(start: &Position, color: Color, is_handicap: bool) -> String {
    let held = start.hand(color).iter().map(|(kind, count)| {
        let tens = (count >= 10).then_some('十');
        let units = usize::from(count % 10).checked_sub(1).filter(|_| count > 1);
        let count: String = tens.into_iter().chain(units.map(|index| NUMERALS[index])).collect();
        format!("{}{count}", words::name_in_diagram(start.rules(), kind))
    });
    let held = held.collect::<Vec<_>>().join("　");
    let held = if held.is_empty() { "なし" } else { &held };
    format!("{}の持駒：{held}", words::player(color, is_handicap))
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
pub fn board(
    rows: &[(usize, Row)],
    hands: ByColor<Hand>,
    variant: Option<Variant>,
) -> Result<Setup, RecordError> {
    let held = hands.0.into_iter().flat_map(Hand::iter).map(|(kind, _)| kind);
    let kinds: Vec<_> =
        rows.iter().flat_map(|(_, row)| row).flatten().map(|it| it.kind()).chain(held).collect();
    // A diagram that names no game has only its size and its pieces to go by.
    let misfit = |game: &Variant| {
        let (files, ranks) = game.size();
        (
            usize::from(ranks) != rows.len(),
            usize::from(files) != rows[0].1.len(),
            Some(*game) != variant,
            !kinds.iter().all(|&kind| game.rules().has(kind)),
        )
    };
    let game = variant
        .into_iter()
        .chain(Variant::built_in())
        .min_by_key(misfit)
        .filter(|game| !misfit(game).0);
    let game = game.ok_or_else(|| Fault::RowCount(rows.len()).at(rows[0].0))?;

    let (geometry, mut setup) = (game.rules().geometry, Setup { hands, ..Setup::empty(game) });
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

/// Whose hand a field of this name is. In a problem the first player attacks.
pub fn hand_owner(key: &str) -> Option<Color> {
    let owner = key.strip_suffix("持駒").or(key.strip_suffix("持ち駒"))?;
    match owner.trim_end_matches('の') {
        "" | "攻方" | "攻め方" | "詰方" => Some(Color::First),
        "玉方" | "受方" | "受け方" => Some(Color::Second),
        other => {
            words::strip_player(other).filter(|(_, rest)| rest.is_empty()).map(|(color, _)| color)
        }
    }
}

/// Reads `飛 金二 歩十五` or `なし`. `None` is `残り全部`, all the pieces that are left.
pub fn parse_hand(text: &str) -> Result<Option<Hand>, Fault> {
    let all_left = text.trim_start_matches(['残', 'り', 'の', '駒', ' ']);
    if !text.is_empty() && ["", "全部", "全て", "すべて"].contains(&all_left) {
        return Ok(None);
    }
    let mut hand = Hand::default();
    let mut rest = if ["なし", "無し", "ナシ"].contains(&text) { "" } else { text };
    while !rest.is_empty() {
        match (words::piece, count, many0(one_of(" ,、"))).parse(rest) {
            Ok((tail, (kind, count, _))) if PieceKind::IN_HAND.contains(&kind) => {
                hand.add(kind, count);
                rest = tail;
            }
            _ => return Err(Fault::BadHand(rest.into())),
        }
    }
    Ok(Some(hand))
}

fn count(input: &str) -> IResult<&str, u8> {
    let teens = preceded(char('十'), opt(words::digit)).map(|units| 10 + units.unwrap_or(0));
    alt((number, teens, words::digit, success(1))).parse(input)
}
