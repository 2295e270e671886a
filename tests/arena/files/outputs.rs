//! Every output of every command, against every kind of file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::{assert_harmless, contents, data, put, site_with};
use crate::common::Process;
use crate::support::Site;

/// One way in which a command writes a file.
struct Output {
    /// The command and its flag.
    flag: &'static str,
    /// What follows those. `GAME` stands for the game's name.
    words: &'static str,
    file: &'static str,
    /// The sample that it could have written. Only `gorogoro`'s counts, unless this has a `*`.
    own: &'static str,
}

const fn output(
    flag: &'static str,
    words: &'static str,
    file: &'static str,
    own: &'static str,
) -> Output {
    Output { flag, words, file, own }
}

const MATCH: &str =
    "X --variant GAME --openings startpos --max-moves 4 --games 1 --each depth=1 RAION RAION";
const FIT: &str = "X GAME/games --network material --epochs 2";
const COURSE: &str = "X --variant GAME --minutes 0 --network material";
const SOLVE: &str = "X --sfen=1l1/1c1/1C1/1L1\tb\t-\t1";

/// Each makes the sample that is its own, from those before it.
const OUTPUTS: &[Output] = &[
    output("match --out", MATCH, "X", "results"),
    output("match --log", MATCH, "X", "match-log*"),
    output("openings --out", "X --variant GAME --count 2", "X", "openings"),
    output("report --pgn", "X GAME/results", "X", "pgn"),
    output("report --kif", "X GAME/results", "X/game-00001.kif", "kif"),
    output("report --kif", "X GAME/results", "X", ""),
    output("report --csa", "X minishogi/results", "X/game-00001.csa", "csa*"),
    output("report --csa", "X minishogi/results", "X", ""),
    output("review --html", "X GAME/kif --nodes 1", "X", "page"),
    output("review --kif", "X GAME/kif --nodes 1", "X", "annotated"),
    output("book --out", "X --variant GAME --positions 2 --nodes 1", "X", "book"),
    output("book --out", "X GAME/results", "X", "counted-book"),
    output("design --html", "X --variant GAME --games 2 --nodes 1", "X", "design"),
    output("solve --out", SOLVE, "X", "table*"),
    output("tune --out", "X pace --variant GAME --steps 1 --pairs 1 --each nodes=1", "X", "tuning"),
    output("train play --out", "X --variant GAME --games 4 --nodes 1", "X", "games"),
    output("train fit --out", FIT, "X", "network"),
    output("train fit --out", FIT, "X.checkpoint", "checkpoint*"),
    output("train --dir", COURSE, "X", ""),
    output("train --dir", COURSE, "X/course.json", "journal"),
    output("train --dir", COURSE, "X/round-0.nnue", "start"),
    output("train --dir", COURSE, "X/round-1.nnue", ""),
    output("train --dir", COURSE, "X/best.nnue", ""),
    output("train --dir", COURSE, "X/round-1.jsonl", "games"),
    output("train --dir", COURSE, "X/fit-0.checkpoint", "checkpoint*"),
];

/// The flags that name a file which is only read, beside every command's `--variant-file`.
const INPUTS: &[&str] = &[
    "book --eval-file",
    "match --openings",
    "probe --tablebase",
    "review --eval-file",
    "solve --tablebase",
    "train --network",
    "train fit --critic",
    "train fit --network",
    "train play --network",
];

/// What `--help` calls the values that are no paths.
const PLAIN_VALUES: &[&str] = &[
    "K/N",
    "KEY=VALUE",
    "LEVEL",
    "MB",
    "MS",
    "N",
    "NAME",
    "PLIES",
    "RANGE",
    "RESULT",
    "SFEN",
    "SIDE",
    "TOURNAMENT",
    "VARIANT",
    "X",
];

impl Output {
    fn command(&self, game: &str) -> String {
        format!("{} {}", self.flag, self.words.replace("GAME", game))
    }

    fn owns(&self, sample: &str) -> bool {
        match self.own.strip_suffix('*') {
            Some(kind) => sample.ends_with(&format!("/{kind}")),
            // A course starts from a network like any other.
            None if self.own == "network" && sample == "gorogoro/start" => true,
            None => sample == format!("gorogoro/{}", self.own),
        }
    }

    /// Whether it writes just the file that its flag names.
    fn is_direct(&self) -> bool {
        self.file == "X" && !self.own.is_empty()
    }
}

fn clear(site: &Site) {
    for name in ["X", "X.checkpoint", "X.raion-partial"] {
        let _ = fs::remove_file(site.path(name)).or_else(|_| fs::remove_dir_all(site.path(name)));
    }
}

