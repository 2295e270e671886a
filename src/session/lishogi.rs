//! How lishogi's server ends its games, where that differs from their own rules.

use crate::notation::{Letters, sfen};
use crate::position::{Endings, EnteringKing, Game};
use crate::types::ByColor;
use crate::variant::{Repetition, Verdict};

/// The top three ranks of the starts that lishogi takes for handicaps. Only from those does it credit
/// the giver with the missing pieces.
#[rustfmt::skip]
const HANDICAPS: [&str; 20] = [
    "lnsgkgsn1/1r5b1/ppppppppp", "1nsgkgsnl/1r5b1/ppppppppp", "1nsgkgsn1/1r5b1/ppppppppp",
    "lnsgkgsnl/1r7/ppppppppp", "lnsgkgsnl/7b1/ppppppppp", "lnsgkgsn1/7b1/ppppppppp",
    "lnsgkgsnl/9/ppppppppp", "1nsgkgsnl/9/ppppppppp", "1nsgkgsn1/9/ppppppppp",
    "2sgkgsn1/9/ppppppppp", "2sgkgs2/9/ppppppppp", "3gkgs2/9/ppppppppp", "3gkg3/9/ppppppppp",
    "4kg3/9/ppppppppp", "4k4/9/ppppppppp", "4k4/9/9", "ln2k2nl/1r5b1/ppppppppp",
    "l3k3l/1r5b1/ppppppppp", "4k4/1r5b1/ppppppppp", "lnsgkgsnl/1r5b1/p1ppppppp",
];
const BELOW_HANDICAP: &str = "/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w ";

pub fn endings(game: &Game) -> Endings {
    let mut endings = Endings::of(game.variant());
    match game.variant().name() {
        _ if !game.variant().is_built_in() => {}
        "kyotoshogi" => {
            let verdicts = Repetition::DRAWS;
            endings.repetition = Repetition { count: 3, verdicts, punishes_perpetual_check: false };
        }
        "minishogi" => {
            endings.repetition.verdicts = ByColor([Verdict::Win; 2]);
            endings.repetition.verdicts[game.start().turn()] = Verdict::Loss;
        }
        "shogi" | "checkshogi" => {
            endings.impasse = Some(EnteringKing::Impasse { counts_handicap: is_handicap(game) });
        }
        _ => {}
    }
    endings
}

fn is_handicap(game: &Game) -> bool {
    let start = sfen::write(&game.start_setup(), Letters::Own);
    start.split_once(BELOW_HANDICAP).is_some_and(|(top, hands)| {
        HANDICAPS.contains(&top) && hands.starts_with("- ")
            || top == "4k4/9/9" && hands.starts_with("3p ")
    })
}
