//! Moves as KIF writes them, `７六歩(77)`, and as KI2 does, `▲５八金右`.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::names::{self, Vocabulary};
use super::words::{self, FILES, NUMERALS};
use crate::notation::record::node::Step;
use crate::notation::record::point::Point;
use crate::notation::record::relative::{self, Lateral, Motion, Relative};
use crate::notation::record::written::{Origin, WrittenMove};
use crate::types::{Color, Coord, Move};
use crate::variant::Variant;

/// The move of a step as KIF has it, unless the step is none.
pub fn write(step: &Step, before: &Point) -> Option<String> {
    let written = match step {
        Step::Move(mv) => WrittenMove::of(&before.position, *mv),
        Step::Unplayed(unplayed) => unplayed.written,
        _ => return None,
    };
    Some(spell(before.position.variant(), WrittenMove { player: None, ..written }, before.previous))
}

/// The same in KI2.
pub fn write_ki2(step: &Step, before: &Point) -> Option<String> {
    let (position, game) = (&before.position, before.position.variant());
    let mv = match step {
        Step::Move(mv) => *mv,
        Step::Unplayed(unplayed) => return Some(spell(game, unplayed.written, before.previous)),
        _ => return None,
    };
    let written = WrittenMove { origin: ki2_origin(before, mv), ..WrittenMove::of(position, mv) };
    let [start, turn, from] = parts(game, written, before.previous);
    let turn = if relative::declines_promotion(position, mv) { "不成" } else { &turn };
    Some(format!("{start}{turn}{from}"))
}

/// The words were made for shogi's pieces. Where they fail to single one out, its square does.
fn ki2_origin(Point { position, .. }: &Point, mv: Move) -> Origin {
    let (way, kind) = (Relative::of(position, mv), position.mover(mv).kind());
    match mv.origin() {
        Some(from) if way.origins(position, kind, mv.to()) != [from] => {
            Origin::Square(position.rules().geometry.coord(from))
        }
        None if relative::is_contested_drop(position, mv) => Origin::Hand,
        _ => Origin::Implied(way),
    }
}

/// With its player's mark and its square, so that it stands alone.
#[cfg(feature = "web")]
pub fn write_unplayed(game: Variant, unplayed: &crate::notation::record::Unplayed) -> String {
    spell(game, unplayed.written, None)
}

/// The step that such a text is at this point of a game.
#[cfg(feature = "web")]
pub fn read_unplayed(text: &str, before: &Point) -> Option<Step> {
    Some(before.step(read_typed(text, before.position.variant())?, &text.into()).0)
}

/// A move that stands alone, in either form.
#[cfg(any(feature = "cli", feature = "web"))]
pub fn read_typed(text: &str, game: Variant) -> Option<WrittenMove> {
    let plain: String = unicode_normalization::UnicodeNormalization::nfkc(text).collect();
    let (rest, written) = parse(&plain, &Vocabulary::of(game)).ok()?;
    rest.is_empty().then_some(written)
}

fn spell(game: Variant, written: WrittenMove, previous: Option<Coord>) -> String {
    parts(game, written, previous).concat()
}

/// All up to the word for a promotion, that word, and what follows it.
fn parts(game: Variant, written: WrittenMove, previous: Option<Coord>) -> [String; 3] {
    let mark = written.player.map_or("", |player| if player == Color::First { "▲" } else { "△" });
    let square = match written.to.filter(|&to| Some(to) != previous) {
        Some(Coord { file, rank }) => {
            String::from_iter([FILES[usize::from(file)], NUMERALS[usize::from(rank)]])
        }
        None => "同　".into(),
    };
    let (way, from) = match written.origin {
        Origin::Square(Coord { file, rank }) => {
            (Relative::default(), format!("({}{})", file + 1, rank + 1))
        }
        Origin::Hand => (Relative::default(), "打".into()),
        Origin::Implied(way) => (way, String::new()),
    };
    let side = way.side.map_or("", |side| match side {
        Lateral::Left => "左",
        Lateral::Straight => "直",
        Lateral::Right => "右",
    });
    let motion = way.motion.map_or("", |motion| match motion {
        Motion::Forward => "上",
        Motion::Sideways => "寄",
        Motion::Backward => "引",
    });
    // As on lishogi, a turn back is marked like a promotion.
    let turn = if written.promotes == Some(true) { "成" } else { "" };
    let name = names::in_move(game.names(), written.kind);
    [format!("{mark}{square}{name}{side}{motion}"), turn.into(), from]
}

/// Reads either form, and the mixtures of them that people type.
pub fn parse<'a>(input: &'a str, names: &Vocabulary) -> IResult<&'a str, WrittenMove> {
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
        value(Lateral::Left, char('左')),
        value(Lateral::Straight, char('直')),
        value(Lateral::Right, char('右')),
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

pub fn coord(input: &str) -> IResult<&str, Coord> {
    (words::digit, words::digit)
        .map(|(file, rank)| Coord { file: file - 1, rank: rank - 1 })
        .parse(input)
}
