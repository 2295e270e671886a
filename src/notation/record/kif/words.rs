//! KIF's vocabulary.

use nom::character::complete::anychar;
use nom::error::{Error, ErrorKind};
use nom::{IResult, Parser};

use crate::types::{Color, PieceKind};
use crate::variant::{Rules, Variant};

pub const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
pub const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

fn names(rules: &Rules, kind: PieceKind) -> &'static [&'static str] {
    rules.pieces.get(kind).map_or(&[], |piece| piece.names.japanese)
}

pub fn name_in_move(rules: &Rules, kind: PieceKind) -> &'static str {
    names(rules, kind).first().copied().unwrap_or(rules.piece_name(kind))
}

pub fn name_in_diagram(rules: &Rules, kind: PieceKind) -> &'static str {
    names(rules, kind).get(1).copied().unwrap_or(rules.piece_name(kind))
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
        let names = names(Variant::Shogi.rules(), kind).iter().chain(animal_names(kind));
        names.filter_map(move |name| Some((input.strip_prefix(name)?, kind)))
    });
    let longest = named.min_by_key(|(rest, _)| rest.len());
    longest.ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
}

/// Whether a piece in `text` goes by its animal's name.
pub fn has_animal(text: &str) -> bool {
    PieceKind::all().flat_map(animal_names).any(|name| text.contains(name))
}

fn animal_names(kind: PieceKind) -> &'static [&'static str] {
    names(Variant::Dobutsu.rules(), kind)
}

/// One to nine, as a digit or a numeral.
pub fn digit(input: &str) -> IResult<&str, u8> {
    let value = |symbol| {
        let mut forms = (1..).zip(NUMERALS.into_iter().zip('1'..='9'));
        forms.find(|(_, forms)| symbol == forms.0 || symbol == forms.1).map(|(value, _)| value)
    };
    anychar.map_opt(value).parse(input)
}
