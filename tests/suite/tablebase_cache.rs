//! The cache's old files, its bound, and what `raion solve` says before it starts.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::tablebase::{GAMES, VERSION_1};
use crate::tablebase_faults::{Cache, Run, SMALL, SMALL_FILE};

const HANDICAP: &str = "1l1/1c1/1C1/ELG b - 1";
const BARE: &str = "1l1/3/3/1L1 b C 1";
const BARE_FILE: &str = "dobutsu-g0e0c1-v2.tb";

impl Cache {
    fn solve(&self, variant: &str, sfen: &str, megabytes: &str) {
        let mut solve = self.raion(&["solve", "--variant", variant, "--sfen", sfen]);
        let solve = Run::of(solve.env("RAION_CACHE_MB", megabytes));
        assert!(solve.succeeded, "{}", solve.stderr);
    }

    fn make_older(&self, name: &str, hours: u64) {
        let file = File::options().write(true).open(self.path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
    }

    fn size(&self, name: &str) -> u64 {
        self.path(name).metadata().unwrap().len()
    }
}

#[test]
fn a_version_1_file_is_used_as_it_is() {
    let (cache, name) = (Cache::new(), "dobutsu-g1e1c2-v1.tb");
    fs::write(cache.path(name), fs::read(VERSION_1).unwrap()).unwrap();
    let probe = cache.run(&["probe", HANDICAP]);
    assert_eq!(probe.stdout, Cache::new().run(&["probe", HANDICAP]).stdout);
    let solve = cache.run(&["solve", "--sfen", HANDICAP, "--verify"]);
    assert!(solve.stdout.contains("is solved already") && solve.succeeded, "{}", solve.stdout);
    assert_eq!((probe.stderr + &solve.stderr, cache.names()), ("".into(), vec![name.into()]));

    fs::write(cache.path(name), "RAION-TB").unwrap();
    assert_eq!(cache.run(&["probe", HANDICAP]).complains("truncated").stdout, probe.stdout);
    assert_eq!(cache.run(&["probe", HANDICAP]).stderr, "");
}

#[test]
fn the_least_recently_used_table_makes_room() {
    let (cache, janggi) = (Cache::new(), "twelvejanggi-g0e0c2-v2.tb");
    cache.solve("dobutsu", SMALL, "");
    cache.solve("twelvejanggi", SMALL, "");
    cache.make_older(SMALL_FILE, 2);
    cache.make_older(janggi, 1);
    assert!(cache.run(&["probe", SMALL]).succeeded);
    let both = (cache.size(SMALL_FILE) + cache.size(janggi)) as f64 / 1e6;
    cache.solve("dobutsu", BARE, &both.to_string());
    assert_eq!(cache.names(), [BARE_FILE, SMALL_FILE]);

    let refusal = Run::of(cache.raion(&["solve"]).env("RAION_CACHE_MB", "much"));
    assert!(!refusal.complains("RAION_CACHE_MB must be a number").succeeded);
}

#[test]
fn only_raions_own_idle_tables_are_ever_removed() {
    let cache = Cache::new();
    cache.solve("dobutsu", SMALL, "");
    let mut table = fs::read(cache.path(SMALL_FILE)).unwrap();
    fs::write(cache.path("my.tb"), &table).unwrap();
    fs::write(cache.path("my.tb.lock"), "").unwrap();
    fs::write(cache.path("3x4-0123456789abcdef-v2.tb"), "dear diary").unwrap();
    let lock = File::create(cache.path(&format!("{SMALL_FILE}.lock"))).unwrap();
    lock.lock().unwrap();
    let kept = cache.names();

    // A later release's table may have taken hours.
    table[8] = 3;
    let later = "dobutsu-g0e0c2-v3.tb";
    fs::write(cache.path(later), &table).unwrap();
    fs::write(cache.path("dobutsu-g2e2c2-v1.tb.lock"), "").unwrap();
    fs::write(cache.path("dobutsu-g2e2c2-v2.tb.partial"), "RAION").unwrap();
    cache.solve("dobutsu", BARE, "0");
    let mut expected = [&kept[..], &[BARE_FILE.into(), later.into()]].concat();
    expected.sort();
    assert_eq!(cache.names(), expected);

    let clear = cache.run(&["solve", "--clear"]);
    assert!(!clear.complains("another process is solving it").succeeded);
    assert_eq!(cache.names(), kept);
}

#[test]
fn many_games_at_once_in_a_full_cache_all_get_their_answers() {
    let cache = Cache::new();
    let positions = ["C", "E", "G", "2C", "2E", "2G"].map(|it| format!("1l1/3/3/1L1 b {it} 1"));
    let start = |sfen: &String| {
        let mut probe = cache.raion(&["probe", sfen]);
        probe.env("RAION_CACHE_MB", "0").stdout(Stdio::piped()).stderr(Stdio::piped());
        probe.spawn().unwrap()
    };
    let processes: Vec<_> = positions.iter().cycle().take(18).map(start).collect();
    let outputs: Vec<_> = processes.into_iter().map(|it| it.wait_with_output().unwrap()).collect();
    for (output, first) in outputs.iter().zip(outputs[..6].iter().cycle()) {
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert_eq!(output.stdout, first.stdout);
    }
    assert!(cache.names().iter().all(|name| name.ends_with(".tb")), "{:?}", cache.names());
}

#[test]
fn the_cache_is_listed_and_cleared_whole_or_by_game() {
    let cache = Cache::new();
    let list = |flags: &[&str]| -> Vec<String> {
        let list = cache.run(&[&["solve", "--list"], flags].concat());
        crate::common::rows(&list.stdout).map(|row| row[0].into()).collect()
    };
    assert!(list(&[]).is_empty());
    cache.solve("dobutsu", SMALL, "");
    cache.make_older(SMALL_FILE, 1);
    let cats = ["--variant-file", GAMES, "--variant", "cats"];
    assert!(cache.run(&[&["solve", "--sfen", "1l1/3/3/1L1 b S 1"], &cats[..]].concat()).succeeded);
    let all = list(&[]);
    assert!(all.len() == 2 && all[0].starts_with("cats without"), "{all:?}");
    assert_eq!(list(&["--variant", "dobutsu"]), all[1..]);

    let clear = cache.run(&[&["solve", "--clear"], &cats[..]].concat());
    assert!(clear.succeeded && clear.stdout.starts_with("removed 1 table ("), "{}", clear.stdout);
    assert_eq!(cache.names(), [SMALL_FILE]);
    assert!(cache.run(&["solve", "--clear"]).succeeded && cache.names().is_empty());
}

#[test]
fn the_cost_comes_first_and_stdout_keeps_its_order() {
    let cache = Cache::new();
    let dry = cache.run(&["solve", "--sfen", SMALL, "--threads", "1", "--dry-run"]);
    for part in ["positions", "of memory", "a file of", "1 s on 1 thread\n"] {
        assert!(dry.stdout.contains(part), "{}", dry.stdout);
    }
    assert!(dry.succeeded && cache.names().is_empty());

    let solve = cache.run(&["solve", "--sfen", SMALL, "--threads", "1"]);
    assert_eq!(solve.cost, Some(format!("raion: {}", dry.stdout.trim_end())));
    let starts = ["dobutsu without", "table: ", "longest win: ", "value of the start: "];
    let lines: Vec<_> = solve.stdout.lines().collect();
    assert!(lines.len() == 4 && lines.iter().zip(starts).all(|(it, start)| it.starts_with(start)));
    let verified = cache.run(&["solve", "--sfen", SMALL, "--verify"]).stdout;
    assert_eq!(verified.lines().filter(|&line| line == lines[2]).count(), 1, "{verified}");
}

#[test]
fn out_knows_a_table_of_the_same_rules_under_another_name() {
    let cache = Cache::new();
    let games =
        "[a:dobutsu]\nflagPieceSafe = false\n[b:a]\nnMoveRule = 9\n[c:a]\nflagMove = true\n";
    fs::write(cache.path("games.ini"), games).unwrap();
    let solve = |game| {
        let flags = ["--variant-file", "games.ini", "--variant", game];
        cache.run(&[&["solve", "--sfen", SMALL, "--out", "my.tb"], &flags[..]].concat())
    };
    assert!(solve("a").succeeded && solve("b").succeeded);
    assert!(!solve("c").complains("something other than a table of c").succeeded);
}

#[cfg(target_os = "linux")]
#[test]
fn what_cannot_fit_is_refused_at_once_with_its_size() {
    let cache = Cache::new();
    let under = |limit: &str, flags: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit {limit}; exec \"$0\" solve {flags}")]);
        shell.args([crate::common::RAION, GAMES]).env("RAION_CACHE", cache.path(""));
        let run = Run::of(shell.current_dir(cache.path("")));
        assert!(!run.succeeded && run.stdout.is_empty(), "{}", run.stdout);
        run
    };
    let games = "[x:dobutsu]\nstartFen = gle/ccc/CCC/ELG[-] w\n";
    fs::write(cache.path("x.ini"), games).unwrap();
    under("-v 400000", "--variant-file x.ini").complains("positions would need about");

    let long = "--variant-file \"$1\" --variant long5";
    for flags in ["", "--out my.tb"] {
        let run = under("-f 1000", &format!("{long} {flags}"));
        // A small machine refuses it sooner.
        if !run.stderr.contains("of memory") {
            run.complains("cannot write about");
        }
    }
    assert_eq!(cache.names(), ["x.ini"]);
}
