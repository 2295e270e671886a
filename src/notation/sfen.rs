//! SFEN for a board of any size: `gle/1c1/1C1/ELG b - 1`.

use std::fmt::Write;

use nom::branch::alt;
use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::opt;
use nom::multi::fold_many0;
use nom::{IResult, Parser};
use thiserror::Error;

use super::fen::{self, FenError};
use super::{Excerpt, Letters};
use crate::position::Setup;
use crate::types::{ByColor, Color, Geometry, Hand, Piece, PieceKind};
use crate::variant::Variant;

/// Why a text is not an SFEN.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SfenError {
    #[error("the SFEN has no {0}")]
    MissingField(&'static str),
    #[error("the board {board} has {found} rank{}, not 4, 6 or 9", if *found == 1 { "" } else { "s" })]
    RankCount { board: Excerpt, found: usize },
    #[error("rank {rank} has {found} squares, but a board of {} ranks has {} files", geometry.ranks, geometry.files)]
    RankLength { rank: char, found: usize, geometry: Geometry },
    #[error("cannot read {text} in rank {rank}")]
    BadRank { text: Excerpt, rank: char },
    #[error("{0} is not a piece")]
    UnknownPiece(Excerpt),
    #[error("the side to move is {0}, not b or w")]
    BadTurn(Excerpt),
    #[error("cannot read {0} in the hand")]
    BadHand(Excerpt),
    #[error("a hand cannot hold {0}")]
    NotForHand(Excerpt),
    #[error("the move number {0} is not a whole number below 2^32")]
    BadMoveNumber(Excerpt),
    #[error("unexpected {0} after the SFEN")]
    Trailing(Excerpt),
    #[error(transparent)]
    Fen(Box<FenError>),
}

impl From<FenError> for SfenError {
    fn from(fault: FenError) -> Self {
        Self::Fen(Box::new(fault))
    }
}

/// Reads an SFEN, whose move number may be missing, and says which alphabet it used. A FEN that
/// cannot be mistaken for an SFEN is read too.
pub fn parse(text: &str) -> Result<(Setup, Letters), SfenError> {
    if fen::is_unmistakable(text) {
        return Ok(fen::parse(text)?);
    }
    let mut fields = text.split_whitespace();
    let mut field = |name| fields.next().ok_or(SfenError::MissingField(name));

    let (mut setup, letters) = parse_board(field("board")?)?;
    setup.turn = match field("side to move")? {
        "b" => Color::First,
        "w" => Color::Second,
        other => return Err(SfenError::BadTurn(other.into())),
    };
    setup.hands = parse_hands(field("hand (write - for none)")?, setup.geometry)?;
    if let Some(number) = fields.next() {
        setup.move_number = number.parse().map_err(|_| SfenError::BadMoveNumber(number.into()))?;
    }
    fields.next().map_or(Ok((setup, letters)), |extra| Err(SfenError::Trailing(extra.into())))
}

/// Reads the first field. The number of ranks tells the board's size.
pub fn parse_board(text: &str) -> Result<(Setup, Letters), SfenError> {
    let found = text.split('/').count();
    let mut sizes = Variant::ALL.into_iter().map(|variant| variant.spec().geometry);
    let geometry = sizes
        .find(|size| usize::from(size.ranks) == found)
        .ok_or_else(|| SfenError::RankCount { board: text.into(), found })?;

    let (mut setup, mut letters) = (Setup::empty(geometry), Letters::Animals);
    for (rank, row) in (0..).zip(text.split('/')) {
        let symbols = parse_row(row, char::from(b'a' + rank), geometry)?;
        for (square, symbol) in geometry.row(rank).zip(symbols) {
            let Some(symbol) = symbol else { continue };
            let (piece, used) = symbol.read(geometry)?;
            setup.cells[square.index()] = Some(piece);
            if piece.kind() == PieceKind::King {
                letters = used;
            }
        }
    }
    Ok((setup, letters))
}

