//! KIF's vocabulary.

use nom::character::complete::anychar;
use nom::error::{Error, ErrorKind};
use nom::{IResult, Parser};

use crate::types::{Color, PieceKind};
use crate::variant::Spec;

pub const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
pub const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// Each kind's names in the order of [`PieceKind`]: in a move, in a diagram, then others to read.
const SHOGI_NAMES: [&[&str]; PieceKind::COUNT] = [
    &["歩", "歩"],
    &["香", "香"],
    &["桂", "桂"],
    &["銀", "銀"],
    &["角", "角"],
    &["飛", "飛"],
    &["金", "金"],
    &["玉", "玉", "王"],
    &["と", "と", "个"],
    &["成香", "杏"],
    &["成桂", "圭"],
    &["成銀", "全"],
    &["馬", "馬"],
    &["龍", "龍", "竜"],
];

/// As [`SHOGI_NAMES`], for the kinds that have animal names in KIF.
fn animal_names(kind: PieceKind) -> &'static [&'static str] {
    match kind {
        PieceKind::Pawn => &["ひよこ", "ひ", "ヒヨコ"],
        PieceKind::Bishop => &["ぞう", "ぞ", "ゾウ", "象"],
        PieceKind::Rook => &["きりん", "き", "キリン", "麒麟"],
        PieceKind::King => &["ライオン", "ラ", "らいおん"],
        PieceKind::ProPawn => &["にわとり", "に", "ニワトリ", "鶏"],
        _ => &[],
    }
}

fn names(spec: &Spec, kind: PieceKind) -> &'static [&'static str] {
    if spec.has_try() { animal_names(kind) } else { SHOGI_NAMES[kind as usize] }
}

pub fn name_in_move(spec: &Spec, kind: PieceKind) -> &'static str {
    names(spec, kind)[0]
}

pub fn name_in_diagram(spec: &Spec, kind: PieceKind) -> &'static str {
    names(spec, kind)[1]
}

/// In a handicap game the players are the lower and the upper hand.
pub fn player(color: Color, is_handicap: bool) -> &'static str {
    match (color, is_handicap) {
        (Color::First, false) => "先手",
        (Color::Second, false) => "後手",
        (Color::First, true) => "下手",
        (Color::Second, true) => "上手",
    }
}

/// The player whom `text` starts with, and the rest.
pub fn strip_player(text: &str) -> Option<(Color, &str)> {
    let mut forms = Color::ALL.into_iter().flat_map(|color| [(color, false), (color, true)]);
    forms.find_map(|(color, handicap)| Some((color, text.strip_prefix(player(color, handicap))?)))
}

/// A piece by the longest of its names that fits, whatever the game.
pub fn piece(input: &str) -> IResult<&str, PieceKind> {
    let named = PieceKind::all().flat_map(|kind| {
        let names = SHOGI_NAMES[kind as usize].iter().chain(animal_names(kind));
        names.filter_map(move |name| Some((input.strip_prefix(name)?, kind)))
    });
    let longest = named.min_by_key(|(rest, _)| rest.len());
    longest.ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
}

/// Whether a piece in `text` goes by its animal's name.
pub fn has_animal(text: &str) -> bool {
    PieceKind::all().flat_map(animal_names).any(|name| text.contains(name))
}

/// One to nine, as a digit or a numeral.
pub fn digit(input: &str) -> IResult<&str, u8> {
    let value = |symbol| {
        let mut forms = (1..).zip(NUMERALS.into_iter().zip('1'..='9'));
        forms.find(|(_, forms)| symbol == forms.0 || symbol == forms.1).map(|(value, _)| value)
    };
    anychar.map_opt(value).parse(input)
}
