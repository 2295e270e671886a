//! Moves as KIF writes them, `７六歩(77)`, and as KI2 does, `▲５八金右`.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::names::{self, Names};
use super::words::{self, FILES, NUMERALS};
use crate::notation::record::relative::{self, Motion, Relative, Side};
use crate::notation::record::written::{Origin, WrittenMove};
use crate::position::Position;
use crate::types::{Color, Coord, Move, Square};

pub fn write(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let start = square_and_piece(position, mv, previous);
    let Some(from) = mv.origin() else { return start + "打" };
    // As on lishogi, a turn back is marked like a promotion.
    let turn = if mv.turns() { "成" } else { "" };
    format!("{start}{turn}{}", origin(position, from))
}

fn origin(position: &Position, from: Square) -> String {
    let Coord { file, rank } = position.rules().geometry.coord(from);
    format!("({}{})", file + 1, rank + 1)
}

pub fn write_ki2(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let mark = if position.turn() == Color::First { '▲' } else { '△' };
    let way = Relative::of(position, mv);
    // The words were made for shogi's pieces. Where they fail to single one out, its square does.
    let kind = position.mover(mv).kind();
    let from = mv.origin().filter(|&from| way.origins(position, kind, mv.to()) != [from]);
    let Relative { side, motion } = if from.is_some() { Relative::default() } else { way };
    let from = from.map(|from| origin(position, from)).unwrap_or_default();
    let side = side.map(|side| match side {
        Side::Left => "左",
        Side::Straight => "直",
        Side::Right => "右",
    });
    let motion = motion.map(|motion| match motion {
        Motion::Forward => "上",
        Motion::Sideways => "寄",
        Motion::Backward => "引",
    });
    let details = [
        side,
        motion,
        relative::is_contested_drop(position, mv).then_some("打"),
        relative::declines_promotion(position, mv).then_some("不成"),
        mv.turns().then_some("成"),
    ];
    let details = String::from_iter(details.into_iter().flatten());
    format!("{mark}{}{details}{from}", square_and_piece(position, mv, previous))
}

fn square_and_piece(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let name = names::in_move(position.rules(), position.mover(mv).kind());
    let Coord { file, rank } = position.rules().geometry.coord(mv.to());
    if previous.map(Move::to) == Some(mv.to()) {
        format!("同　{name}")
    } else {
        format!("{}{}{name}", FILES[usize::from(file)], NUMERALS[usize::from(rank)])
    }
}

/// Reads either form, and the mixtures of them that people type.
pub fn parse<'a>(input: &'a str, names: &Names) -> IResult<&'a str, WrittenMove> {
    let same = || (one_of("同仝"), space0);
    let to = alt(((coord, opt(same())).map(|(to, _)| Some(to)), value(None, same())));
    let promotes = alt((value(false, alt((tag("不成"), tag("生")))), value(true, tag("成"))));
    let origin = alt((
        value(Origin::Hand, alt((tag("打(00)"), tag("打"), tag("(00)"), tag("合")))),
        preceded(space0, delimited(char('('), coord, char(')'))).map(Origin::Square),
    ));
    (opt(mark), to, |input| names.piece(input), relative, opt(promotes), opt(origin))
        .map(|(player, to, kind, relative, promotes, origin)| WrittenMove {
            player,
            to,
            kind,
            promotes: promotes.or(Some(false)),
            origin: origin.unwrap_or(Origin::Implied(relative)),
        })
        .parse(input)
}

/// A player's mark. Phones follow it with a selector that asks for the plain glyph.
pub fn mark(input: &str) -> IResult<&str, Color> {
    let mark = alt((value(Color::First, one_of("▲▼☗⛊")), value(Color::Second, one_of("△▽☖⛉"))));
    terminated(mark, (opt(one_of("\u{fe0e}\u{fe0f}")), space0)).parse(input)
}

fn relative(input: &str) -> IResult<&str, Relative> {
    let side = alt((
        value(Side::Left, char('左')),
        value(Side::Straight, char('直')),
        value(Side::Right, char('右')),
    ));
    let motion = alt((
        value(Some(Motion::Forward), one_of("上行")),
        value(Some(Motion::Sideways), char('寄')),
        value(Some(Motion::Backward), one_of("引下")),
        value(None, char('入')),
    ));
    (opt(side), opt(motion))
        .map(|(side, motion)| Relative { side, motion: motion.flatten() })
        .parse(input)
}

fn coord(input: &str) -> IResult<&str, Coord> {
    (words::digit, words::digit)
        .map(|(file, rank)| Coord { file: file - 1, rank: rank - 1 })
        .parse(input)
}