fn converse(site: &Site, words: &str, script: &str) -> String {
    Process::spawn(&mut site.command(words)).send(script).finish().join("\n")
}

/// Each kind of file that Raion knows, in two games.
static SAMPLES: LazyLock<BTreeMap<PathBuf, Vec<u8>>> = LazyLock::new(|| {
    let site = Site::new();
    // CSA cannot hold Goro Goro, so its samples need minishogi's results.
    for game in ["minishogi", "gorogoro"] {
        for output in OUTPUTS.iter().filter(|it| !it.own.is_empty()) {
            let sample = format!("{game}/{}", output.own.trim_end_matches('*'));
            if site.path(&sample).exists() {
                continue;
            }
            if output.file == "X.checkpoint" {
                // A fit leaves its checkpoint only if it is stopped.
                fs::create_dir(site.path("X.raion-partial")).unwrap();
                assert!(!site.command(&output.command(game)).output().unwrap().status.success());
            } else {
                site.run(&output.command(game));
            }
            put(&site, &sample, &fs::read(site.path(output.file)).unwrap());
            clear(&site);
        }
    }
    site.run(&format!("solve --variant twelvejanggi --out {}", SOLVE.replace('X', "janggi-table")));
    converse(&site, "", "setoption name LogFile value engine-log\nisready");
    converse(&site, "play --variant shogi", "save sjis.kif\nsave a.ki2\nsave a.csa\nsave a.jkf");
    site.write("report-json", site.run("report --json gorogoro/results"));
    site.write("review-json", site.run("review --json gorogoro/kif --nodes 1"));
    site.write("usi-record", "position startpos moves 3d3c\n");
    site.write("problems", "2k2/5/2G2/5/5/2K2 b G 1\n");
    site.write("notes", "mine");
    site.write("definition", fs::read(data("release/17ec11c/variants.ini")).unwrap());
    let mut samples = contents(&site.path(""));
    samples.retain(|_, bytes| !bytes.is_empty());
    assert_eq!(samples.len(), 2 * 18 + 12, "{:?}", samples.keys());
    samples
});

fn samples() -> impl Iterator<Item = (String, &'static [u8])> {
    SAMPLES.iter().map(|(name, bytes)| (name.to_str().unwrap().replace('\\', "/"), &bytes[..]))
}

/// The flags of `command` and of its subcommands whose values may be paths.
fn path_flags(site: &Site, command: &str) -> Vec<String> {
    let help = site.run(&format!("{command} --help"));
    let flags = help.lines().filter_map(|line| {
        let (flag, rest) = line
            .trim()
            .split_once("--")
            .filter(|(short, _)| short.len() <= "-o, ".len())?
            .1
            .split_once(' ')?;
        let value = rest.trim_start_matches('[').strip_prefix('<')?.split_once('>')?.0;
        (!PLAIN_VALUES.contains(&value) && flag != "variant-file")
            .then(|| format!("{command} --{flag}"))
    });
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help");
    let below = names.flat_map(|name| path_flags(site, format!("{command} {name}").trim()));
    flags.chain(below).collect()
}

#[test]
fn no_output_of_any_command_loses_any_kind_of_file() {
    let site = site_with(&SAMPLES);
    let known = OUTPUTS.iter().map(|output| output.flag).chain(INPUTS.iter().copied());
    assert_eq!(
        path_flags(&site, "").into_iter().collect::<BTreeSet<_>>(),
        known.map(String::from).collect(),
        "each flag that names a file belongs in OUTPUTS or in INPUTS"
    );
    let options = converse(&site, "", "usi");
    let files = options.lines().filter_map(|line| Some(line.split_once(" type filename")?.0));
    let files: BTreeSet<_> = files.map(|it| it.trim_start_matches("option name ")).collect();
    assert_eq!(files, ["BookFile", "EvalFile", "LogFile", "Tablebase", "VariantPath"].into());

    for (sample, bytes) in samples() {
        let is_whole = |name| fs::read(site.path(name)).unwrap() == bytes;
        for output in OUTPUTS {
            put(&site, output.file, bytes);
            if output.own == "journal" {
                fs::copy(site.path("gorogoro/start"), site.path("X/round-0.nnue")).unwrap();
            }
            let words = output.command("gorogoro");
            let run = site.command(&words).output().unwrap();
            let (case, stderr) = (
                format!("{words}, with {sample} as {}", output.file),
                String::from_utf8_lossy(&run.stderr),
            );
            assert_eq!(
                run.status.code(),
                Some(i32::from(!output.owns(&sample))),
                "{case}: {stderr}"
            );
            if !output.owns(&sample) {
                assert!(is_whole(output.file), "{case}");
                let has_begun = output.own != "journal" && site.path("X/course.json").exists();
                assert!(!has_begun, "{case}");
                assert!(run.stdout.is_empty() && stderr.lines().count() == 1, "{case}: {stderr}");
            }
            clear(&site);
        }

        site.write("X", bytes);
        converse(&site, "play --variant gorogoro", "save X");
        assert!(is_whole("X"), "save, with {sample}");
        let said = converse(&site, "", "setoption name LogFile value X\nisready");
        assert_eq!(said.contains("error"), sample != "engine-log", "{sample}: {said}");
        assert_eq!(is_whole("X"), sample != "engine-log", "LogFile, with {sample}");
        clear(&site);
    }
    let mut left = contents(&site.path(""));
    left.retain(|_, bytes| !bytes.is_empty());
    assert!(left == *SAMPLES, "{:?}", left.keys());
}

