//! The rules for a king that has entered the opponent's camp.

use crate::{best_moves, run, score};

fn search(rule: &str, sfen: &str) -> Vec<String> {
    run(&format!("setoption name EnteringKingRule value {rule}\nposition sfen {sfen}\ngo depth 4"))
}

fn declaring_rules(sfen: &str) -> Vec<&'static str> {
    let rules = ["CSARule27", "CSARule27H", "CSARule24", "CSARule24H", "TryRule", "NoEnteringKing"];
    rules.into_iter().filter(|rule| best_moves(&search(rule, sfen)) == ["win"]).collect()
}

#[test]
fn each_rule_counts_its_own_points() {
    let second = |hands| format!("K8/9/9/9/9/9/+p+p+p+p+p4/9/ggss+n3k w {hands} 1");
    // A rook and a bishop were given.
    assert_eq!(declaring_rules(&second("RB2G2S3N4L6P7p")), ["CSARule27H"]);
    assert_eq!(declaring_rules(&second("RB2G2S3N4L7P6p")), [""; 0]);
    assert_eq!(declaring_rules(&second("RB2G2S3N4L2P11p")), ["CSARule27H", "CSARule24H"]);
    assert_eq!(declaring_rules(&second("RB2G2S3N4L3Prb10p")), ["CSARule27", "CSARule27H"]);
    assert_eq!(declaring_rules(&second("RB2G2S3N4L2Prb11p")).len(), 4);
    // Only the second player gives a handicap.
    assert_eq!(declaring_rules("K3+NSSGG/9/4+P+P+P+P+P/9/9/9/9/9/8k b 8P 1"), [""; 0]);
}

#[test]
fn under_the_try_rule_the_king_heads_for_the_other_kings_square() {
    let lines = search("TryRule", "9/5K3/9/9/9/9/9/k8/9 b - 1");
    assert_eq!((best_moves(&lines), &*score(&lines)), (vec!["4b5a"], "mate 1"));
    assert_eq!(score(&search("TryRule", "9/9/4K4/9/k8/9/9/9/9 b - 1")), "mate 3");
    let guarded = search("TryRule", "3g5/5K3/9/9/9/9/9/k8/9 b - 1");
    assert_ne!(best_moves(&guarded), ["4b5a"]);
}
