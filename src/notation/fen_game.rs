//! A game as UCI writes it after `position`, and its faults in FEN's coordinates.

use thiserror::Error;

use super::fen::{
    self, FenError, FenMoveError, MAX_OPTIONAL_FIELDS, file_letter, parse_move, write_move,
    write_square,
};
use super::sfen::{self, SfenError};
use super::{Excerpt, GameText, GameTextError, MoveError, MoveText};
use crate::position::{IllegalMove, SetupError};
use crate::types::{Coord, Geometry};

/// Why a text is not a start with a list of moves.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FenGameError {
    #[error("expected startpos or fen, found {0}")]
    NoStart(Excerpt),
    #[error("expected moves after startpos, found {0}")]
    NoMovesKeyword(Excerpt),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Sfen(#[from] SfenError),
    /// `number` counts from 1 in the list.
    #[error("move {number}, {text}, is illegal: {reason}")]
    Move { number: usize, text: Excerpt, reason: FenMoveError },
}

/// Reads `startpos|fen <fen> [moves <move>...]`, where `startpos` is on a board of `geometry`.
/// As in Fairy-Stockfish, `sfen <sfen>` may stand for the start too.
pub fn parse(text: &str, geometry: Geometry) -> Result<GameText, FenGameError> {
    let mut words = text.split_whitespace();
    let mut game = GameText::default();
    match words.next().unwrap_or_default() {
        "startpos" => match words.next() {
            None | Some("moves") => {}
            Some(other) => return Err(FenGameError::NoMovesKeyword(other.into())),
        },
        form @ ("fen" | "sfen") => {
            // One field too many is enough to report.
            let fields =
                words.by_ref().take_while(|&word| word != "moves").take(3 + MAX_OPTIONAL_FIELDS);
            let start = fields.collect::<Vec<_>>().join(" ");
            game.start = Some(if form == "fen" {
                fen::parse(&start, Some(geometry))?
            } else {
                sfen::parse(&start)?
            });
        }
        other => return Err(FenGameError::NoStart(other.into())),
    }
    let geometry = game.start.as_ref().map_or(geometry, |setup| setup.placement.geometry);
    for (number, word) in (1..).zip(words) {
        let fault = |reason| FenGameError::Move { number, text: word.into(), reason };
        game.moves.push(parse_move(word, geometry).map_err(fault)?);
    }
    Ok(game)
}

/// The message of `fault`, with its moves, squares and files named as FEN's readers name them.
pub fn explain(fault: &GameTextError, geometry: Geometry) -> String {
    match fault {
        GameTextError::Setup(SetupError::DeadPiece { square, .. }) => {
            rename_square(fault, *square, geometry)
        }
        GameTextError::Setup(SetupError::DoubledPawns { file, .. }) => {
            rename_file(fault, *file, geometry)
        }
        GameTextError::Move { number, text, reason } => {
            let is_on_board = !matches!(reason, MoveError::OffBoard(..));
            let usi = MoveText::parse(text.to_string().trim_matches('"'));
            let renamed = usi.ok().filter(|_| is_on_board).map(|mv| write_move(mv, geometry));
            let text = renamed.map_or_else(|| text.clone(), |text| Excerpt::new(&text));
            format!("move {number}, {text}, is illegal: {}", explain_move(reason, geometry))
        }
        _ => fault.to_string(),
    }
}

/// As [`explain`], for one move.
pub fn explain_move(fault: &MoveError, geometry: Geometry) -> String {
    match fault {
        MoveError::Illegal(
            IllegalMove::EmptyOrigin(square)
            | IllegalMove::OpponentsPiece(_, square)
            | IllegalMove::OwnPieceOnTarget(_, square)
            | IllegalMove::DropOnPiece(square)
            | IllegalMove::DropOutsideRegion(square),
        )
        | MoveError::NotPromoted(square) => rename_square(fault, *square, geometry),
        MoveError::Illegal(IllegalMove::DoubledPawn(_, file) | IllegalMove::FullFile(_, file)) => {
            rename_file(fault, *file, geometry)
        }
        _ => fault.to_string(),
    }
}

fn rename_square(fault: &impl ToString, square: Coord, geometry: Geometry) -> String {
    fault.to_string().replacen(&square.to_string(), &write_square(square, geometry), 1)
}

/// `file` counts from 1.
fn rename_file(fault: &impl ToString, file: u8, geometry: Geometry) -> String {
    let letter = file_letter(file - 1, geometry);
    fault.to_string().replacen(&format!("file {file}"), &format!("file {letter}"), 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    fn refusal(variant: Variant, text: &str) -> String {
        let geometry = variant.rules().geometry;
        match parse(text, geometry) {
            Ok(game) => explain(&game.resolve(variant).unwrap_err(), geometry),
            Err(fault) => fault.to_string(),
        }
    }

    #[test]
    fn faults_are_named_in_the_readers_coordinates() {
        let small = [
            ("fen gle/1c1/1C1/ELGG w", "rank 1 has 4 squares, but the board has 3 files"),
            ("fen gle/1c1/1C1/ELG[C w", "the hand in \"gle/1c1/1C1/ELG[C\" does not end with ]"),
            ("fen gle/1c1/1C1/ELG[] x", "the side to move is \"x\", not w or b"),
            ("fen gle/1c1/1C1/ELG w C 1", "unexpected \"C\" after the side to move"),
            ("startpos moves d1d2", "move 1, \"d1d2\", is illegal: d1 is not on the 3x4 board"),
            ("startpos moves a1a0", "move 1, \"a1a0\", is illegal: a0 is not on the 3x4 board"),
            ("startpos moves a2a3", "move 1, \"a2a3\", is illegal: there is no piece on a2"),
        ];
        for (text, message) in small {
            assert_eq!(refusal(Variant::Dobutsu, text), message);
        }
        assert_eq!(
            refusal(Variant::GoroGoro, "fen 2k2/5/5/P4/5/2K2[P] w moves P@a2"),
            "move 1, \"P@a2\", is illegal: the player already has an unpromoted chick on file a"
        );
    }
}