#[test]
fn each_output_takes_an_empty_file_a_second_run_and_force() {
    let site = site_with(&SAMPLES);
    for output in OUTPUTS.iter().filter(|it| it.file != "X" || it.is_direct()) {
        let words = output.command("gorogoro");
        put(&site, output.file, b"");
        let mut handle = fs::File::open(site.path(output.file)).unwrap();
        site.run(&words);
        let written = std::io::copy(&mut handle, &mut std::io::sink()).unwrap();
        assert!(written > 0 || !output.is_direct(), "{words}");
        site.run(&words);
        clear(&site);

        put(&site, output.file, b"mine");
        site.assert_refused(&words, "give --force");
        site.run(&format!("{words} --force"));
        assert!(site.read(output.file) != "mine" || !output.is_direct(), "{words}");
        clear(&site);
    }
}

#[test]
fn force_gives_up_no_run() {
    let site = site_with(&SAMPLES);
    for output in
        OUTPUTS.iter().filter(|it| ["results", "tuning", "games", "journal"].contains(&it.own))
    {
        put(&site, output.file, site.read(&format!("minishogi/{}", output.own)).as_bytes());
        let before = site.read(output.file);
        site.assert_refused(&format!("{} --force", output.command("gorogoro")), "minishogi");
        assert_eq!(site.read(output.file), before);
        clear(&site);
    }
}

#[test]
fn a_missing_directory_is_refused_at_once() {
    let site = site_with(&SAMPLES);
    for output in OUTPUTS.iter().filter(|it| it.is_direct()) {
        let words = output.command("gorogoro").replace(" X ", " missing/X ");
        assert_harmless(&site, &words, "cannot write missing/X: ");
    }
}

#[cfg(unix)]
#[test]
fn each_output_may_be_a_device_a_pipe_or_the_file_behind_stdout() {
    let site = site_with(&SAMPLES);
    for output in OUTPUTS.iter().filter(|it| it.is_direct()) {
        let to = |path| site.command(&output.command("gorogoro").replace(" X ", path));
        let [discarded, piped] =
            [" /dev/null ", " /dev/stdout "].map(|it| to(it).output().unwrap());
        assert!(discarded.status.success() && piped.status.success(), "{}", output.flag);
        assert!(piped.stdout.len() > discarded.stdout.len() + 20, "{}", output.flag);

        site.write("X", "before\n");
        let file = fs::File::options().append(true).open(site.path("X")).unwrap();
        assert!(to(" /dev/stdout ").stdout(file).output().unwrap().status.success());
        let text = site.read("X");
        assert!(
            text.starts_with("before\n") && text.len() > discarded.stdout.len() + 27,
            "{}",
            output.flag
        );
    }
    for output in OUTPUTS
        .iter()
        .filter(|it| ["table*", "games", "network"].contains(&it.own) && it.is_direct())
    {
        let words = output.command("gorogoro");
        let piped = site.command(&words.replace(" X ", " /dev/stdout ")).output().unwrap();
        clear(&site);
        site.run(&words);
        assert!(piped.stdout == fs::read(site.path("X")).unwrap(), "{words}");
    }
    let printed = site.run("report gorogoro/results --pgn /dev/stdout");
    let file = fs::File::create(site.path("X")).unwrap();
    site.command("report gorogoro/results --pgn /dev/stdout").stdout(file).output().unwrap();
    assert_eq!(site.read("X"), printed);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let site = site_with(&SAMPLES);
    let is_replaced =
        |it: &&Output| ["openings", "pgn", "kif", "page", "table*", "tuning"].contains(&it.own);
    for output in OUTPUTS.iter().filter(is_replaced) {
        for old in ["old", ""] {
            put(&site, output.file, old.as_bytes());
            let words = format!("{} --force", output.command("gorogoro"));
            let run = super::limits::limited(&site, "-f 0", &words);
            assert_eq!(run.status.code(), Some(1), "{words}: {run:?}");
            assert_eq!(site.read(output.file), old, "{words}");
            assert!(!site.path(&format!("{}.raion-partial", output.file)).exists());
            clear(&site);
        }
    }
    // This limit lets the work be done, and cuts the page.
    site.run("review gorogoro/kif --nodes 1 --html X");
    let old = site.read("X");
    let run = super::limits::limited(&site, "-f 8", "review gorogoro/kif --nodes 50 --html X");
    assert!(String::from_utf8_lossy(&run.stderr).starts_with("raion: cannot write X: "), "{run:?}");
    assert_eq!(site.read("X"), old);
}

