//! `raion design` and `raion sample`, held against `raion probe`.

mod guide;
mod report;
mod sample;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::raion;

const GAMES: &str = include_str!("../../data/small-games.ini");

/// A directory in which every command reads `variants.ini`.
struct Desk(TempDir);

struct Printed {
    stdout: String,
    stderr: String,
}

impl Desk {
    /// The small games, and `more`.
    fn with(more: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.path("variants.ini"), format!("{GAMES}\n{more}")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Words are parted by spaces, and `_` stands for a space in a word with a slash.
    #[track_caller]
    fn run(&self, words: &str, status: i32) -> Printed {
        let spell = |word: &str| word.replace('_', if word.contains('/') { " " } else { "_" });
        let mut command = raion();
        command.args(words.split(' ').map(spell)).args(["--variant-file", "variants.ini"]);
        let output = command.current_dir(&self.0).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(status), "{words}: {stderr}");
        Printed { stdout, stderr }
    }

    #[track_caller]
    fn json(&self, words: &str) -> Vec<Value> {
        let lines = self.run(&format!("{words} --json"), 0).stdout;
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What `raion probe` says of the `sfen` of each row, whose value it must confirm.
    #[track_caller]
    fn confirm(&self, variant: &str, rows: &[Value]) -> Vec<Value> {
        let sfens: Vec<_> = rows.iter().map(|row| text(&row["sfen"]).replace(' ', "_")).collect();
        let answers = self.json(&format!("probe --variant {variant} {}", sfens.join(" ")));
        assert_eq!(answers.len(), rows.len());
        for (row, answer) in rows.iter().zip(&answers) {
            for field in ["sfen", "value", "result", "plies"] {
                assert_eq!(row[field], answer[field], "{row}");
            }
        }
        answers
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
