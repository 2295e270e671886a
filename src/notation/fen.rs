//! Positions and moves as UCI and XBoard write them: `gle/1c1/1C1/ELG[-] w 0 1`, `b2b3`, `C@a2`.
//!
//! White is the first player. Files run from `a` on the left, and ranks from 1 at the bottom.

use nom::branch::alt;
use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use thiserror::Error;

use super::pieces::write_board;
use super::{Excerpt, Letters, Mark, MoveText, SetupText};
use crate::position::Setup;
use crate::types::{Color, Coord, Geometry, Piece};
use crate::variant::placement::{self, Placement, PlacementError};

/// Why a text is not a FEN.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FenError {
    #[error("the FEN has no {0}")]
    MissingField(&'static str),
    #[error("the hand in {0} does not end with ]")]
    OpenHand(Excerpt),
    #[error("the side to move is {0}, not w or b")]
    BadTurn(Excerpt),
    #[error("unexpected {0} after the side to move")]
    Trailing(Excerpt),
    /// A fault in the part that FEN shares with SFEN, on a board of `ranks` ranks.
    #[error("{}", fault.with_numbered_ranks(*ranks))]
    Board { fault: PlacementError, ranks: usize },
}

/// Why a text is not a move on a board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FenMoveError {
    #[error("a move is written like b2b3, b3b4+ or C@a2")]
    Syntax,
    #[error("{0}{1} is not on the {2} board")]
    OffBoard(char, u8, Geometry),
}

/// Two dashes, the checks that are left, and two counters.
pub(super) const MAX_OPTIONAL_FIELDS: usize = 5;

/// Reads a FEN, which is likely to be for a board of `geometry`.
///
/// The hand stands in brackets, as one more rank, or nowhere. Clients disagree on how many of
/// chess's dashes and counters follow the side to move. The last counter is the move number, and
/// one before it is the halfmove clock.
pub fn parse(text: &str, geometry: Option<Geometry>) -> Result<SetupText, FenError> {
    let mut fields = text.split_whitespace();
    let first = fields.next().ok_or(FenError::MissingField("board"))?;
    let has_ranks = |ranks| match geometry {
        Some(geometry) => ranks == usize::from(geometry.ranks),
        None => Placement::parse(first, "-").is_err(),
    };
    let (board, hands) =
        Placement::split_fen(first, has_ranks).ok_or_else(|| FenError::OpenHand(first.into()))?;
    let fault = |fault| FenError::Board { fault, ranks: board.split('/').count() };
    let mut setup = SetupText::new(Placement::parse(board, hands).map_err(fault)?);
    setup.turn = match fields.next().ok_or(FenError::MissingField("side to move"))? {
        "w" => Color::First,
        "b" => Color::Second,
        other => return Err(FenError::BadTurn(other.into())),
    };
    let mut counters = Vec::<u32>::new();
    for field in fields.by_ref().take(MAX_OPTIONAL_FIELDS).filter(|&field| field != "-") {
        match Placement::checks_left(field) {
            Some(checks) => setup.checks_left = Some(checks),
            None => counters.push(field.parse().map_err(|_| FenError::Trailing(field.into()))?),
        }
    }
    let full_moves = counters.pop().unwrap_or(1);
    setup.quiet_plies = counters.pop().map_or(0, |plies| plies.try_into().unwrap_or(u16::MAX));
    let plies = full_moves.saturating_sub(1).saturating_mul(2);
    setup.move_number = plies.saturating_add(1 + setup.turn as u32);
    fields.next().map_or(Ok(setup), |extra| Err(FenError::Trailing(extra.into())))
}

/// Whether `text` has a hand in brackets, or chess's two dashes or two counters. Nothing less
/// will do, since `w` is the first player here and the second in an SFEN.
pub fn is_unmistakable(text: &str) -> bool {
    let mut fields = text.split_whitespace();
    let is_counter = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    match (fields.next(), fields.nth(1), fields.next()) {
        (Some(board), ..) if board.contains('[') => true,
        (_, Some("-"), Some("-")) => true,
        (_, Some(third), Some(fourth)) => is_counter(third) && is_counter(fourth),
        _ => false,
    }
}

/// Writes all six fields, which every client reads, and the checks left in a game that counts them.
pub fn write(setup: &Setup, letters: Letters) -> String {
    let write_hand = |color| {
        let symbol = |kind| letters.symbol(setup.names(), Piece::new(color, kind)).to_string();
        let held = setup.hands[color].iter();
        held.map(|(kind, count)| symbol(kind).repeat(count.into())).collect::<String>()
    };
    let hands = Color::ALL.map(write_hand).concat();
    let hands = if hands.is_empty() { "-" } else { &hands };
    let turn = if setup.turn == Color::First { 'w' } else { 'b' };
    let full_moves = setup.move_number.div_ceil(2).max(1);
    let checks =
        setup.checks_left.map(|left| format!("{}+{} ", left.0[0], left.0[1])).unwrap_or_default();
    let (board, quiet_plies) = (write_board(setup, letters), setup.quiet_plies);
    format!("{board}[{hands}] {turn} - - {checks}{quiet_plies} {full_moves}")
}

