//! Stopping a match, going on, and sharing it out.

use std::fs;
use std::process::{Child, Stdio};

use crate::support::{PLAIN, Site, wait_until};

const SLOW: &str = "--each option.Delay=2 SCRIPTED name=a SCRIPTED name=b";

fn start(site: &Site, words: &str) -> Child {
    site.command(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_killed_match_goes_on_where_it_stopped() {
    let site = Site::new();
    let command = format!("match {PLAIN} {SLOW} --out killed");
    let mut runner = start(&site, &format!("{command} --games 100000 --concurrency 2"));
    wait_until("some games are kept", || site.read("killed").lines().count() > 4);
    site.assert_refused(&command, "another run is writing to this file");
    assert!(site.report("killed")["games"].as_u64().unwrap() >= 3);
    runner.kill().unwrap();
    runner.wait().unwrap();
    site.assert_no_engine_is_left();

    let (before, games) =
        (site.read("killed"), site.report("killed")["games"].as_u64().unwrap() + 6);
    site.run(&format!("{command} --games {games}"));
    assert!(site.read("killed").starts_with(&before[..before.rfind('\n').unwrap()]));
    let whole = site.play(&format!("{PLAIN} {SLOW} --games {games}"));
    assert_eq!(site.games(&["killed"])[..whole.len()], whole);
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_engines_and_costs_no_game() {
    use rustix::process::{Pid, Signal, kill_process};

    for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let site = Site::new();
        let engines = "SCRIPTED option.Script=hang-with-child SCRIPTED";
        let mut runner = start(&site, &format!("match {PLAIN} {engines} --out out --log log"));
        wait_until("an engine hangs", || site.read("log").contains("waiting for a child"));
        kill_process(Pid::from_child(&runner), signal).unwrap();
        assert_eq!(runner.wait().unwrap().code(), Some(status));
        assert_eq!(site.report("out")["games"], 0);
        site.assert_no_engine_is_left();
    }
}

#[test]
fn a_half_written_last_line_is_played_again() {
    let site = Site::new();
    let words = format!("{PLAIN} --games 3 SCRIPTED name=ライオン SCRIPTED");
    let (games, text) = (site.play(&words), site.read("out"));
    let in_character = text.rfind('ラ').unwrap() + 1;
    for (length, kept) in [(text.len() - 1, 3), (text.len() - 2, 2), (in_character, 2)] {
        site.write("out", &text.as_bytes()[..length]);
        assert_eq!(site.report("out")["games"], kept);
        site.run(&format!("match --out out {words}"));
        assert_eq!(site.games(&["out"]), games);
        assert!(site.read("out").ends_with('\n'));
    }
    site.write("out", &text[..40]);
    site.run(&format!("match --out out {words}"));
    assert_eq!(site.games(&["out"]), games);
}

#[test]
fn a_header_that_was_cut_inside_a_number_is_written_again() {
    let site = Site::new();
    let words = format!("{PLAIN} --games 2 --sprt elo0=-1.5 elo1=5 SCRIPTED SCRIPTED");
    let (games, text) = (site.play(&words), site.read("out"));
    for kept in [1, 3] {
        site.write("out", &text[..text.find("-1.5").unwrap() + kept]);
        site.run(&format!("match --out out {words}"));
        assert_eq!(site.games(&["out"]), games);
    }
}

#[test]
fn results_of_version_1_are_added_to_and_joined_with_newer_ones() {
    let site = Site::new();
    let words = format!("{PLAIN} SCRIPTED SCRIPTED");
    site.play(&format!("{words} --games 2"));
    let old = site.read("out").replacen(r#""version":2"#, r#""version":1"#, 1);
    assert_ne!(old, site.read("out"));
    site.write("old", &old);
    site.run(&format!("match --out old {words} --games 4"));
    assert!(site.read("old").starts_with(&old));

    site.write("joined", site.read("old") + &site.read("out"));
    let report = site.report("joined");
    assert_eq!([&report["games"], &report["duplicates"]], [4, 2]);
}

#[test]
fn a_match_goes_on_under_another_test() {
    let site = Site::new();
    for (games, test, elo1) in
        [(2, "--sprt elo0=0 elo1=5", 5.0), (4, "--sprt elo0=0 elo1=9", 9.0), (6, "", 5.0)]
    {
        site.run(&format!("match --out out {PLAIN} --games {games} {test} SCRIPTED SCRIPTED"));
        let report = site.report("out");
        assert_eq!((&report["games"], &report["sprt"]["elo1"]), (&games.into(), &elo1.into()));
    }
}

#[test]
fn other_settings_and_rebuilt_engines_do_not_mix() {
    let site = Site::new();
    site.write("network", "first");
    let words = format!("{PLAIN} --games 2 SCRIPTED name=a SCRIPTED name=b arg=network");
    site.play(&words);
    let before = site.read("out");
    for (change, cause) in [
        ("nodes=5", "it has engines[1].nodes null, not 5"),
        ("option.Score=1", "engines[1].options"),
        ("SCRIPTED", "it has 2 engines, not 3"),
        ("--seed 2", "it has seed 1, not 2"),
        ("--shard 1/2", "it has shard 1/1, not 1/2"),
        ("--log out", "the same file"),
    ] {
        site.assert_refused(&format!("match --out out {words} {change}"), cause);
    }
    site.write("network", "second");
    site.assert_refused(&format!("match --out out {words}"), "b was rebuilt: network has changed");
    assert_eq!(site.read("out"), before);

    site.assert_refused(&format!("match --out network {words}"), "also reads it");
    assert_eq!(site.read("network"), "second");
}

#[test]
fn a_rebuilt_program_does_not_mix() {
    let site = Site::new();
    let copy = format!("copy{}", std::env::consts::EXE_SUFFIX);
    let words = format!("match --out out {PLAIN} --games 1 SCRIPTED SCRIPTED cmd=./{copy}");
    fs::copy(std::env::current_exe().unwrap(), site.path(&copy)).unwrap();
    site.run(&words);
    site.write(&copy, [fs::read(site.path(&copy)).unwrap(), vec![0]].concat());
    site.assert_refused(&words, "was rebuilt");
}

#[test]
#[cfg(unix)]
fn a_program_that_is_rebuilt_during_a_match_stops_it() {
    let site = Site::new();
    fs::copy(std::env::current_exe().unwrap(), site.path("copy")).unwrap();
    let words = format!("match {PLAIN} --games 100000 --out out {SLOW} cmd=./copy restart=on");
    let runner = site.command(&words).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("a game is kept", || site.read("out").lines().count() > 1);
    fs::File::open(site.path("copy")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let message = String::from_utf8(runner.wait_with_output().unwrap().stderr).unwrap();
    assert!(message.ends_with("engine \"b\" was rebuilt during the match\n"), "{message}");
}

#[test]
fn four_shards_play_the_games_of_one_run() {
    let site = Site::new();
    let words =
        "--variant gorogoro --games 16 --each nodes=500 RAION name=a RAION name=b nodes=200";
    let whole = site.play(words);
    let shards = ["1", "2", "3", "4"];
    for mut runner in
        shards.map(|shard| start(&site, &format!("match {words} --shard {shard}/4 --out {shard}")))
    {
        assert!(runner.wait().unwrap().success());
    }
    assert_eq!(site.games(&["3"]).len(), 4);
    assert_eq!(site.games(&shards), whole);

    site.write("joined", shards.map(|shard| site.read(shard)).concat());
    let (merged, single) = (site.report("1 2 3 4 2 joined"), site.report("out"));
    assert_eq!((&merged["games"], &merged["duplicates"]), (&16.into(), &20.into()));
    assert_eq!(merged["engines"], single["engines"]);
}

#[test]
fn a_level_plays_other_games_on_each_board_and_the_same_ones_in_each_run() {
    let site = Site::new();
    let players = format!("RAION RAION --games 12 {PLAIN} option.Skill_Level=0");
    let games = site.play(&format!("{players} --concurrency 3"));
    let moves: std::collections::HashSet<_> =
        games.iter().map(|it| it["moves"].to_string()).collect();
    assert_eq!(moves.len(), 12);
    assert_eq!(games, site.play(&players));
}
