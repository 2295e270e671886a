//! Input without an end, and more games than memory holds.
#![cfg(unix)]

use std::process::{Command, Output};

use super::{assert_harmless, release};
use crate::support::Site;

/// Runs a command under the limit that these flags of `ulimit` set.
pub fn limited(site: &Site, flags: &str, words: &str) -> Output {
    let inner = site.command(words);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {flags} && exec \"$0\" \"$@\"")]);
    shell.arg(inner.get_program()).args(inner.get_args()).current_dir(site.path(""));
    shell.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.output().unwrap()
}

#[test]
fn an_endless_line_is_refused_by_every_command_that_reads_a_file() {
    let site = release();
    let too_long = "line 1: the line is longer than 1 MiB";
    for (words, cause) in [
        ("report /dev/zero", too_long),
        ("train fit /dev/zero --out new", too_long),
        ("train weights /dev/zero", too_long),
        ("match --openings /dev/zero --each depth=1 SCRIPTED SCRIPTED", too_long),
        ("review /dev/zero", "larger than 8 MiB"),
        ("mate /dev/zero", "larger than 8 MiB"),
        ("variants --variant-file /dev/zero", "larger than 1 MiB"),
        ("probe --tablebase /dev/zero startpos", "not an ordinary file"),
        ("train play --variant gorogoro --network /dev/zero --out new", "not an ordinary file"),
    ] {
        assert_harmless(&site, words, cause);
    }
    std::os::unix::fs::symlink("/dev/zero", site.path("course/endless.jsonl")).unwrap();
    site.assert_refused("train --variant-file variants.ini --dir course --rounds 1", too_long);
}

/// Only Linux counts all of the heap toward this limit.
#[cfg(target_os = "linux")]
#[test]
fn exports_and_mistakes_need_no_memory_for_their_games() {
    const GAMES: usize = 6000;
    let site = Site::new();
    site.write("four", std::fs::read(super::data("release/2131ee6/match.jsonl")).unwrap());
    let text = site.read("four");
    let (header, games) = text.split_once('\n').unwrap();
    let numbered = (1..=GAMES)
        .zip(games.lines().cycle())
        .map(|(number, game)| format!("{{\"game\":{number},{}\n", game.split_once(',').unwrap().1));
    let mut lines: Vec<_> = numbered.collect();
    lines.reverse();
    site.write("many", format!("{header}\n{}", lines.concat()));

    // Held in memory, these games take more than twice as much.
    let run = limited(&site, "-d 10000", "report many --pgn pgn --kif kif --mistakes --json");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let report: serde_json::Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(report["mistakes"].as_array().unwrap().len(), GAMES);
    assert_eq!(std::fs::read_dir(site.path("kif")).unwrap().count(), GAMES);
    let pgn = site.read("pgn");
    let rounds = pgn.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]"));
    assert!(rounds.map(|round| round.parse::<usize>().unwrap()).eq(1..=GAMES));
}
