//! How lishogi's server ends its games, where that differs from their own rules.

use crate::notation::record::starts::{BELOW_HANDICAP, handicap_ranks};
use crate::notation::{Letters, sfen};
use crate::position::{Endings, EnteringKing, Game};
use crate::types::ByColor;
use crate::variant::{Repetition, Wdl};

/// The top three ranks of the handicaps that lishogi lacks. From those it does not credit the giver
/// with the missing pieces.
const UNKNOWN_HANDICAPS: [&str; 3] =
    ["lnsgkgsn1/9/ppppppppp", "1nsgkgs2/9/ppppppppp", "2sgkg3/9/ppppppppp"];

pub fn endings(game: &Game) -> Endings {
    let mut endings = Endings::of(game.variant());
    match game.variant().name() {
        _ if !game.variant().is_built_in() => {}
        "kyotoshogi" => {
            let verdicts = Repetition::DRAWS;
            endings.repetition = Repetition { count: 3, verdicts, punishes_perpetual_check: false };
        }
        "minishogi" => {
            endings.repetition.verdicts = ByColor([Wdl::Win; 2]);
            endings.repetition.verdicts[game.start().turn()] = Wdl::Loss;
        }
        "shogi" | "checkshogi" | "annanshogi" => {
            endings.impasse = Some(EnteringKing::Impasse { counts_handicap: is_handicap(game) });
        }
        _ => {}
    }
    endings
}

fn is_handicap(game: &Game) -> bool {
    let mut start = sfen::write(&game.start_setup(), Letters::Own);
    if game.variant().rules().borrows_moves {
        // Annan's handicaps are shogi's, with two of each player's pawns a step further.
        start = start.replace("p1ppppp1p/1p5p1", "ppppppppp/9");
        start = start.replace("1P5P1/P1PPPPP1P", "9/PPPPPPPPP");
    }
    start.split_once(BELOW_HANDICAP).is_some_and(|(top, hands)| {
        let is_known = handicap_ranks().any(|it| it == top) && !UNKNOWN_HANDICAPS.contains(&top);
        is_known && hands.starts_with("- ") || top == "4k4/9/9" && hands.starts_with("3p ")
    })
}
