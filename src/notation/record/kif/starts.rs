//! The starts that KIF knows by name, in its `手合割` line.

use crate::notation::sfen;
use crate::position::Setup;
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

fn handicap(top: &str) -> Setup {
    listed(&format!("{top}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -"))
}

fn listed(text: &str) -> Setup {
    sfen::parse(text).expect("the starts in this file are well formed").0
}
