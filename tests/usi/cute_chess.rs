//! The endings of Cute Chess's referee.

use super::status::end;
use super::*;

fn under_cute_chess(variant: &str, position: &str) -> String {
    let options = "setoption name Endings value cutechess\nsetoption name USI_Variant value";
    format!("{options} {variant}\nposition sfen {position}")
}

#[test]
fn judkins_shogi_ends_by_points_once_both_kings_are_in_the_movers_zone() {
    for position in ["6/K5/6/6/5k/6 b - 1", "6/K4k/6/6/6/6 w - 1"] {
        assert_eq!(end(&under_cute_chess("judkins", position)), None);
    }
    let end = |hands| end(&under_cute_chess("judkins", &format!("6/K4k/6/6/6/6 b {hands} 1")));
    assert_eq!(end("RBPrb2g2s2np").unwrap(), "0-1 impasse");
    assert_eq!(end("RB2Prb2g2s2n").unwrap(), "1/2-1/2 impasse");
    assert_eq!(end("RB2G2S2Prb2n").unwrap(), "1/2-1/2 impasse");
    assert_eq!(end("RB2G2SN2Prbn").unwrap(), "1-0 impasse");
}

#[test]
fn the_search_sees_a_won_impasse_and_a_lost_one() {
    let search = |hand| {
        let position = format!("5k/K5/6/6/6/6 w {hand} 1");
        score(&run(&format!("{}\ngo depth 2", under_cute_chess("judkins", &position))))
    };
    assert_eq!(search("2r2b2g2s2n2p"), "mate 1");
    assert_eq!(search("2R2B2G2S2N2P"), "mate -1");
}

#[test]
fn a_king_steps_into_a_won_impasse() {
    let position = under_cute_chess("judkins", "6/6/6/K5/6/5k b 2R2B2G2S2N2P 1");
    let lines = run(&format!("{position}\ngo depth 2"));
    assert_eq!(score(&lines), "mate 1");
    assert!(["6d6e", "6d5e"].contains(&best_moves(&lines)[0]), "{lines:?}");
}

#[test]
fn no_mate_is_claimed_that_an_impasse_would_prevent() {
    // The only answer to the first check takes the king into the attacker's zone.
    let position = "K5/3+S2/5k/6/5+P/6 b 2G 1";
    let usual = format!("setoption name USI_Variant value judkins\nposition sfen {position}");
    let answer = |script: String| run(&format!("{script}\ngo mate nodes 100000")).pop().unwrap();
    assert_eq!(answer(usual), "checkmate G*1d 1c1b G*2b");
    assert_eq!(answer(under_cute_chess("judkins", position)), "checkmate nomate");
}

#[test]
fn shogi_counts_all_pieces_but_only_once_both_kings_are_in_the_movers_zone() {
    let position = |rest| under_cute_chess("shogi", &format!("GGGGK4/SSSS+P+P3/{rest}/9/9 b - 1"));
    assert_eq!(end(&position("8k/RRBB5/9/9/9")).unwrap(), "1-0 impasse");
    assert_eq!(end(&position("9/RRBB5/9/9/4k4")), None);
}

#[test]
fn a_repetition_is_lost_only_by_a_check_that_completes_it() {
    let by_evasion =
        format!("4k4/R8/9/9/9/9/9/9/4K4 b - 1 moves{}", " 9b9a 5a5b 9a9b 5b5a".repeat(3));
    assert_eq!(end(&under_cute_chess("shogi", &by_evasion)).unwrap(), "1/2-1/2 repetition");

    let cycle = " 4a4b 8a8b 4b4a 8b8a".repeat(2);
    let third = format!("+R3k3/8/8/8/8/8/8/4K3 w - 1 moves{cycle}");
    assert_eq!(end(&under_cute_chess("euroshogi", &third)).unwrap(), "0-1 perpetual-check");
}
