//! The starts that records know by name, as in KIF's `手合割` line.

use unicode_normalization::UnicodeNormalization;

use super::error::Fault;
use crate::position::{Game, Setup};
use crate::types::Color;
use crate::variant::Variant;

/// The key of the header that names the start.
pub const KEY: &str = "手合割";

/// The even start of any game.
pub const EVEN: &str = "平手";

/// The handicaps of the KIF standard, each by the top three ranks that it leaves.
const HANDICAPS: [(&str, &str); 13] = [
    ("香落ち", "lnsgkgsn1/1r5b1/ppppppppp"),
    ("右香落ち", "1nsgkgsnl/1r5b1/ppppppppp"),
    ("角落ち", "lnsgkgsnl/1r7/ppppppppp"),
    ("飛車落ち", "lnsgkgsnl/7b1/ppppppppp"),
    ("飛香落ち", "lnsgkgsn1/7b1/ppppppppp"),
    ("二枚落ち", "lnsgkgsnl/9/ppppppppp"),
    ("三枚落ち", "lnsgkgsn1/9/ppppppppp"),
    ("四枚落ち", "1nsgkgsn1/9/ppppppppp"),
    ("五枚落ち", "2sgkgsn1/9/ppppppppp"),
    ("左五枚落ち", "1nsgkgs2/9/ppppppppp"),
    ("六枚落ち", "2sgkgs2/9/ppppppppp"),
    ("八枚落ち", "3gkg3/9/ppppppppp"),
    ("十枚落ち", "4k4/9/ppppppppp"),
];

pub const BELOW_HANDICAP: &str = "/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w ";

/// Those that some programs take for another start, unless they are given a diagram.
const DISPUTED: [&str; 3] = ["三枚落ち", "五枚落ち", "左五枚落ち"];

/// Handicaps that are read by name, but written as diagrams. lishogi gives the other lance for
/// three pieces than the desktop programs do.
const RARE_HANDICAPS: [(&str, &str); 14] = [
    ("三枚落ち", "1nsgkgsnl/9/ppppppppp"),
    ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp"),
    ("兩香落ち", "1nsgkgsn1/1r5b1/ppppppppp"),
    ("飛落ち", "lnsgkgsnl/7b1/ppppppppp"),
    ("七枚落ち", "3gkgs2/9/ppppppppp"),
    ("右七枚落ち", "3gkgs2/9/ppppppppp"),
    ("左七枚落ち", "2sgkg3/9/ppppppppp"),
    ("九枚落ち", "4kg3/9/ppppppppp"),
    ("太閤落ち", "lnsgkgsnl/1r5b1/p1ppppppp"),
    ("太閤将棋", "lnsgkgsnl/1r5b1/p1ppppppp"),
    ("裸玉", "4k4/9/9"),
    ("トンボ", "4k4/1r5b1/ppppppppp"),
    ("トンボ+香", "l3k3l/1r5b1/ppppppppp"),
    ("トンボ+桂香", "ln2k2nl/1r5b1/ppppppppp"),
];

/// The start of a game as a record gives it, at move 1.
pub fn of(game: &Game) -> Setup {
    Setup { move_number: 1, ..game.start_setup() }
}

pub fn is_even(game: &Game) -> bool {
    game.start() == Game::new(game.variant()).start()
}

/// The name of the handicap or the game. Beside any other diagram, shogi programs expect none.
pub fn name(game: &Game) -> Option<&'static str> {
    let variant = game.variant();
    // A user's title might be that of a game which other programs know.
    let japanese = variant.names().japanese.first().filter(|_| variant.is_built_in());
    let own = japanese.map_or(variant.name(), String::as_str);
    handicap_name(&of(game)).or((is_even(game) || variant != Variant::Shogi).then_some(own))
}

/// Whether `text`, such as `詰将棋`, only describes a diagram that has no name.
pub fn is_label(text: &str, game: &Game) -> bool {
    let plain: String = text.trim().nfkc().collect();
    let names_game = plain == EVEN || is_other_game(&plain) || variant_named(&plain).is_some();
    !plain.is_empty() && !names_game && name(game).is_none()
}

/// Whether a header would name a start, which only the game itself may do.
pub fn is_restated(key: &str, value: &str, game: &Game) -> bool {
    key == KEY && !is_label(value, game)
}

