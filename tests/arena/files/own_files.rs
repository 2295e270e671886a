//! Which files a command knows for its own.

use std::fs;

use super::{assert_harmless, data, put, release};
use crate::support::PLAIN;

const TUNE: &str = "tune rfp_margin --steps 2 --pairs 1 --out tune.json --each nodes=20";

/// Each file of the release, and a command that replaces it.
const EXPORTS: [(&str, &str); 4] = [
    ("kif/game-00001.kif", "report match.jsonl --kif kif"),
    ("games.pgn", "report match.jsonl --pgn games.pgn"),
    ("review.html", "review game.kifu --nodes 1 --html review.html"),
    ("openings.txt", "openings --variant-file variants.ini --count 1 --out openings.txt"),
];

#[test]
fn what_a_release_wrote_is_replaced_however_it_was_saved() {
    for is_resaved in [false, true] {
        let site = release();
        put(&site, EXPORTS[0].0, site.read("game.kifu").as_bytes());
        for (file, words) in EXPORTS {
            if is_resaved {
                site.write(file, format!("\u{feff}{}\r\n", site.read(file).replace('\n', "\r\n")));
            }
            site.run(words);
            assert!(!site.read(file).contains('\r'), "{file}");
        }
    }
    let site = release();
    site.run("train fit course/round-1.jsonl --epochs 1 --out square.nnue");
    put(&site, "kif/game-00001.kif", &fs::read(data("release/2131ee6/game.kif")).unwrap());
    site.write("older.jsonl", fs::read(data("release/2131ee6/match.jsonl")).unwrap());
    site.run("report older.jsonl --kif kif");
}

#[test]
fn the_export_of_games_with_faults_and_opening_moves_is_known_again() {
    let site = release();
    site.write("book", "position startpos moves 3d3c\n");
    site.play(
        &format!("{PLAIN} --games 2 SCRIPTED option.Script=crash SCRIPTED")
            .replace("startpos", "book"),
    );
    for _ in 0..2 {
        site.run("report out --pgn kif/all.pgn --kif kif");
    }
}

#[test]
fn an_export_that_was_added_to_is_kept() {
    let site = release();
    EXPORTS.iter().for_each(|(_, words)| drop(site.run(words)));
    let [kif, pgn, page, openings] = EXPORTS;
    // Its refusal must come before game 1 is written again.
    let last_kif = ("kif/game-00004.kif", "report match.jsonl --pgn new.pgn --kif kif");
    fs::remove_file(site.path("kif/game-00002.kif")).unwrap();
    for ((file, words), old, new) in [
        (kif, "\n   2 ", "\n*A slip.\n   2 "),
        (last_kif, "\n   2 ", "\n# A slip.\n   2 "),
        (pgn, "} ", "} {A slip.} "),
        (pgn, "s}", "s, a slip}"),
        (pgn, " {", "?! {"),
        (pgn, "} ", "} (1. a2a3) "),
        (pgn, "[Site", "[Annotator \"me\"]\n[Site"),
        (pgn, "\n\n[Event \"raion match", "\n\n[Event \"club night"),
        (page, "</html>", "</html>\nA slip."),
        (openings, "\n", " # sharp\n"),
    ] {
        let text = site.read(file);
        site.write(file, text.replacen(old, new, 1));
        assert_harmless(&site, words, &format!("{}: it holds something other than", &file[4..]));
        site.write(file, text);
    }
}

#[test]
fn the_releases_tuning_run_opens_and_goes_on() {
    let site = release();
    let (words, stored) = (format!("{TUNE} --variant minishogi"), site.read("tune.json"));
    assert_eq!(site.run(&words), "rfp_margin=90\n");
    assert_eq!(site.read("tune.json"), stored);

    site.write("tune.json", stored.replace("\"done\": 2", "\"done\": 1"));
    site.run(&words);
    assert!(site.read("tune.json").contains("\"done\": 2"));

    // That release kept only the name of a user's game.
    site.write("tune.json", stored.replace("minishogi", "square"));
    site.run(&format!("{TUNE} --variant-file variants.ini"));

    site.write("tune.json", stored.replace("\"version\": 1", "\"version\": 3"));
    assert_harmless(&site, &words, "format version 3");
    site.write("tune.json", &stored[..50]);
    assert_harmless(&site, &format!("{words} --force"), "it is damaged");
}

#[test]
fn a_tuning_run_goes_on_only_with_its_rules_and_its_files() {
    let site = release();
    fs::remove_file(site.path("tune.json")).unwrap();
    let words = format!("{TUNE} option.EvalFile=square.nnue --variant-file own.ini");
    site.write("own.ini", "[own:minishogi]\n");
    let result = site.run(&words);
    site.write("own.ini", "\u{feff}# The same game\r\n[own:minishogi]\r\n");
    assert_eq!(site.run(&words), result);

    site.write("square.nnue", fs::read(site.path("course/best.nnue")).unwrap());
    assert_harmless(&site, &words, "from before square.nnue was changed");
    site.write("own.ini", "[own:judkins]\n");
    assert_harmless(&site, &words, "under another definition of own");
}

#[test]
fn a_match_goes_on_only_with_its_network() {
    let site = release();
    let words = format!("match --out out {PLAIN} --games 1 SCRIPTED SCRIPTED arg=square.nnue");
    site.run(&words);
    let network = fs::read(site.path("square.nnue")).unwrap();
    site.write("square.nnue", fs::read(site.path("course/best.nnue")).unwrap());
    assert_harmless(&site, &words, "square.nnue has changed");

    // Releases up to 17ec11c stored this for every network.
    let own = format!("{:08x}", u32::from_le_bytes(*network.last_chunk().unwrap()));
    site.write("out", site.read("out").replace(&own, "2144df1c"));
    site.run(&words);
}