pub fn parse_move(text: &str, geometry: Geometry) -> Result<MoveText, FenMoveError> {
    let locate = |square| locate(square, geometry);
    let step = (square, square, Mark::parse)
        .map(|(from, to, mark)| Ok(MoveText::Step { from: locate(from)?, to: locate(to)?, mark }));
    let drop = separated_pair(placement::symbol, char('@'), square)
        .map(|(symbol, to)| Ok(MoveText::Drop { symbol, to: locate(to)? }));
    let parsed = all_consuming(alt((step, drop))).parse(text);
    parsed.map_or(Err(FenMoveError::Syntax), |(_, mv)| mv)
}

/// Writes a move whose squares are on the board.
pub fn write_move(mv: MoveText, geometry: Geometry) -> String {
    let square = |coord| write_square(coord, geometry);
    match mv {
        MoveText::Step { from, to, mark } => format!("{}{}{mark}", square(from), square(to)),
        MoveText::Drop { symbol, to } => format!("{symbol}@{}", square(to)),
    }
}

pub fn parse_square(text: &str, geometry: Geometry) -> Result<Coord, FenMoveError> {
    let (_, square) = all_consuming(square).parse(text).map_err(|_| FenMoveError::Syntax)?;
    locate(square, geometry)
}

pub fn write_square(coord: Coord, geometry: Geometry) -> String {
    format!("{}{}", file_letter(coord.file, geometry), geometry.ranks - coord.rank)
}

pub(super) fn file_letter(file: u8, geometry: Geometry) -> char {
    char::from(b'a' + geometry.files - 1 - file)
}

fn square(input: &str) -> IResult<&str, (char, u8)> {
    (satisfy(|file| file.is_ascii_lowercase()), number).parse(input)
}

fn locate((file, rank): (char, u8), geometry: Geometry) -> Result<Coord, FenMoveError> {
    let coord = Coord {
        file: (geometry.files - 1).wrapping_sub(file as u8 - b'a'),
        rank: geometry.ranks.wrapping_sub(rank),
    };
    geometry.square(coord).map(|_| coord).ok_or(FenMoveError::OffBoard(file, rank, geometry))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::sfen;
    use crate::position::Game;
    use crate::variant::Variant;

    const SMALL: Geometry = Variant::Dobutsu.rules().geometry;

    fn as_sfen(fen: &str) -> String {
        let (setup, _) = parse(fen, Some(SMALL)).unwrap().resolve(Variant::Dobutsu).unwrap();
        sfen::write(&setup, Letters::Own)
    }

    #[test]
    fn every_clients_start_is_the_same_position() {
        for tail in ["[-] w 0 1", "[] w - - 0 1", "[-] w - 1", " w", "/ w - - 0 1", "[-] w - - 0"] {
            assert_eq!(as_sfen(&format!("gle/1c1/1C1/ELG{tail}")), "gle/1c1/1C1/ELG b - 1");
        }
    }

    #[test]
    fn hands_stand_in_brackets_or_as_a_rank() {
        for fen in ["1l1/3/3/ELG[CgCe] b - - 7 3", "1l1/3/3/ELG/CCge b 0 3"] {
            assert_eq!(as_sfen(fen), "1l1/3/3/ELG w 2Cge 6");
        }
    }

    #[test]
    fn positions_and_moves_of_random_games_come_back_unchanged() {
        let mut random = fastrand::Rng::with_seed(5);
        for variant in Variant::built_in().flat_map(|variant| [variant; 20]) {
            let (mut game, geometry) = (Game::new(variant), variant.rules().geometry);
            while let Some(mv) = random.choice(game.legal_moves()) {
                let text = MoveText::new(mv, variant, Letters::Own);
                assert_eq!(parse_move(&write_move(text, geometry), geometry), Ok(text));
                game.play(mv).unwrap();
                if game.outcome().is_some() || game.moves().len() > 200 {
                    break;
                }
                let read = parse(&write(&game.setup(), Letters::Own), None).unwrap();
                assert_eq!(read.resolve(variant).unwrap().0, game.setup());
            }
        }
    }

    #[test]
    fn files_run_from_the_left_and_ranks_from_the_bottom() {
        for (uci, usi) in [("b2b3", "2c2b"), ("b3b4+", "2b2a+"), ("C@a2", "C*3c")] {
            assert_eq!(parse_move(uci, SMALL).unwrap().to_string(), usi);
        }
    }
}
