//! Moves in algebraic notation, as PGN has them: `Bxe2+`, `+Rdc4`, `S@c5`, `Pa4=R` or `b2b3`.

use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, opt, success};
use nom::{IResult, Parser};
use thiserror::Error;

use super::{MoveText, fen, fen_game};
use crate::position::Position;
use crate::types::{Move, Piece, Square};
use crate::variant::{Symbol, placement, slots};

/// Programs spell the same move in one of two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// XBoard's and Cute Chess's: `+` after a move promotes, and a promoted rook is `+R`.
    Shogi,
    /// Fairy-Stockfish's: `+` is a check, `=D` promotes, and a piece has the letter of the type
    /// that it moves like.
    Chess,
}

/// Why a text is not one move of a position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SanError {
    #[error("a move is written like b2b3, Sxb3+ or P@a2")]
    Syntax,
    #[error("no legal move fits it")]
    NoMove,
    #[error("more than one move fits it")]
    Ambiguous,
    #[error("{0}")]
    Explained(String),
}

/// A move as it was written. Squares are a file's letter and a rank's digit.
struct San {
    piece: Option<Symbol>,
    from: (Option<char>, Option<char>),
    is_drop: bool,
    to: (char, char),
    /// The letter of what the piece becomes.
    becomes: Option<char>,
    mark: Option<char>,
}

/// Whether `text` has the form of a move.
pub fn is_move(text: &str) -> bool {
    parse(text).is_ok()
}

/// The style that only this move's can be, if it shows one.
pub fn style_of(text: &str) -> Option<Style> {
    parse(text).ok()?.becomes.map(|_| Style::Chess)
}

/// The one playable move that `text` names.
pub fn read(text: &str, position: &Position, style: Style) -> Result<Move, SanError> {
    match readings(text, position, style)?[..] {
        [mv] => Ok(mv),
        _ => Err(SanError::Ambiguous),
    }
}

/// Each playable move that `text` can name, which is at least one.
pub fn readings(text: &str, position: &Position, style: Style) -> Result<Vec<Move>, SanError> {
    let (text, geometry) = (text.trim_end_matches(['!', '?', '#']), position.rules().geometry);
    let coordinates = fen::parse_move(text, geometry).ok();
    let resolve = |mv: MoveText| {
        mv.resolve(position)
            .map_err(|it| SanError::Explained(fen_game::explain_move(&it, geometry)))
    };
    let (style, san) = match coordinates {
        Some(step @ MoveText::Step { .. }) => match resolve(step) {
            Ok(mv) => return Ok(vec![mv]),
            // A promotion that cannot be declined may lack its mark.
            Err(fault) => (Style::Shogi, parse(text).or(Err(fault))?),
        },
        _ => (style, parse(text)?),
    };
    let mut moves = position.playable_moves().to_vec();
    moves.retain(|&mv| san.has_squares(mv, position) && san.has_piece(mv, position, style));
    let all = moves.clone();
    let is_forced = |mv: Move| !all.iter().any(|it| it.origin() == mv.origin() && !it.turns());
    moves.retain(|&mv| match style {
        Style::Shogi if san.becomes.is_some() || matches!(san.mark, Some('+' | '-')) => mv.turns(),
        Style::Shogi => !mv.turns() || is_forced(mv),
        Style::Chess => {
            let after = position.after(mv);
            let face = after.piece_at(mv.to()).filter(|_| mv.turns());
            face.and_then(|piece| type_letter(piece, position)) == san.becomes
                && (san.mark != Some('+') || after.in_check())
        }
    });
    if moves.is_empty() {
        return Err(coordinates.and_then(|mv| resolve(mv).err()).unwrap_or(SanError::NoMove));
    }
    Ok(moves)
}

impl San {
    fn has_squares(&self, mv: Move, position: &Position) -> bool {
        let geometry = position.rules().geometry;
        let name = |square: Square| {
            let coord = geometry.coord(square);
            (fen::file_letter(coord.file, geometry), char::from(b'0' + geometry.ranks - coord.rank))
        };
        let is_origin = |(file, rank)| {
            self.from.0.is_none_or(|it| it == file) && self.from.1.is_none_or(|it| it == rank)
        };
        name(mv.to()) == self.to
            && mv.is_drop() == self.is_drop
            && mv.origin().map(name).is_none_or(is_origin)
    }

