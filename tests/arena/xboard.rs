//! Engines that speak XBoard's protocol.

use std::fs;

use raion::Variant;
use serde_json::Value;

use crate::scripted_xboard::FEATURES;
use crate::support::{Site, column};

const MINI: &str = "--variant minishogi --openings startpos --max-moves 8 --log log --each depth=1";

/// Two games of `x`, which has these keys, against another scripted engine.
fn play(keys: &str) -> (Site, Vec<Value>) {
    let site = Site::new();
    let games = site.play(&format!("{MINI} --games 2 XBOARD name=x {keys} XBOARD name=y"));
    (site, games)
}

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn an_engine_is_told_what_its_features_ask_for() {
    let (site, games) = play("tc=1:30+0.5 ponder=on option.Threads=2 option.stubborn=true");
    assert_eq!(column(&games, "reason"), ["move-limit"; 2]);
    let game = &games[0];
    assert!(game["scores"][0] == "-25cp" && game["depths"][0] == 3 && game["nodes"][0] == 77);
    let sent = site.sent_to("x").join("\n");
    for lines in [
        "accepted smp\nrejected san\nrejected fancy",
        "cores 2\noption Stubborn=1\nmemory 64",
        "new\nvariant Mini-Shogi\nforce\npost\nhard\nsd 1\nping",
        "level 0 1:30 0.5\ntime 9050\notim 9050\ngo\ntime",
        "\nusermove ",
        "result 1/2-1/2 {move-limit}",
    ] {
        assert!(sent.contains(lines), "{lines}: {sent}");
    }
    assert_eq!(count(&site.sent_to("x"), "protover"), 1);
    assert_eq!(count(&site.sent_to("y"), "hard"), 0);
    site.assert_no_engine_is_left();
}

#[test]
fn an_engine_with_few_features_plays_from_the_start() {
    let site = Site::new();
    let run = |openings: &str| {
        site.write("book", openings);
        let words = format!("match --out out {MINI} --games 2 XBOARD name=x XBOARD");
        let mut command = site.command(&words.replace("startpos", "book"));
        command.env(FEATURES, "time=0 reuse=0").output().unwrap()
    };
    let refusal = String::from_utf8(run("4k/5/5/5/K4 b G").stderr).unwrap();
    assert!(refusal.contains("lacks the feature setboard"), "{refusal}");

    fs::remove_file(site.path("log")).unwrap();
    assert!(run("startpos moves 2e3d 4a3b").status.success());
    assert_eq!(column(&site.games(&["out"]), "reason"), ["move-limit"; 2]);
    let sent = site.sent_to("x");
    let counts = ["protover", "d1c2", "time", "ping", "usermove"].map(|it| count(&sent, it));
    assert_eq!(counts, [2, 2, 0, 0, 0]);
}

#[test]
fn a_false_claim_or_a_refusal_of_a_legal_move_changes_nothing() {
    let honest = play("").1;
    for line in ["1-0_{mate}", "0-1", "1/2-1/2_{repetition}", "Illegal_move:_a1"] {
        for when in ["Say", "After"] {
            let (site, games) = play(&format!("option.{when}={line}"));
            assert_eq!(games, honest, "{when} {line}");
            assert_eq!(count(&site.sent_to("x"), "setboard"), 2);
        }
    }
}

#[test]
fn an_engine_that_will_not_play_on_loses() {
    for (line, reasons) in [
        ("1-0_{mate}", ["illegal-move", "resignation"]),
        ("1/2-1/2_{agreed}", ["illegal-move"; 2]),
        ("Illegal_move:_a1", ["illegal-move"; 2]),
        ("move_a1a5", ["illegal-move"; 2]),
        ("resign", ["resignation"; 2]),
    ] {
        let games = play(&format!("option.Say={line} option.Stubborn=1")).1;
        assert_eq!(column(&games, "result"), ["0-1", "1-0"], "{line}");
        assert_eq!(column(&games, "reason"), reasons, "{line}");
    }
    assert_eq!(column(&play("option.After=resign").1, "reason"), ["resignation"; 2]);
}

#[test]
fn a_silent_engine_is_hurried_and_then_loses() {
    let (site, games) = play("option.Say=offer_draw movetime=500 timemargin=0");
    assert_eq!(column(&games, "result"), ["0-1", "1-0"]);
    assert!(count(&site.sent_to("x"), "?") >= 2);
}

#[test]
fn an_engine_is_shown_a_promotion_that_it_left_out() {
    let site = Site::new();
    site.write("book", "4k/P4/5/5/K4 b - 1");
    let words = format!("{MINI} --games 1 XBOARD name=x option.Move=5b5a+ XBOARD");
    assert_eq!(site.play(&words.replace("startpos", "book"))[0]["moves"][0], "5b5a+");
    assert_eq!(count(&site.sent_to("x"), "setboard +P"), 1);
}

#[test]
fn an_engines_own_start_is_replaced_or_shows_another_game() {
    let site = play("option.Start=(PKpk)_5x5+5_shogi_kgsbr/p4/5/4P/RBSGK").0;
    assert_eq!(count(&site.sent_to("x"), "setboard rbsgk/4p/5/P4/KGSBR[-] w"), 2);
    for (words, cause) in [
        ("option.Start=kqbnr/5/5/5/KQBNR_w", "has another game than minishogi by that name"),
        ("variant=tiny", "does not play tiny"),
        ("nodes=5", "proto=xboard cannot limit nodes"),
    ] {
        site.assert_refused(&format!("match {MINI} XBOARD XBOARD {words}"), cause);
    }
    let words = format!("match {MINI} XBOARD RAION proto=xboard option.Skill_Level=high");
    site.assert_refused(&words, "refused its settings");
    site.assert_refused(
        &format!("match {MINI} XBOARD SCRIPTED proto=xboard timeout=1"),
        "protover",
    );
}

#[test]
fn raion_plays_every_game_as_it_does_over_usi() {
    let site = Site::new();
    site.write("own.ini", "[own:kyotoshogi]\nstartFen = 1+nks1/5/5/5/1SK+N1[Pl] w\n");
    let own = "own --variant-file own.ini".to_owned();
    for variant in Variant::built_in().map(|game| game.to_string()).chain([own]) {
        let moves = |protocol: &str| {
            let each = format!("proto={protocol} depth=1 option.Tablebase=off option.USI_Hash=1");
            let words = format!("--variant {variant} --openings startpos --games 1 --max-moves 40");
            let game = site.play(&format!("{words} RAION RAION --each {each}")).remove(0);
            assert!(game["detail"].is_null(), "{game}");
            (game["moves"].clone(), game["result"].clone())
        };
        assert_eq!(moves("xboard"), moves("usi"), "{variant}");
    }
}