/// Reads `-`, or pieces with optional counts in any order.
pub fn parse_hands(text: &str, geometry: Geometry) -> Result<ByColor<Hand>, SfenError> {
    let mut hands = ByColor::<Hand>::default();
    let mut rest = if text == "-" { "" } else { text };
    while !rest.is_empty() {
        let Ok((tail, (count @ (None | Some(1..)), symbol))) = (opt(number), symbol).parse(rest)
        else {
            return Err(SfenError::BadHand(rest.into()));
        };
        let (piece, _) = symbol.read(geometry)?;
        if !PieceKind::IN_HAND.contains(&piece.kind()) {
            return Err(SfenError::NotForHand(symbol.excerpt()));
        }
        hands[piece.color()].add(piece.kind(), count.unwrap_or(1));
        rest = tail;
    }
    Ok(hands)
}

pub fn write(setup: &Setup, letters: Letters) -> String {
    let turn = if setup.turn == Color::First { 'b' } else { 'w' };
    let hands = Color::ALL.map(|color| write_hand(setup, color, letters)).concat();
    let hands = if hands.is_empty() { "-" } else { &hands };
    format!("{} {turn} {hands} {}", write_board(setup, letters), setup.move_number)
}

pub fn write_board(setup: &Setup, letters: Letters) -> String {
    let (geometry, letters) = (setup.geometry, letters.on(setup.geometry));
    let write_row = |rank| {
        let cells: Vec<_> = geometry.row(rank).map(|square| setup.cells[square.index()]).collect();
        let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), |piece| letters.symbol(piece)))
            .collect::<String>()
    };
    (0..geometry.ranks).map(write_row).collect::<Vec<_>>().join("/")
}

/// One player's part of the third field; nothing for an empty hand.
pub fn write_hand(setup: &Setup, color: Color, letters: Letters) -> String {
    let mut text = String::new();
    for (kind, count) in setup.hands[color].iter() {
        if count > 1 {
            let _ = write!(text, "{count}");
        }
        text += &letters.on(setup.geometry).symbol(Piece::new(color, kind));
    }
    text
}

/// A piece as written. What its letter means depends on the board's size.
#[derive(Clone, Copy)]
struct Symbol {
    promoted: bool,
    letter: char,
}

impl Symbol {
    fn read(self, geometry: Geometry) -> Result<(Piece, Letters), SfenError> {
        let unknown = || SfenError::UnknownPiece(self.excerpt());
        let (kind, letters) = Letters::read(self.letter, geometry).ok_or_else(unknown)?;
        let kind = if self.promoted { kind.promoted().ok_or_else(unknown)? } else { kind };
        let color = if self.letter.is_ascii_uppercase() { Color::First } else { Color::Second };
        Ok((Piece::new(color, kind), letters))
    }

    fn excerpt(self) -> Excerpt {
        Excerpt::new(&format!("{}{}", if self.promoted { "+" } else { "" }, self.letter))
    }
}

fn symbol(input: &str) -> IResult<&str, Symbol> {
    (opt(char('+')), satisfy(|letter| letter.is_ascii_alphabetic()))
        .map(|(plus, letter)| Symbol { promoted: plus.is_some(), letter })
        .parse(input)
}

/// The squares of one rank, from left to right.
fn parse_row(text: &str, rank: char, geometry: Geometry) -> Result<Vec<Option<Symbol>>, SfenError> {
    let files = usize::from(geometry.files);
    let gap = satisfy(|digit| matches!(digit, '1'..='9'));
    let run = alt((
        symbol.map(|symbol| (Some(symbol), 1)),
        gap.map(|digit| (None, digit as usize - '0' as usize)),
    ));
    // An overlong rank is counted, but not kept.
    let mut row = fold_many0(run, <(Vec<_>, usize)>::default, |(mut cells, found), (cell, run)| {
        cells.resize(files.min(found + run), cell);
        (cells, found + run)
    });
    match row.parse(text) {
        Ok(("", (cells, found))) if found == files => Ok(cells),
        Ok(("", (_, found))) => Err(SfenError::RankLength { rank, found, geometry }),
        Ok((rest, _)) => Err(SfenError::BadRank { text: rest.into(), rank }),
        Err(_) => Err(SfenError::BadRank { text: text.into(), rank }),
    }
}
