//! KIF's vocabulary.

use nom::character::complete::anychar;
use nom::{IResult, Parser};

pub const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
pub const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// Whether `text` says that a hand is empty.
pub fn is_nothing(text: &str) -> bool {
    ["", "なし", "無し", "ナシ"].contains(&text)
}

/// Whether `text` says that a hand holds all the pieces that are left, as `残り全部` does.
pub fn is_all_the_rest(text: &str) -> bool {
    let all = text.trim_start_matches(['残', 'り', 'の', '駒', ' ']);
    !text.is_empty() && ["", "全部", "全て", "すべて"].contains(&all)
}

/// One to nine, as a digit or a numeral.
pub fn digit(input: &str) -> IResult<&str, u8> {
    let value = |symbol| {
        let mut forms = (1..).zip(NUMERALS.into_iter().zip('1'..='9'));
        forms.find(|(_, forms)| symbol == forms.0 || symbol == forms.1).map(|(value, _)| value)
    };
    anychar.map_opt(value).parse(input)
}
