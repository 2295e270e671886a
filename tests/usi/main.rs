//! The USI engine, driven as a real process.

mod bad_input;
mod books;
mod claims;
#[path = "../common/mod.rs"]
mod common;
mod cute_chess;
mod entering_king;
mod games;
mod lishogi;
#[cfg(target_os = "linux")]
mod memory;
mod networks;
mod options;
mod search;
mod standard_networks;
mod states;
mod status;
mod table;
mod transcripts;
mod twins;
mod variant_files;

use common::{Process, field};

const START_MOVES: [&str; 4] = ["1d1c", "2c2b", "2d1c", "2d3c"];

/// All that an engine without a table says to a script.
fn run(script: &str) -> Vec<String> {
    Process::without_table().send(script).finish()
}

fn starting_with<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

fn errors(lines: &[String]) -> Vec<&str> {
    starting_with(lines, "info string error: ")
}

fn best_moves(lines: &[String]) -> Vec<&str> {
    starting_with(lines, "bestmove")
        .into_iter()
        .map(|line| field(line, "bestmove").unwrap())
        .collect()
}

fn last_info(lines: &[String]) -> &str {
    starting_with(lines, "info depth").pop().unwrap()
}

/// The last score, as `cp 12` or `mate -3`.
fn score(lines: &[String]) -> String {
    let (info, unit) = (last_info(lines), field(last_info(lines), "score").unwrap());
    format!("{unit} {}", field(info, unit).unwrap())
}

fn sfens(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("Sfen: ")).collect()
}

#[track_caller]
fn assert_one_error(lines: &[String], cause: &str) {
    let errors = errors(lines);
    assert!(matches!(errors[..], [error] if error.contains(cause)), "{cause:?} in {errors:#?}");
}

#[track_caller]
fn assert_one_start_move(lines: &[String]) {
    assert!(matches!(best_moves(lines)[..], [mv] if START_MOVES.contains(&mv)), "{lines:#?}");
}
