//! A set-up board, drawn in the header.

use nom::branch::alt;
use nom::character::complete::{char, one_of, space0, u8 as number};
use nom::combinator::{opt, success};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::names::{self, Vocabulary};
use super::words::{self, FILES, NUMERALS};
use crate::notation::record::error::{Fault, RecordError};
use crate::notation::record::headers;
use crate::position::{Game, Setup};
use crate::types::{ByColor, Color, Hand, Piece, PieceKind};
use crate::variant::Variant;

pub fn write(game: &Game, is_handicap: bool) -> Vec<String> {
    let start = game.start();
    let geometry = start.rules().geometry;
    let files = FILES[..geometry.files.into()].iter().rev().map(|file| format!(" {file}"));
    let edge = format!("+{}+", "---".repeat(geometry.files.into()));

    let mut lines = vec![write_hand(game, Color::Second, is_handicap)];
    lines.extend([format!(" {}", files.collect::<String>()), edge.clone()]);
    for (rank, numeral) in (0..geometry.ranks).zip(NUMERALS) {
        let cells = geometry.row(rank).map(|square| match start.piece_at(square) {
            Some(piece) => {
                let owner = if piece.color() == Color::First { ' ' } else { 'v' };
                format!("{owner}{}", names::in_diagram(start.names(), piece.kind()))
            }
            None => " ・".into(),
        });
        lines.push(format!("|{}|{numeral}", cells.collect::<String>()));
    }
    lines.extend([edge, write_hand(game, Color::First, is_handicap)]);
    if start.turn() == Color::Second {
        lines.push(format!("{}番", headers::player(Color::Second, is_handicap)));
    }
    lines
}

fn write_hand(game: &Game, color: Color, is_handicap: bool) -> String {
    let held = game.start().hand(color).iter().map(|(kind, count)| {
        let tens = (count >= 10).then_some('十');
        let units = usize::from(count % 10).checked_sub(1).filter(|_| count > 1);
        let numerals = tens.into_iter().chain(units.map(|index| NUMERALS[index]));
        let count = if count < 20 { numerals.collect() } else { count.to_string() };
        names::in_diagram(game.start().names(), face_in_hand(game.variant(), kind)) + &count
    });
    let held = held.collect::<Vec<_>>().join("　");
    let held = if held.is_empty() { "なし" } else { &held };
    format!("{}の持駒：{held}", headers::player(color, is_handicap))
}

/// A piece that is dropped with either face lies in the hand as it starts, as lishogi expects.
fn face_in_hand(game: Variant, kind: PieceKind) -> PieceKind {
    let turned = kind.promoted();
    let starts_turned = || Game::new(game).pieces().any(|(_, piece)| piece.kind() == turned);
    if game.rules().drops(turned) && starts_turned() { turned } else { kind }
}

/// The squares of one rank, from left to right.
pub type Row = Vec<Option<Piece>>;

/// Reads `|v香 ・ 歩|一`.
pub fn parse_row(line: &str, names: &Vocabulary) -> Result<Row, Fault> {
    let owned =
        |color| move |input| names.piece(input).map(|(rest, kind)| (rest, Piece::new(color, kind)));
    let second = preceded(one_of("vV"), owned(Color::Second));
    let piece = alt((second, preceded(opt(char('^')), owned(Color::First)))).map(Some);
    let cell = terminated(alt((one_of("・·.").map(|_| None), piece)), space0);
    match preceded((char('|'), space0), many0(cell)).parse(line) {
        Ok((rest, cells)) if rest.is_empty() || rest.starts_with('|') => Ok(cells),
        Ok((rest, _)) => Err(Fault::ForeignPiece(rest.into(), names.game)),
        Err(_) => Err(Fault::BadRow(line.into())),
    }
}

/// The board of these rows, each with its line. There is at least one.
pub fn board(
    rows: &[(usize, Row)],
    hands: ByColor<Hand>,
    game: Variant,
) -> Result<Setup, RecordError> {
    if rows.len() != usize::from(game.size().1) {
        return Err(Fault::RowCount(rows.len(), game).at(rows[0].0));
    }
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
        other => headers::named_player(other),
    }
}

/// Reads `飛 金二 歩十五` or `なし`. `None` is `残り全部`, all the pieces that are left.
pub fn parse_hand(text: &str, names: &Vocabulary) -> Result<Option<Hand>, Fault> {
    if words::is_all_the_rest(text) {
        return Ok(None);
    }
    let mut hand = Hand::default();
    let mut rest = if words::is_nothing(text) { "" } else { text };
    while !rest.is_empty() {
        match (|input| names.piece(input), count, many0(one_of(" ,、"))).parse(rest) {
            Ok((tail, (kind, count, _))) if names.game.rules().drops(kind) => {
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
