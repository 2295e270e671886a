//! What a user's small game gets from its table, in the dialects and the commands.

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Process, field, raion};

const MORE_GAMES: &str = "
[limited:nine_silver]
nMoveRule = 1
[bare:nine_silver]
startFen = 2k/3/K2[-] w
[lions:dobutsu]
maxRank = 3
promotionRegionWhite = *3
flagRegionWhite = *3
startFen = 1le/3/EL1[-] w
[undrawn:nine_silver]
nFoldValue = loss
nFoldValueAbsolute = true
";

/// In `nine_silver`, only `2c3c` wins, and by the ban on perpetual check. `2c1c` loses.
const ENDLESS: &str = "p1K/2S/Sk1 w p 1";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let games = include_str!("../data/small-games.ini");
        fs::write(desk.path("games.ini"), format!("{games}{MORE_GAMES}")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, game: &str, words: &str) -> std::process::Command {
        let mut command = raion();
        command.current_dir(self.0.path()).args(words.split_whitespace());
        command.args(["--variant-file", "games.ini", "--variant", game]);
        command
    }

    fn output(&self, game: &str, words: &str) -> Output {
        self.command(game, words).output().unwrap()
    }

    fn run(&self, game: &str, words: &str) -> String {
        let Output { status, stdout, stderr } = self.output(game, words);
        assert!(status.success(), "{words}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn json(&self, game: &str, words: &str) -> Value {
        serde_json::from_slice(&self.output(game, &format!("{words} --json")).stdout).unwrap()
    }

    fn talk(&self, game: &str, words: &str, script: &str) -> String {
        Process::spawn(&mut self.command(game, words)).send(script).finish().join("\n")
    }
}

#[test]
fn a_win_without_a_distance_is_a_large_score_and_no_mate_in_any_dialect() {
    let desk = Desk::new();
    for (script, score, answer) in [
        (&*format!("position sfen {ENDLESS}\ngo depth 1"), "score cp 26000 ", "bestmove 2c3c"),
        ("uci\nposition fen p1K/2S/Sk1[p] b\ngo depth 1", "score cp 26000 ", "bestmove b1a1"),
        ("xboard\nforce\npost\nsd 1\nsetboard p1K/2S/Sk1[p] b\ngo", " 26000 ", "move b1a1"),
    ] {
        let said = desk.talk("nine_silver", "", script);
        assert!(said.contains(score) && said.contains(answer), "{said}");
        assert!(!said.contains("score mate") && !said.contains("ignores"), "{said}");
    }
}

#[test]
fn a_rule_that_the_table_ignores_is_named_once_and_heeded() {
    let desk = Desk::new();
    assert!(desk.talk("nine_silver", "", "go depth 1").contains("score mate 27 "));
    let caveat = "the table of limited ignores nMoveRule";
    let said = desk.talk("limited", "", "go depth 1");
    assert!(said.matches(caveat).count() == 1 && !said.contains("mate 27"), "{said}");
    assert_eq!(desk.talk("limited", "play", "moves").matches(caveat).count(), 1);

    fs::write(desk.path("game"), "position startpos moves S*2b").unwrap();
    assert_eq!(desk.run("limited", "review game").matches(caveat).count(), 1);
    assert_eq!(desk.json("limited", "review game")["ignored_rules"], json!(["nMoveRule"]));
}

#[test]
fn a_users_network_or_the_option_keeps_the_table_out_of_play() {
    let desk = Desk::new();
    desk.run("nine_silver", "train play --games 60 --nodes 30 --out games.jsonl");
    let fit = "train fit games.jsonl --epochs 1 --out own.nnue".split(' ');
    assert!(raion().current_dir(desk.0.path()).args(fit).output().unwrap().status.success());
    for (option, is_exact) in
        [("Hash value 1", true), ("EvalFile value own.nnue", false), ("Tablebase value off", false)]
    {
        let said = desk.talk("nine_silver", "", &format!("setoption name {option}\ngo depth 2"));
        assert_eq!(said.lines().any(|line| field(line, "tbhits").is_some()), is_exact, "{said}");
    }
}

#[test]
fn reviews_and_hints_know_a_win_without_a_distance() {
    let desk = Desk::new();
    fs::write(desk.path("game"), format!("position sfen {ENDLESS} moves 2c1c")).unwrap();
    let review = desk.json("nine_silver", "review game");
    let facts = ["value", "best", "best_value", "mark"].map(|name| &review["moves"][0][name]);
    assert_eq!(
        (&review["exact"], facts.map(Value::as_str)),
        (&json!(true), ["-2", "2c3c", "+?", "??"].map(Some))
    );
    assert!(desk.run("nine_silver", "review game").contains("from winning to losing"));
    let said = desk.talk("nine_silver", &format!("play --sfen {ENDLESS}"), "hint");
    assert!(
        said.contains("Try 2c3c (king to 3c, takes the silver). It wins in the end."),
        "{said}"
    );
}

#[test]
fn a_mate_is_the_tables_unless_it_must_be_by_checks() {
    let desk = Desk::new();
    let (puzzle, problem) = (desk.run("lions", "puzzle --plies 3 --seed 1"), "mate --as-written");
    let solved = desk.json("lions", &format!("{problem} {}", puzzle.split('\t').next().unwrap()));
    assert_eq!((&solved["exact"], solved["moves"].as_array().unwrap().len()), (&json!(true), 3));
    let by_checks = desk.json("nine_silver", &format!("{problem} 2k/3/K2 b SPsp 1"));
    assert_eq!([&by_checks["exact"], &by_checks["result"]], [&json!(false), &json!("nomate")]);
}

#[test]
fn puzzles_are_found_or_said_to_be_missing() {
    let desk = Desk::new();
    let rows = desk.run("nine_silver", "puzzle --plies 5 --count 3 --seed 1");
    assert_eq!(rows.lines().count(), 3);
    for (sfen, _) in rows.lines().map(|row| row.split_once('\t').unwrap()) {
        let said = desk.talk("nine_silver", "", &format!("position sfen {sfen}\ngo depth 1"));
        assert!(said.contains("score mate 5 "), "{said}");
    }
    for (game, words, cause) in [
        ("bare", "puzzle", "no position of bare is won in 3 plies"),
        ("lions", "puzzle --count 100000", "found no more puzzles"),
    ] {
        let Output { status, stderr, .. } = desk.output(game, words);
        assert!(!status.success() && String::from_utf8_lossy(&stderr).contains(cause), "{game}");
    }
}

#[test]
fn a_match_has_openings_and_error_rates_with_draws_or_without() {
    let desk = Desk::new();
    let engine = format!("--engine cmd={}", crate::common::RAION);
    let engines = format!("--each depth=1 {engine} {engine} option.Tablebase=off --max-moves 40");
    fs::write(desk.path("endless"), ENDLESS).unwrap();
    for (game, openings, value) in [
        ("lions", "", Some("draw")),
        ("nine_silver", "--openings endless", Some("+?")),
        ("undrawn", "", None),
    ] {
        let _ = fs::remove_file(desk.path("out"));
        let text = desk.run(game, &format!("match {openings} --games 2 --out out {engines}"));
        assert!(text.contains("Wins thrown"), "{text}");
        for line in fs::read_to_string(desk.path("out")).unwrap().lines().skip(1) {
            let played: Value = serde_json::from_str(line).unwrap();
            let first = played["values"][0].as_str().unwrap();
            assert!(value.is_none_or(|value| value == first), "{line}");
        }
        assert_eq!(desk.json(game, "report out")["engines"][0]["mistake_rate"], 0.0);
    }
}
