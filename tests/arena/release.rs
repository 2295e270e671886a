//! What the release at 2131ee6 wrote still opens.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::common::Process;
use crate::support::Site;

/// A copy of the release's files, so that no test can change them.
fn release() -> Site {
    let site = Site::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release/2131ee6"))
            .unwrap()
    {
        let entry = entry.unwrap();
        if entry.path().is_file() {
            site.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    site
}

#[test]
fn its_table_answers_with_nothing_solved() {
    let site = release();
    let mut probe = site.command("probe --tablebase handicap.tb 1l1/1c1/1C1/ELG b - 1");
    let output = probe.env("RAION_CACHE", site.path("cache")).output().unwrap();
    assert!(output.stdout.starts_with(b"1l1/1c1/1C1/ELG b - 1\t+11\t"), "{output:?}");
    assert!(output.stderr.is_empty() && !site.path("cache").exists(), "{output:?}");
}

#[test]
fn its_match_and_its_record_are_read_whole() {
    let site = release();
    let (games, report) = (site.games(&["match.jsonl"]), site.report("match.jsonl --mistakes"));
    let lengths: Vec<_> =
        games.iter().map(|game| game["moves"].as_array().unwrap().len()).collect();
    assert_eq!([&report["games"], &report["moves"]], [4, lengths.iter().sum::<usize>()]);

    let reviewed = |words: &str| -> Vec<Value> {
        let review: Value =
            serde_json::from_str(&site.run(&format!("review --json {words}"))).unwrap();
        review["moves"].as_array().unwrap().iter().map(|mv| mv["move"].clone()).collect()
    };
    for (number, game) in (1..).zip(&games) {
        assert_eq!(
            reviewed(&format!("match.jsonl --game {number}")),
            *game["moves"].as_array().unwrap()
        );
    }
    assert_eq!(reviewed("game.kif"), *games[0]["moves"].as_array().unwrap());
}

#[test]
fn its_self_play_games_are_fitted_from_its_network() {
    let site = release();
    let report = site.run("train fit selfplay.jsonl --network gorogoro.nnue --epochs 1 --out net");
    let as_released =
        "40 games: 1261 positions to train on, 150 held out\nstart: held-out loss 0.0111";
    assert!(report.starts_with(as_released), "{report}");
}

#[test]
fn its_self_play_games_are_added_to_in_the_current_version() {
    let site = release();
    let old = site.read("selfplay.jsonl");
    site.run("train play --variant gorogoro --games 2 --nodes 1 --seed 99 --out selfplay.jsonl");
    let added = site.read("selfplay.jsonl").strip_prefix(&old).unwrap().to_owned();
    assert_eq!(added.matches(r#""version":2"#).count(), 2);
    assert!(site.run("train fit selfplay.jsonl --epochs 1 --out net").starts_with("42 games"));
}

#[test]
fn the_engine_plays_with_its_network() {
    let site = release();
    let search = |file: &str| {
        let mut engine = Process::spawn(&mut site.command("--variant gorogoro"));
        engine
            .send(&format!("setoption name EvalFile value {file}\ngo depth 6"))
            .finish()
            .join("\n")
    };
    let lines = search("gorogoro.nnue");
    assert!(lines.contains("bestmove") && !lines.contains("error"), "{lines}");
    assert!(search("handicap.tb").contains("error"));
}
