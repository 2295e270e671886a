//! Engines that misbehave.

use crate::scripted::NAME_LENGTH;
use crate::support::{PLAIN, Site, column};

/// The bad engine must lose with both colours, each time as a new process.
#[track_caller]
fn assert_loses(settings: &str, reason: &str, detail: &str) {
    let site = Site::new();
    let games = site.play(&format!(
        "{PLAIN} --games 2 --log log SCRIPTED name=bad option.Script={settings} SCRIPTED name=good"
    ));
    assert_eq!(column(&games, "result"), ["0-1", "1-0"]);
    assert_eq!(column(&games, "reason"), [reason; 2]);
    assert!(column(&games, "detail").iter().all(|text| text.contains(detail)), "{games:?}");
    let starts =
        ["bad(1) < usi\n", "good(1) < usi\n"].map(|line| site.read("log").matches(line).count());
    assert_eq!(starts, [2, 1]);
    assert_eq!(site.report("out")["engines"][0]["faults"][reason], 2);
    site.assert_no_engine_is_left();
}

#[test]
fn a_crash_loses() {
    assert_loses("crash", "crash", "3, after saying: out of cheese");
    assert_loses("crash-at-once", "crash", "ended with");
}

#[test]
fn a_hang_loses_with_or_without_a_clock() {
    assert_loses("hang movetime=400", "hang", "did not answer go");
}

#[test]
fn a_deadline_holds_whatever_the_engine_prints() {
    assert_loses("chatter movetime=400", "hang", "did not answer go");
}

#[test]
fn an_endless_name_is_cut_short() {
    let site = Site::new();
    let mut command = site.command(&format!("match --out out {PLAIN} --games 2 SCRIPTED SCRIPTED"));
    let output = command.env(NAME_LENGTH, "112500").output().unwrap();
    assert!(output.status.success() && output.stdout.len() < 2000, "{}", output.stdout.len());
    let name = format!("{}Scri...", "Scripted".repeat(12));
    assert_eq!(column(&site.games(&["out"]), "first"), [name.clone(), format!("{name} #2")]);

    site.write("out", site.read("out").replace(&name, &"x".repeat(400_000)));
    assert!(site.run("report out").len() < 4000);
}

#[test]
#[cfg(unix)]
fn an_engines_own_children_end_with_it() {
    assert_loses("hang-with-child timeout=2", "hang", "did not answer go in 2.");
}

#[test]
fn a_flood_loses() {
    for script in ["flood", "flood-one-line", "flood-stderr"] {
        assert_loses(script, "flood", "printed without end");
    }
}

#[test]
fn overstepping_the_clock_loses_unless_the_margin_covers_it() {
    assert_loses("late byoyomi=500 timemargin=0", "time", "and had 500");
    assert_loses("late tc=0.5", "time", "took");
    let late = "SCRIPTED option.Script=late movetime=1 timemargin=60s";
    let games = Site::new().play(&format!("{PLAIN} --games 1 {late} SCRIPTED"));
    assert_eq!(column(&games, "reason"), ["move-limit"]);
}

#[test]
fn an_illegal_move_loses() {
    assert_loses("say:G*3b", "illegal-move", "played \"G*3b\": there is no dog in hand");
    assert_loses("say:9i9h", "illegal-move", "not on the 5x6 board");
    assert_loses("say:", "illegal-move", "a move is written like");
    assert_loses("say:win", "illegal-move", "no declaration");
}

#[test]
fn an_engine_that_ends_between_games_or_never_ends_costs_nothing() {
    let site = Site::new();
    let engines = "SCRIPTED option.Script=crash-after-game SCRIPTED option.Script=stay";
    let games = site.play(&format!("{PLAIN} --games 2 {engines}"));
    assert_eq!(column(&games, "reason"), ["move-limit"; 2]);
    assert_eq!(column(&games, "first"), ["Scripted", "Scripted #2"]);
    site.assert_no_engine_is_left();
}

#[test]
fn an_engine_that_cannot_play_stops_the_run() {
    let site = Site::new();
    for (words, cause) in [
        ("--engine cmd=./absent", "engine \"./absent\" cannot start: there is no program"),
        ("--engine cmd=./alive", "engine \"./alive\" cannot start"),
        ("SCRIPTED dir=absent", "there is no directory absent"),
        ("RAION arg=--absent", "cannot start: it ended with"),
        ("SCRIPTED proto=uci timeout=1", "did not answer uci"),
        ("SCRIPTED --variant twelvejanggi", "does not play twelvejanggi"),
        ("SCRIPTED name=a SCRIPTED name=a", "two engines are named \"a\""),
        ("SCRIPTED movetime=0.1", "engine 2: cannot use \"movetime=0.1\""),
        ("", "a match needs two engines"),
    ] {
        site.assert_refused(&format!("match --out out --each depth=1 SCRIPTED {words}"), cause);
        assert!(!site.path("out").exists());
    }
    site.assert_refused(
        &format!("match {PLAIN} SCRIPTED RAION option.Threads=many"),
        "refused its settings",
    );
    site.assert_no_engine_is_left();
}
