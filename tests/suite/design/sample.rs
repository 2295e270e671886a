use std::collections::HashSet;
use std::fs::{self, File};

use super::{Desk, text};
use crate::common::{RAION, raion};

#[test]
fn a_sample_is_distinct_and_has_the_probes_values() {
    let desk = Desk::with("");
    let rows = desk.json("sample --variant cats --count 200");
    assert_eq!(rows.iter().map(|row| text(&row["sfen"])).collect::<HashSet<_>>().len(), 200);
    desk.confirm("cats", &rows);
}

#[test]
fn a_seed_fixes_the_sample_on_any_number_of_threads() {
    let desk = Desk::with("");
    let run = |more| desk.run(&format!("sample --variant nine_rook --count 50 {more}"), 0).stdout;
    assert_eq!(run("--threads 1"), run("--threads 2"));
    assert_ne!(run("--seed 1"), run("--seed 2"));
}

#[test]
fn filters_choose_the_values() {
    let desk = Desk::with("");
    let values = |options| {
        let rows = desk.json(&format!("sample --variant nine_lance --each {options}"));
        rows.iter().map(|row| text(&row["value"])).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(values("--count 2 --result win --plies 5..9"), "+5 +5 +7 +7 +9 +9");
    assert_eq!(values("--count 1 --plies ..4"), "+1 +3 -4 -2");
    assert!(values("--count 1 --result draw,loss").starts_with("draw -? -"));
}

#[test]
fn a_probe_and_a_match_read_the_rows() {
    let desk = Desk::with("");
    let rows = desk.run("sample --variant nine_rook --plies 5.. --count 5", 0).stdout;
    fs::write(desk.path("sample.tsv"), &rows).unwrap();
    let mut probe = raion();
    probe
        .args(["probe", "--variant", "nine_rook", "--variant-file"])
        .arg(desk.path("variants.ini"));
    let answers = probe.stdin(File::open(desk.path("sample.tsv")).unwrap()).output().unwrap();
    let answers = String::from_utf8(answers.stdout).unwrap();
    assert!(answers.lines().map(|line| line.rsplit_once('\t').unwrap().0).eq(rows.lines()));

    let mut play = raion();
    play.args("match --variant-file variants.ini --variant nine_rook --games 2".split(' '));
    play.args("--openings sample.tsv --out games.jsonl --each nodes=10".split(' '));
    for name in ["name=A", "name=B"] {
        play.args(["--engine", &format!("cmd={RAION}"), name]);
    }
    assert!(play.current_dir(&desk.0).output().unwrap().status.success());
    let (first, _) = rows.split_once('\t').unwrap();
    assert!(fs::read_to_string(desk.path("games.jsonl")).unwrap().contains(first));
}

#[test]
fn a_sample_says_when_it_falls_short() {
    let desk = Desk::with("");
    let kings = "sample --variant nine_silver --sfen 2k/3/K2_b_-_1";
    let all = desk.run(&format!("{kings} --count 100000000"), 0);
    assert!(all.stderr.contains(&format!("only {}\n", all.stdout.lines().count())));
    assert!(desk.run(&format!("{kings} --count 999 --each"), 0).stderr.contains(" of "));
    assert!(desk.run(&format!("{kings} --plies 200"), 1).stderr.contains("no such position"));
}

#[test]
fn impossible_requests_are_refused() {
    let desk = Desk::with("");
    for (options, status, cause) in [
        ("cats --count 9999999999", 2, "--count"),
        ("cats --plies 9..5", 2, "rising range"),
        ("dobutsu --count 100000000 --each", 1, "lower --count"),
        ("minishogi", 1, "has no table"),
    ] {
        let printed = desk.run(&format!("sample --variant {options}"), status);
        assert!(printed.stdout.is_empty() && printed.stderr.contains(cause), "{}", printed.stderr);
    }
}
