//! The starts that KIF knows by name, in its `手合割` line.

use crate::notation::sfen;
use crate::position::{Game, Setup};
use crate::types::Color;
use crate::variant::Variant;

/// The handicaps that every program knows, each by the top three ranks that it leaves.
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

/// Handicaps that are read by name, but written as diagrams. lishogi gives the other lance for
/// three pieces than the desktop programs do.
const RARE_HANDICAPS: [(&str, &str); 13] = [
    ("三枚落ち", "1nsgkgsnl/9/ppppppppp"),
    ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp"),
    ("兩香落ち", "1nsgkgsn1/1r5b1/ppppppppp"),
    ("飛落ち", "lnsgkgsnl/7b1/ppppppppp"),
    ("七枚落ち", "3gkgs2/9/ppppppppp"),
    ("右七枚落ち", "3gkgs2/9/ppppppppp"),
    ("左七枚落ち", "2sgkg3/9/ppppppppp"),
    ("九枚落ち", "4kg3/9/ppppppppp"),
    ("太閤落ち", "lnsgkgsnl/1r5b1/p1ppppppp"),
    ("裸玉", "4k4/9/9"),
    ("トンボ", "4k4/1r5b1/ppppppppp"),
    ("トンボ+香", "l3k3l/1r5b1/ppppppppp"),
    ("トンボ+桂香", "ln2k2nl/1r5b1/ppppppppp"),
];

/// The name of a game, which also stands for its usual start.
pub fn game_name(variant: Variant) -> &'static str {
    match variant {
        Variant::Dobutsu => "どうぶつしょうぎ",
        Variant::TwelveJanggi => "十二将棋",
        Variant::GoroGoro => "ごろごろどうぶつしょうぎ",
        Variant::GoroGoroPlus => "ごろごろどうぶつしょうぎプラス",
        Variant::Shogi => "平手",
    }
}

/// The name of the handicap that `setup` is, at move 1.
pub fn handicap_name(setup: &Setup) -> Option<&'static str> {
    let named = HANDICAPS.into_iter().find(|(_, top)| handicap(top) == *setup);
    named.map(|(name, _)| name)
}

/// The game that `name` stands for. `平手` is the even start of any game, so it names none.
pub fn variant_named(name: &str) -> Option<Variant> {
    match name {
        "平手" => None,
        "どうぶつ" | "どうぶつ将棋" | "動物将棋" => Some(Variant::Dobutsu),
        "ごろごろ将棋" => Some(Variant::GoroGoro),
        _ => Variant::ALL.into_iter().find(|&game| game_name(game) == name).or(name.parse().ok()),
    }
}

/// Every position that the handicap `name` may mean, the usual one first.
pub fn handicaps_named(name: &str) -> Vec<Setup> {
    let known = |name: &str| {
        let named = HANDICAPS.iter().chain(&RARE_HANDICAPS).filter(|(known, _)| *known == name);
        named.map(|(_, top)| handicap(top)).collect::<Vec<_>>()
    };
    match (name, name.strip_suffix('得')) {
        ("ひよこ落ち", _) => vec![listed("gle/3/1C1/ELG w -")],
        ("歩三兵", _) => vec![listed("4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 3p")],
        (_, Some(pieces)) => known(&format!("{pieces}落ち")).into_iter().map(handed_over).collect(),
        (_, None) => known(name),
    }
}

/// The handicap with the pieces that it leaves out in the weaker player's hand.
fn handed_over(mut setup: Setup) -> Setup {
    for (square, piece) in Game::new(Variant::Shogi).setup().pieces() {
        if setup.cells[square.index()].is_none() {
            setup.hands[Color::First].add(piece.kind(), 1);
        }
    }
    setup
}

fn handicap(top: &str) -> Setup {
    listed(&format!("{top}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -"))
}

fn listed(text: &str) -> Setup {
    sfen::parse(text).expect("the starts in this file are well formed").0
}