/// The name of the handicap that `setup` is, at move 1.
pub fn handicap_name(setup: &Setup) -> Option<&'static str> {
    if (setup.variant, setup.turn) != (Variant::Shogi, Color::Second) {
        return None;
    }
    let named = HANDICAPS.into_iter().find(|(_, top)| handicap(top) == *setup);
    named.map(|(name, _)| name)
}

/// The same, if every program reads the name alike.
pub fn common_handicap_name(setup: &Setup) -> Option<&'static str> {
    handicap_name(setup).filter(|name| !DISPUTED.contains(name))
}

/// Whether `name` is that of a game which Raion does not play, such as 中将棋.
pub fn is_other_game(name: &str) -> bool {
    const GAMES: [&str; 7] = ["将棋", "しょうぎ", "shogi", "安南", "安北", "京都", "5五"];
    const NOT_OTHER: [&str; 4] = ["詰将棋", "詰め将棋", "駒落ち将棋", "平手将棋"];
    let lower_case = name.to_lowercase();
    GAMES.iter().any(|game| lower_case.contains(game))
        && !NOT_OTHER.contains(&name)
        && variant_named(name).is_none()
        && handicaps_named(name).is_empty()
}

/// Every position that `name` may mean, the usual one first. [`EVEN`] is the start of `even`,
/// which may be a user's game and then is known by its own names too.
pub fn named(name: &str, even: Variant) -> Result<Vec<Setup>, Fault> {
    let is_even = name == EVEN || even.is_named(name) || has_japanese_name(even, name);
    let starts = match is_even.then_some(even).or_else(|| variant_named(name)) {
        Some(game) => vec![Game::new(game).setup()],
        None => handicaps_named(name),
    };
    if starts.is_empty() { Err(Fault::UnknownStart(name.into())) } else { Ok(starts) }
}

/// The game that `name` stands for.
pub fn variant_named(name: &str) -> Option<Variant> {
    match name {
        EVEN => None,
        "将棋" | "本将棋" => Some(Variant::Shogi),
        _ => Variant::built_in().find(|&game| has_japanese_name(game, name)).or(name.parse().ok()),
    }
}

fn has_japanese_name(game: Variant, name: &str) -> bool {
    game.names().japanese.iter().any(|known| known == name)
}

/// Shogi's standard handicaps, the smallest first.
#[cfg(feature = "web")]
pub fn handicaps() -> impl Iterator<Item = Setup> {
    HANDICAPS.into_iter().map(|(_, top)| handicap(top))
}

/// The top three ranks that each handicap leaves. [`BELOW_HANDICAP`] follows them in its SFEN.
pub fn handicap_ranks() -> impl Iterator<Item = &'static str> {
    HANDICAPS.into_iter().chain(RARE_HANDICAPS).map(|(_, top)| top)
}

fn handicaps_named(name: &str) -> Vec<Setup> {
    // Newspapers leave out the last letter of 角落ち, and the web has a full-width plus.
    let name = name.replace('＋', "+") + if name.ends_with('落') { "ち" } else { "" };
    let known = |name: &str| {
        let named = HANDICAPS.iter().chain(&RARE_HANDICAPS).filter(|(known, _)| *known == name);
        named.map(|(_, top)| handicap(top)).collect::<Vec<_>>()
    };
    match (name.as_str(), name.strip_suffix('得')) {
        ("ひよこ落ち", _) => vec![listed(Variant::Dobutsu, "gle/3/1C1/ELG w -")],
        ("歩三兵", _) => {
            vec![listed(Variant::Shogi, "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 3p")]
        }
        (_, Some(pieces)) => known(&format!("{pieces}落ち")).into_iter().map(handed_over).collect(),
        (_, None) => known(&name),
    }
}

/// The handicap with the pieces that it leaves out in the weaker player's hand.
fn handed_over(mut setup: Setup) -> Setup {
    setup.give_rest(Color::First);
    setup
}

fn handicap(top: &str) -> Setup {
    listed(Variant::Shogi, &format!("{top}{BELOW_HANDICAP}-"))
}

fn listed(variant: Variant, text: &str) -> Setup {
    Game::from_sfen(variant, text).expect("the starts in this file are well formed").setup()
}