#[cfg(unix)]
#[test]
fn no_input_is_written_by_any_path_or_by_force() {
    use std::os::unix::fs::symlink;
    let site = site_with(&SAMPLES);
    site.write("program", "#!/bin/sh\n");
    let engines = "--each depth=1 SCRIPTED SCRIPTED";
    let tune = "tune pace --steps 1 --variant gorogoro --out X --each nodes=1";
    for (input, words) in [
        ("definition", "openings --variant-file definition --count 1 --out X"),
        ("definition", "solve --variant-file definition --variant dobutsu --out X"),
        ("definition", "tune pace --variant-file definition --out X --each nodes=1"),
        ("definition", "train play --variant-file definition --out X"),
        ("definition", "review gorogoro/kif --variant-file definition --variant gorogoro --html X"),
        ("definition", "report gorogoro/results --variant-file definition --pgn X"),
        ("definition", &format!("match --variant-file definition --log X {engines}")),
        ("gorogoro/openings", &format!("match --openings gorogoro/openings --out X {engines}")),
        ("program", &format!("match --log X {engines} cmd=./program")),
        ("notes", &format!("match --out X {engines} arg=--book=notes")),
        ("notes", &format!("match --log X {engines} option.VariantPath=definition:notes")),
        (
            "gorogoro/network",
            &format!("match --out X {engines} dir=gorogoro option.EvalFile=network"),
        ),
        ("gorogoro/network", &format!("{tune} option.EvalFile=gorogoro/network")),
        ("gorogoro/network", "train play --variant gorogoro --network gorogoro/network --out X"),
        ("gorogoro/network", "train fit gorogoro/games --network gorogoro/network --out X"),
        ("gorogoro/network", "train fit gorogoro/games --critic gorogoro/network --out X"),
        ("gorogoro/games", "train fit gorogoro/games --out X"),
        ("gorogoro/results", "report gorogoro/results --pgn X"),
        ("gorogoro/kif", "review gorogoro/kif --html X"),
        ("gorogoro/kif", "review gorogoro/kif --kif X"),
        ("gorogoro/results", "book gorogoro/results --out X"),
    ] {
        symlink(input, site.path("link")).unwrap();
        fs::hard_link(site.path(input), site.path("twin")).unwrap();
        for path in [input, &format!("minishogi/../{input}"), "link", "twin"] {
            let words = format!("{words} --force").replace(" X ", &format!(" {path} "));
            assert_harmless(&site, &words, "this command also reads it");
        }
        ["link", "twin"].iter().for_each(|name| fs::remove_file(site.path(name)).unwrap());
    }
    let said = converse(&site, "play --variant-file definition", "save ./definition\ny");
    assert!(said.contains("Cannot save ./definition: this command also reads it"), "{said}");
}

#[cfg(unix)]
#[test]
fn two_outputs_never_share_a_file() {
    let site = site_with(&SAMPLES);
    std::os::unix::fs::symlink("X", site.path("dangling")).unwrap();
    let play = OUTPUTS[0].command("gorogoro");
    for words in [
        &format!("{play} --log gorogoro/../X"),
        &format!("{play} --log dangling"),
        "report gorogoro/results --pgn X --kif X",
        "report gorogoro/results --pgn X/game-00001.kif --kif X",
    ] {
        assert_harmless(&site, &format!("{words} --force"), "two outputs of this command");
    }
    assert_harmless(&site, &format!("{play} option.LogFile=X"), "cannot write X");
    site.run(&format!("{} --log /dev/null", play.replace(" X ", " /dev/null ")));

    // A link stays one, and a file that only looks like a leftover stays too.
    site.write("X.partial", "mine");
    site.run("report gorogoro/results --pgn dangling");
    assert!(site.path("dangling").is_symlink() && site.read("X") == site.read("gorogoro/pgn"));
    assert_eq!(site.read("X.partial"), "mine");
}
