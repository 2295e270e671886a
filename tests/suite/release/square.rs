//! What 17ec11c wrote of square shogi, the game of its `variants.ini`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::releases;
use crate::common::{self, Process, field};

/// A copy of some of the release's files, so that no test can change them.
struct Files(TempDir);

impl Files {
    fn copy(names: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        for name in names {
            fs::copy(releases().join("17ec11c").join(name), folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = common::raion();
        command.current_dir(self.0.path()).args(words.split(' '));
        command
    }

    /// The stdout of a command that must succeed.
    fn run(&self, words: &str) -> String {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn the_square_match_and_its_record_are_read_whole() {
    let files = Files::copy(&["match.jsonl", "game.kifu"]);
    let results = fs::read_to_string(files.0.path().join("match.jsonl")).unwrap();
    let moves = |line: &str| parse(line)["moves"].as_array().unwrap().clone();
    let games: Vec<Vec<Value>> = results.lines().skip(1).map(moves).collect();
    let report = parse(&files.run("report --json match.jsonl"));
    assert_eq!([&report["games"], &report["moves"]], [4, games.concat().len()]);

    let reviewed = |words: &str| -> Vec<Value> {
        let review = files.run(&format!("review --json --nodes 1 {words}"));
        moves(&review).iter().map(|entry| entry["move"].clone()).collect()
    };
    for (number, game) in (1..).zip(&games) {
        assert_eq!(reviewed(&format!("match.jsonl --game {number}")), *game);
    }
    assert_eq!(reviewed("game.kifu"), games[0]);
}

#[test]
fn the_square_self_play_games_are_fitted_from_their_network() {
    let files = Files::copy(&["selfplay.jsonl", "square.nnue"]);
    let report = files.run("train fit selfplay.jsonl --network square.nnue --epochs 1 --out net");
    let expected = "40 games: 852 positions to train on, 30 held out\nstart: held-out loss 0.0572";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn the_engine_plays_square_shogi_with_its_network() {
    let files = Files::copy(&["variants.ini", "square.nnue"]);
    let score = |file: &str| {
        let lines =
            Process::spawn(&mut files.command("--variant-file variants.ini --variant square"))
                .send("setoption name Tablebase value off")
                .send(&format!("setoption name EvalFile value {file}\ngo depth 1"))
                .finish();
        assert!(lines.iter().all(|line| !line.starts_with("info string")), "{lines:#?}");
        field(&lines[lines.len() - 2], "cp").unwrap().to_owned()
    };
    assert_ne!(score("square.nnue"), score("<empty>"));
}
