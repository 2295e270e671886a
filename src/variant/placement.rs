//! Pieces on a board and in the hands, as SFEN and FEN both write them, in no game yet.

use arrayvec::ArrayVec;
use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::opt;
use nom::{IResult, Parser};
use thiserror::Error;

use super::Symbol;
use crate::types::{ByColor, Coord, Excerpt, Geometry};

/// Why a text is not a board or a pair of hands.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PlacementError {
    #[error("the board {board} has {found} rank{}, not 2 to 9", if *found == 1 { "" } else { "s" })]
    RankCount { board: Excerpt, found: usize },
    #[error("rank {rank} has {found} squares, but the board has {files} files")]
    RankLength { rank: char, found: usize, files: usize },
    #[error("rank {rank} has {found} squares, not 1 to 9")]
    FileCount { rank: char, found: usize },
    #[error("cannot read {text} in rank {rank}")]
    BadRank { text: Excerpt, rank: char },
    #[error("cannot read {0} in the hand")]
    BadHand(Excerpt),
}

impl PlacementError {
    /// The message with ranks numbered from the bottom, as in FEN, on a board of `ranks` ranks.
    pub fn with_numbered_ranks(&self, ranks: usize) -> String {
        let (Self::RankLength { rank, .. }
        | Self::FileCount { rank, .. }
        | Self::BadRank { rank, .. }) = self
        else {
            return self.to_string();
        };
        let number = ranks - usize::from(*rank as u8 - b'a');
        self.to_string().replacen(&format!("rank {rank}"), &format!("rank {number}"), 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub geometry: Geometry,
    /// One for each square, by its index.
    pub cells: Vec<Option<Symbol>>,
    /// Each with its count.
    pub hands: Vec<(Symbol, u8)>,
}

impl Placement {
    pub fn empty(geometry: Geometry) -> Self {
        Self { geometry, cells: vec![None; geometry.area()], hands: Vec::new() }
    }

    /// Reads ranks between slashes, and `-` or pieces with optional counts in any order.
    pub fn parse(board: &str, hands: &str) -> Result<Self, PlacementError> {
        let side = usize::from(Geometry::MAX_SIDE);
        let found = board.split('/').count();
        if !(2..=side).contains(&found) {
            return Err(PlacementError::RankCount { board: board.into(), found });
        }
        let mut lengths = ArrayVec::<usize, { Geometry::MAX_SIDE as usize }>::new();
        let mut pieces = Vec::with_capacity(board.len());
        for (row, rank) in board.split('/').zip(0..) {
            lengths
                .push(parse_row(row, rank, |column, symbol| pieces.push((rank, column, symbol)))?);
        }
        let lengths = || lengths.iter().copied();
        // The odd one out is the likely slip.
        let files = lengths().max_by_key(|&one| lengths().filter(|&it| it == one).count());
        let files = files.unwrap_or_default();
        if let Some((rank, found)) = ('a'..).zip(lengths()).find(|&(_, found)| found != files) {
            return Err(PlacementError::RankLength { rank, found, files });
        }
        if !(1..=side).contains(&files) {
            return Err(PlacementError::FileCount { rank: 'a', found: files });
        }

        let mut placement = Self::empty(Geometry { files: files as u8, ranks: found as u8 });
        for (rank, column, symbol) in pieces {
            let coord = Coord { file: (files - 1 - column) as u8, rank };
            let square = placement.geometry.square(coord).expect("each rank has so many files");
            placement.cells[square.index()] = Some(symbol);
        }
        placement.read_hands(hands)?;
        Ok(placement)
    }

    pub fn read_hands(&mut self, text: &str) -> Result<(), PlacementError> {
        parse_hands(text).map(|hands| self.hands = hands)
    }

    /// Every piece with its count, first those on the board.
    pub fn symbols(&self) -> impl Iterator<Item = (Symbol, u8)> {
        self.cells.iter().flatten().map(|&symbol| (symbol, 1)).chain(self.hands.iter().copied())
    }

    /// The board and the hands in the first field of a FEN. The hands stand in brackets, as one
    /// more rank after a board that `has_ranks` accepts, or nowhere. `None` if a bracket stays open.
    pub fn split_fen(field: &str, has_ranks: impl Fn(usize) -> bool) -> Option<(&str, &str)> {
        if let Some((board, hands)) = field.split_once('[') {
            return Some((board, hands.strip_suffix(']')?));
        }
        let is_hand = |&(board, hands): &(&str, &str)| {
            has_ranks(board.split('/').count()) && !hands.contains(|it: char| it.is_ascii_digit())
        };
        Some(field.rsplit_once('/').filter(is_hand).unwrap_or((field, "")))
    }

    /// The field of a FEN, such as `3+2`, that says how many checks each player has still to give.
    pub fn checks_left(field: &str) -> Option<ByColor<u8>> {
        let (first, second) = field.split_once('+')?;
        Some(ByColor([first.parse().ok()?, second.parse().ok()?]))
    }
}

fn parse_hands(text: &str) -> Result<Vec<(Symbol, u8)>, PlacementError> {
    let mut hands = Vec::<(Symbol, u8)>::new();
    let mut rest = if text == "-" { "" } else { text };
    while !rest.is_empty() {
        let Ok((tail, (count @ (None | Some(1..)), symbol))) = (opt(number), symbol).parse(rest)
        else {
            return Err(PlacementError::BadHand(rest.into()));
        };
        match hands.iter_mut().find(|(held, _)| *held == symbol) {
            Some((_, held)) => *held = held.saturating_add(count.unwrap_or(1)),
            None => hands.push((symbol, count.unwrap_or(1))),
        }
        rest = tail;
    }
    Ok(hands)
}

pub fn symbol(input: &str) -> IResult<&str, Symbol> {
    (opt(char('+')), satisfy(|letter| letter.is_ascii_alphabetic()))
        .map(|(plus, letter)| Symbol { has_plus: plus.is_some(), letter })
        .parse(input)
}

/// Tells `place` of each piece of one rank, with its column from the left. Returns the squares.
fn parse_row(
    mut text: &str,
    rank: u8,
    mut place: impl FnMut(usize, Symbol),
) -> Result<usize, PlacementError> {
    let mut column = 0;
    while let Some(first) = text.bytes().next() {
        if let b'1'..=b'9' = first {
            (text, column) = (&text[1..], column + usize::from(first - b'0'));
            continue;
        }
        let fault =
            |_| PlacementError::BadRank { text: text.into(), rank: char::from(b'a' + rank) };
        let (rest, symbol) = symbol(text).map_err(fault)?;
        place(column, symbol);
        (text, column) = (rest, column + 1);
    }
    Ok(column)
}
