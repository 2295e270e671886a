//! What the search promises.

use std::collections::HashMap;

use raion::{Game, Variant};

use crate::common::{Process, field, raion, rows};
use crate::{best_moves, last_info, run, score, starting_with};

const VALUES: &str = include_str!("../data/values-dobutsu.tsv");

/// Fewer than a second's worth on any machine that we know of.
const NODES: &str = "go nodes 1000000";

fn distance(value: &str) -> Option<i32> {
    value.parse().ok()
}

/// Plays the last line out, which fails on an illegal move.
fn follow(variant: Variant, sfen: &str, info: &str) -> Game {
    let mut game = Game::from_sfen(variant, sfen).unwrap();
    for text in info.split_once(" pv ").unwrap().1.split(' ') {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

#[test]
fn short_results_are_found_with_their_exact_distance_and_line() {
    let mut engine = Process::without_table();
    for row in rows(VALUES).filter(|row| distance(row[1]).is_some_and(|plies| plies.abs() <= 11)) {
        let lines = engine.send(&format!("position sfen {}\n{NODES}", row[0])).until("bestmove");
        let plies = distance(row[1]).unwrap();
        assert_eq!(score(&lines), format!("mate {plies}"), "{row:?}");
        assert!(
            row[2].split(' ').any(|mv| mv == format!("{}={}", best_moves(&lines)[0], row[1])),
            "{row:?}"
        );
        let end = follow(Variant::Dobutsu, row[0], last_info(&lines));
        assert_eq!(
            (end.moves().len(), end.outcome().is_some()),
            (plies.unsigned_abs() as usize, true),
            "{row:?}"
        );
    }
}

#[test]
fn a_long_mate_that_is_found_first_gives_way_to_the_shortest() {
    let lines =
        run("setoption name MultiPV value 2\nposition sfen 2l/1G1/+cL1/3 b GC2e 1\ngo depth 15");
    assert_eq!(score(&lines), "mate 7");
}

#[test]
fn a_kings_run_to_a_try_is_not_pruned() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/try-in-5.ini");
    let game = format!(
        "setoption name VariantPath value {file}\nsetoption name USI_Variant value tryfive"
    );
    let lines = Process::without_table().send(&format!("{game}\ngo nodes 50000")).until("bestmove");
    assert_eq!((score(&lines), best_moves(&lines)[0]), ("mate 5".into(), "1d1c"));
}

#[test]
fn every_reported_mate_is_a_true_one() {
    let mut engine = Process::without_table();
    let mut mates = 0;
    engine.send("setoption name MultiPV value 3");
    for row in rows(VALUES) {
        let values: HashMap<_, _> =
            row[2].split(' ').map(|mv| mv.split_once('=').unwrap()).collect();
        let lines =
            engine.send(&format!("position sfen {}\ngo nodes 30000", row[0])).until("bestmove");
        for info in starting_with(&lines, "info depth") {
            follow(Variant::Dobutsu, row[0], info);
            let Some(claimed) = field(info, "mate").and_then(distance) else { continue };
            let exact = distance(values[field(info, "pv").unwrap()]);
            assert!(
                exact.is_some_and(|exact| exact * claimed > 0 && exact.abs() <= claimed.abs()),
                "{info} in {row:?}"
            );
            mates += 1;
        }
    }
    assert!(mates > 1000);
}

#[test]
fn one_thread_with_a_node_limit_is_deterministic() {
    for variant in ["dobutsu", "gorogoroplus", "shogi"] {
        let search = |before| {
            let lines = run(&format!(
                "setoption name USI_Variant value {variant}\n{before}\ngo nodes 50000"
            ));
            let info = last_info(&lines);
            assert_eq!(field(info, "nodes"), Some("50000"));
            (score(&lines), info.split_once(" pv ").unwrap().1.to_owned())
        };
        assert_eq!(search(""), search("go depth 7\nusinewgame"));
    }
}

#[test]
fn info_has_every_field_in_order_and_leads_to_the_move() {
    let lines = run("setoption name Threads value 2\ngo movetime 100");
    for info in starting_with(&lines, "info") {
        let words = info.split(" pv ").next().unwrap().split(' ');
        let names: Vec<_> = words.filter(|word| word.parse::<i64>().is_err()).collect();
        assert_eq!(
            names,
            [
                "info", "depth", "seldepth", "multipv", "score", "cp", "nodes", "nps", "hashfull",
                "time"
            ]
        );
    }
    assert_eq!(field(last_info(&lines), "pv"), best_moves(&lines).pop());
}

#[test]
fn several_threads_deepen_to_the_limit_with_legal_lines() {
    for variant in [Variant::Dobutsu, Variant::GoroGoroPlus, Variant::Shogi] {
        let sfen = Game::new(variant).sfen();
        let lines = run(&format!(
            "setoption name USI_Variant value {variant}\nsetoption name Threads value 4\ngo depth 12"
        ));
        let infos = starting_with(&lines, "info depth");
        let depths: Vec<u32> =
            infos.iter().map(|info| field(info, "depth").unwrap().parse().unwrap()).collect();
        assert!(depths.is_sorted_by(|a, b| a < b) && depths.ends_with(&[12]), "{depths:?}");
        for info in infos {
            follow(variant, &sfen, info);
        }
        assert_eq!(field(last_info(&lines), "pv"), best_moves(&lines).pop());
    }
}

#[test]
fn several_threads_agree_on_the_exact_distance() {
    let mut engine = Process::without_table();
    engine.send("setoption name Threads value 3");
    for row in rows(VALUES).filter(|row| distance(row[1]).is_some_and(|plies| plies.abs() <= 9)) {
        let lines =
            engine.send(&format!("position sfen {}\ngo movetime 60000", row[0])).until("bestmove");
        assert_eq!(score(&lines), format!("mate {}", distance(row[1]).unwrap()), "{row:?}");
    }
}

#[test]
fn the_checking_side_avoids_losing_by_perpetual_check() {
    let position = format!(
        "position sfen 8k/9/9/9/9/9/9/9/K6R1 b - 1 moves{}",
        " 2i1i 1a2a 1i2i 2a1a".repeat(2)
    );
    let lines = run(&format!("{position} 2i1i 1a2a 1i2i\ngo depth 6"));
    assert_eq!((best_moves(&lines), score(&lines)), (vec!["2a1a"], "mate 1".into()));
    assert_eq!(score(&run(&format!("{position} 2i1i 1a2a 1i2i 2a1a\ngo depth 2"))), "mate -0");
    assert_ne!(best_moves(&run(&format!("{position} 2i1i 1a2a\ngo depth 6"))), ["1i2i"]);
}

#[test]
fn a_mate_that_needs_a_non_promotion_is_found() {
    // Promoted, the knight would give no check.
    let lines = run("position sfen 7nk/7bl/9/9/6N2/9/9/9/1K7 b - 1\ngo depth 4");
    assert_eq!((best_moves(&lines), score(&lines)), (vec!["3e2c"], "mate 1".into()));
}

#[test]
fn go_mate_answers_in_every_game() {
    for (position, answer) in [
        ("3/L2/2l/E1G w - 1", "checkmate 1c1d"),
        ("3/2L/l2/1GG w - 1", "checkmate nomate"),
        ("4k/5/4P/5/5/K4 b G 1", "checkmate G*1b"),
        ("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1", "checkmate 1f5b+ "),
        ("4k4/9/9/9/9/9/9/9/4K4 b P 1", "checkmate nomate"),
    ] {
        let lines = run(&format!("position sfen {position}\ngo mate 60000"));
        assert!(matches!(&lines[..], [line] if line.starts_with(answer)), "{position}: {lines:?}");
    }
    assert_eq!(run("go mate 20"), ["checkmate timeout"]);
}

#[test]
fn go_mate_takes_a_limit_in_nodes() {
    let answer = |limits| {
        let problem = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
        run(&format!("position sfen {problem}\ngo mate {limits}")).concat()
    };
    for limits in ["nodes 100000", "infinite nodes 100000", "nodes 100000 60000"] {
        assert!(answer(limits).starts_with("checkmate 1f5b+ "), "{limits}");
    }
    for limits in ["nodes 0", "60000 nodes 0", "0 nodes 100000"] {
        assert_eq!(answer(limits), "checkmate timeout", "{limits}");
    }
    assert!(answer("nodes").contains("nodes needs a number"));
    assert_eq!(run("go mate nodes 1000"), ["checkmate timeout"]);
}

/// A change that is not meant to alter play must leave it. One that is gives the new count, with
/// its match result, in its commit message.
const BENCH_NODES: u64 = 1_234_019;

#[test]
fn bench_counts_its_pinned_nodes_whatever_the_options() {
    let from_protocol =
        run("setoption name Threads value 2\nsetoption name USI_Hash value 1\nbench");
    let from_shell = Process::spawn(raion().arg("bench")).finish();
    let total = |lines: &[String]| {
        let words: Vec<_> = lines.last().unwrap().split(' ').collect();
        assert!(matches!(words[..], [_, "nodes", _, "nps"]));
        words[0].parse::<u64>().unwrap()
    };
    assert_eq!([total(&from_protocol), total(&from_shell)], [BENCH_NODES; 2]);
}

#[test]
fn lines_are_best_first_wherever_the_search_is_cut() {
    let mut engine = Process::without_table();
    engine.send("setoption name USI_Variant value shogi\nsetoption name MultiPV value 3");
    for nodes in (1..40).map(|step| 250 * step) {
        let lines = engine.send(&format!("usinewgame\ngo nodes {nodes}")).until("bestmove");
        let infos = starting_with(&lines, "info depth");
        let last = &infos[infos.len() - 4..infos.len() - 1];
        let scores = last.iter().map(|info| field(info, "cp").unwrap().parse::<i32>().unwrap());
        assert!(scores.rev().is_sorted(), "{last:#?}");
    }
}

#[test]
fn a_long_mate_by_checks_is_found_and_then_seen_through_with_few_nodes() {
    let sfen = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";
    let mut game = Game::from_sfen(Variant::Shogi, sfen).unwrap();
    let (mut attacker, mut defender, mut longest) = (Process::start(), Process::start(), 99);
    while game.outcome().is_none() {
        let nodes = if game.moves().is_empty() { 2_500_000 } else { 20_000 };
        let is_attack = game.turn() == raion::Color::First;
        let engine = if is_attack { &mut attacker } else { &mut defender };
        let lines = engine
            .send(&format!("position sfen {}\ngo nodes {nodes}", game.sfen()))
            .until("bestmove");
        let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
        if is_attack {
            let plies = field(info, "mate").expect(info).parse().unwrap();
            assert!((1..longest).contains(&plies), "{info}");
            longest = plies;
        }
        game.play(game.parse_move(field(best, "bestmove").unwrap()).unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(raion::Color::First));
}
