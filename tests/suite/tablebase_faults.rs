//! Kills, races, damaged files and unwritable caches, on games small enough to solve often.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use raion::{TableError, Tablebase};
use tempfile::TempDir;

use crate::tablebase::VERSION_1;

/// Solved in milliseconds.
pub const SMALL: &str = "1l1/1c1/1C1/1L1 b - 1";
pub const SMALL_FILE: &str = "dobutsu-g0e0c2-v2.tb";

/// Takes long enough to be caught at it.
const LARGE: &str = "gle/1c1/1C1/EL1 b - 1";
const LARGE_FILE: &str = "dobutsu-g1e2c2-v2.tb";

pub struct Cache(TempDir);

pub struct Run {
    pub succeeded: bool,
    pub stdout: String,
    /// The line of stderr that says what a solve will cost.
    pub cost: Option<String>,
    /// All its other lines.
    pub stderr: String,
}

impl Cache {
    pub fn new() -> Cache {
        Cache(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn raion(&self, arguments: &[&str]) -> Command {
        let mut command = crate::common::raion();
        command.env("RAION_CACHE", self.0.path()).current_dir(self.0.path()).args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.raion(arguments))
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        let cost = stderr.lines().find(|line| line.contains("and takes about")).map(String::from);
        let line = cost.as_ref().map(|cost| format!("{cost}\n")).unwrap_or_default();
        let stderr = stderr.replacen(&line, "", 1);
        Run { succeeded: output.status.success(), stdout, cost, stderr }
    }

    /// There is one line on stderr, and it names the cause.
    #[track_caller]
    pub fn complains(&self, cause: &str) -> &Run {
        assert!(self.stderr.contains(cause) && self.stderr.lines().count() == 1, "{}", self.stderr);
        self
    }
}

/// The small table, and the answer that it gives.
fn small_table(variant: &str) -> (Vec<u8>, String) {
    let cache = Cache::new();
    assert!(
        cache.run(&["solve", "--variant", variant, "--sfen", SMALL, "--out", "my.tb"]).succeeded
    );
    let probe = cache.run(&["probe", "--variant", variant, "--tablebase", "my.tb", SMALL]);
    assert_eq!(cache.names(), ["my.tb"]);
    (fs::read(cache.path("my.tb")).unwrap(), probe.stdout)
}

fn changed(bytes: &[u8], offset: usize, mask: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[offset] ^= mask;
    bytes
}

/// Each bad file, with the words that must name its fault.
fn bad_files(good: &[u8]) -> [(Vec<u8>, &'static str); 8] {
    [
        (changed(good, 100, 0x10), "does not match its checksums"),
        (changed(good, good.len() - 1, 1), "does not match its checksums"),
        ([good, b"\n"].concat(), "damaged"),
        (good[..good.len() - 1].to_vec(), "truncated"),
        (Vec::new(), "truncated"),
        (changed(good, 8, 1), "has format version 3, but this Raion reads up to version 2"),
        (small_table("twelvejanggi").0, "is the table of twelvejanggi"),
        (b"dear diary".to_vec(), "is not a Raion table"),
    ]
}

#[test]
fn a_bad_file_in_the_cache_is_reported_and_rebuilt() {
    let (cache, (good, answer)) = (Cache::new(), small_table("dobutsu"));
    for (bad, cause) in bad_files(&good) {
        fs::write(cache.path(SMALL_FILE), &bad).unwrap();
        assert_eq!(cache.run(&["probe", SMALL]).complains(cause).stdout, answer);
        assert_eq!(fs::read(cache.path(SMALL_FILE)).unwrap(), good);

        fs::write(cache.path(SMALL_FILE), &bad).unwrap();
        assert!(cache.run(&["solve", "--sfen", SMALL]).complains(cause).succeeded);
        assert_eq!(fs::read(cache.path(SMALL_FILE)).unwrap(), good);
    }
}

#[test]
fn a_bad_file_of_the_user_is_refused_and_left_alone() {
    let cache = Cache::new();
    for (bad, cause) in bad_files(&small_table("dobutsu").0) {
        fs::write(cache.path("my.tb"), &bad).unwrap();
        let probe = cache.run(&["probe", "--tablebase", "my.tb", SMALL]);
        assert!(!probe.complains(cause).succeeded && probe.stdout.is_empty());
        assert!(
            !cache
                .run(&["solve", "--tablebase", "my.tb", "--sfen", SMALL])
                .complains(cause)
                .succeeded
        );
        assert_eq!(fs::read(cache.path("my.tb")).unwrap(), bad);
    }
}

#[test]
fn no_flipped_bit_and_no_truncation_goes_unnoticed() {
    let cache = Cache::new();
    let open = |bytes: &[u8]| {
        fs::write(cache.path("my.tb"), bytes).unwrap();
        Tablebase::open(cache.path("my.tb"))
    };
    let mut rng = fastrand::Rng::with_seed(4);
    for (good, step) in [(small_table("dobutsu").0, 211), (fs::read(VERSION_1).unwrap(), 21_001)] {
        for offset in (0..32).chain((32..good.len()).step_by(step)) {
            assert!(open(&changed(&good, offset, 1 << rng.u8(..8))).is_err(), "byte {offset}");
            let short = open(&good[..offset]);
            assert!(matches!(short, Err(TableError::Truncated(_))), "length {offset}");
        }
        assert!(open(&good).is_ok());
    }
}

fn wait_for(path: &Path) {
    for _ in 0..100_000 {
        if path.exists() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
    panic!("{path:?} never appears");
}

#[test]
fn a_kill_leaves_nothing_that_is_trusted_or_piles_up() {
    let cache = Cache::new();
    let lock = format!("{LARGE_FILE}.lock");
    for milliseconds in [0, 10, 30] {
        let mut solver =
            cache.raion(&["solve", "--sfen", LARGE, "--threads", "1"]).spawn().unwrap();
        wait_for(&cache.path(&lock));
        thread::sleep(Duration::from_millis(milliseconds));
        solver.kill().unwrap();
        assert!(!solver.wait().unwrap().success());
        assert_eq!(cache.names(), [lock.as_str()]);
    }
    // What a kill during the write leaves, and longer than the table.
    fs::write(cache.path(&format!("{LARGE_FILE}.partial")), vec![7; 8 << 20]).unwrap();
    let solve = cache.run(&["solve", "--sfen", LARGE]);
    assert!(solve.succeeded && solve.stderr.is_empty(), "{}", solve.stderr);
    assert_eq!(cache.names(), [LARGE_FILE]);
    assert!(Tablebase::open(cache.path(LARGE_FILE)).is_ok());
}

#[test]
fn processes_that_start_together_solve_once() {
    let cache = Cache::new();
    let start = |_| {
        let mut command = cache.raion(&["probe", LARGE]);
        command
            .env("RUST_LOG", "info")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let outputs = [0, 1, 2].map(start).map(|process| process.wait_with_output().unwrap());
    assert!(
        outputs.iter().all(|output| output.status.success() && output.stdout == outputs[0].stdout)
    );
    let solvers =
        outputs.iter().filter(|output| String::from_utf8_lossy(&output.stderr).contains("solved"));
    assert_eq!(solvers.count(), 1);
    assert_eq!(cache.names(), [LARGE_FILE]);
}

#[test]
fn two_solves_may_write_one_file() {
    let cache = Cache::new();
    let start = |_| {
        cache
            .raion(&["solve", "--sfen", SMALL, "--out", "my.tb"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    assert!([0; 6].map(start).iter_mut().all(|process| process.wait().unwrap().success()));
    assert_eq!(cache.names(), ["my.tb"]);
    assert_eq!(fs::read(cache.path("my.tb")).unwrap(), small_table("dobutsu").0);
}

/// Permissions would not stop an administrator, so other things are in the way.
#[test]
fn without_a_writable_cache_the_table_stays_in_memory() {
    let (cache, (_, answer)) = (Cache::new(), small_table("dobutsu"));
    fs::write(cache.path("file"), "").unwrap();
    fs::create_dir(cache.path(&format!("{SMALL_FILE}.partial"))).unwrap();
    for directory in [cache.path("file/cache"), cache.path("")] {
        let run = |arguments| Run::of(cache.raion(arguments).env("RAION_CACHE", &directory));
        let probe = run(&["probe", SMALL, SMALL]);
        assert!(probe.complains("cannot write").succeeded);
        assert_eq!(probe.stdout, answer.repeat(2));
        assert!(!run(&["solve", "--sfen", SMALL]).complains("cannot write").succeeded);
    }
    assert!(!cache.path(SMALL_FILE).exists());
}