    fn has_piece(&self, mv: Move, position: &Position, style: Style) -> bool {
        let mover = position.mover(mv);
        match (self.piece, style) {
            (None, _) => matches!(self.from, (Some(_), Some(_))) || mover.kind() == slots::PAWN,
            (Some(Symbol { has_plus: false, letter }), Style::Chess) => {
                type_letter(mover, position) == Some(letter)
            }
            (Some(symbol), _) => {
                symbol.read(position.names()).is_some_and(|(it, _)| it.kind() == mover.kind())
            }
        }
    }
}

fn type_letter(piece: Piece, position: &Position) -> Option<char> {
    position.names().get(piece.kind())?.type_letter
}

fn parse(text: &str) -> Result<San, SanError> {
    let parsed = all_consuming(san).parse(text.trim_end_matches(['!', '?', '#']));
    parsed.map(|(_, san)| san).map_err(|_| SanError::Syntax)
}

fn san(input: &str) -> IResult<&str, San> {
    let file = || satisfy(|it| matches!(it, 'a'..='i'));
    let rank = || satisfy(|it| matches!(it, '1'..='9'));
    let target = || (opt(one_of("x-@*")), (file(), rank()));
    let piece = placement::symbol.map_opt(|it| it.letter.is_ascii_uppercase().then_some(it));
    let way = alt((((opt(file()), opt(rank())), target()), (success((None, None)), target())));
    let becomes = (opt(char('=')), satisfy(|it| it.is_ascii_alphabetic()));
    (opt(piece), way, opt(becomes), opt(one_of("+-=")))
        .map(|(piece, (from, (link, to)), becomes, mark)| San {
            piece,
            from,
            is_drop: matches!(link, Some('@' | '*')),
            to,
            becomes: becomes.map(|(_, letter)| letter.to_ascii_uppercase()),
            mark,
        })
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Game;

    fn usi(variant: &str, sfen: &str, text: &str, style: Style) -> Result<String, SanError> {
        let game = Game::from_sfen(variant.parse().unwrap(), sfen).unwrap();
        read(text, game.position(), style).map(|mv| game.format_move(mv))
    }

    #[test]
    fn a_plus_promotes_in_one_style_and_checks_in_the_other() {
        let read = |text, style| usi("minishogi", "4k/5/5/5/KR3 b - 1", text, style);
        assert_eq!(read("Rb5+", Style::Shogi).unwrap(), "4e4a+");
        assert_eq!(read("Rb5=", Style::Shogi).unwrap(), "4e4a");
        assert_eq!(read("Rb5+", Style::Chess).unwrap(), "4e4a");
        assert_eq!(read("Rb1-b5=D+!", Style::Chess).unwrap(), "4e4a+");
        assert_eq!(read("Rb4+", Style::Chess), Err(SanError::NoMove));
        assert_eq!(read("Rb4+", Style::Shogi), Err(SanError::NoMove));
    }

    #[test]
    fn a_gold_is_any_piece_that_moves_like_one_only_in_the_style_of_chess() {
        let read = |text, style| usi("minishogi", "4k/5/5/1G1+P1/K4 b - 1", text, style);
        assert_eq!(read("Gc3", Style::Shogi).unwrap(), "4d3c");
        assert_eq!(read("+Pc3", Style::Shogi).unwrap(), "2d3c");
        assert_eq!(read("Gc3", Style::Chess), Err(SanError::Ambiguous));
        assert_eq!(read("Gdc3", Style::Chess).unwrap(), "2d3c");
    }

    #[test]
    fn a_pawn_needs_no_letter_and_a_forced_promotion_no_mark() {
        let read = |text| usi("minishogi", "4k/P4/5/5/K4 b P 1", text, Style::Shogi);
        assert_eq!(["a5", "a5+", "a4a5", "a4a5g"].map(|text| read(text).unwrap()), ["5b5a+"; 4]);
        assert_eq!(read("@b2").unwrap(), "P*4d");
        assert!(read("P@a2").unwrap_err().to_string().ends_with("pawn on file a"));
    }
}
